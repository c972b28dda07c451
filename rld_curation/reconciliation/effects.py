"""What approving a proposal, or switching lexicon, would do to the gold standard."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from rld_curation.entries.models import Entry, Term, TermState
from rld_curation.language.lexicon import Row
from rld_curation.lexicons.loaded import corrected, lexicon_for, resolve
from rld_curation.lexicons.models import Lexicon
from rld_curation.projects.models import Project

from .models import Decision

ALMOST_NO_FREQUENCY = 0.2  # Per million: a word met about once in all the textbooks.
BEGINNER_LEVELS = ("A1", "A2")


@dataclass(frozen=True)
class Effect:
    decision: Decision
    entries: list[Entry]
    row: Row | None
    merges_with: list[Term]
    leaves: Term | None
    """The term, if its entries are in gold under another row today."""
    before: str
    """The row's gold level today, if it has one."""

    @property
    def level(self) -> str:
        return min((entry.line.book.level for entry in self.entries), default="")

    @property
    def after(self) -> str:
        return min(filter(None, (self.level, self.before)), default="") if self.row else ""

    @property
    def lowers_gold(self) -> bool:
        return bool(self.row and self.before and self.after < self.before)

    @property
    def is_on_rare_row(self) -> bool:
        return bool(self.row and self.row.total < ALMOST_NO_FREQUENCY and self.level in BEGINNER_LEVELS)

    @property
    def is_unresolved(self) -> bool:
        return bool(self.decision.lemma and not self.row)

    @property
    def needs_a_look(self) -> bool:
        return self.lowers_gold or self.is_on_rare_row or self.is_unresolved


def entries_by_term(terms: Sequence[int]) -> dict[int, list[Entry]]:
    entries = defaultdict(list)
    for entry in Entry.objects.as_printed().filter(term__in=terms):
        entries[entry.term_id].append(entry)
    return entries


def effects(project: Project, decisions: Sequence[Decision]) -> list[Effect]:
    lexicon, corrections = lexicon_for(project), project.corrections.changes()
    rows = [resolve(lexicon, corrections, each.lemma, each.tag) for each in decisions]
    today = [each.entry.term if each.entry else each.term for each in decisions]
    entries = entries_by_term([term.pk for term in today])
    linked = defaultdict(list)
    for term in project.terms.linked_to(row.lemma for row in rows if row):
        linked[term.lemma, term.lemma_tag].append(term)

    def effect(decision: Decision, term: Term, row: Row | None) -> Effect:
        on_row = linked[row.lemma, row.tag] if row else []
        return Effect(
            decision,
            entries=[entry for entry in entries[term.pk] if decision.entry_id in (None, entry.pk)],
            row=row,
            merges_with=[each for each in on_row if each != term],
            leaves=term if term.lemma and term not in on_row else None,
            before=min((each.level for each in on_row), default=""),
        )

    return list(map(effect, decisions, today, rows))


@dataclass(frozen=True)
class Switch:
    unresolved: list[Decision]
    """Decisions that would go back to the queue: their row is missing, or their "absent" word is there."""
    kept: int
    exact_lost: int
    exact_gained: int


def preview_switch(project: Project, stored: Lexicon) -> Switch:
    corrections = project.corrections.changes()
    lexicon = corrected(stored, corrections)

    def stands(decision: Decision) -> bool:
        if decision.lemma:
            return bool(resolve(lexicon, corrections, decision.lemma, decision.tag))
        return decision.term.is_exact or not lexicon.get(decision.term.key, decision.term.tag)

    decisions = list(project.decisions.in_force().select_related("term").order_by("term__folded"))
    unresolved = [decision for decision in decisions if not stands(decision)]
    terms = [
        (state, bool(lexicon.get(key, tag)))
        for state, key, tag in project.terms.printed().values_list("state", "key", "tag")
    ]
    lost, gained = terms.count((TermState.EXACT, False)), terms.count((TermState.OPEN, True))
    return Switch(unresolved, len(decisions) - len(unresolved), lost, gained)
