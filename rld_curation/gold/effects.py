"""What approving a page of proposals, or switching lexicon, does. Both are found by trying."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace

from rld_curation.entries.actions.readings import read_again
from rld_curation.entries.models import Entry, Link, LinkState
from rld_curation.entries.models.lines import entries_of
from rld_curation.entries.readings import Rereading
from rld_curation.language.lexicon import Row
from rld_curation.lexicons.models import Lexicon
from rld_curation.projects.models import Member, Role
from rld_curation.projects.transaction import action
from rld_curation.reconciliation.actions.lexicon import use_lexicon
from rld_curation.reconciliation.actions.reviewing import approve
from rld_curation.reconciliation.linking import Resolver
from rld_curation.reconciliation.models import Decision

from .changes import ChangeKind, GoldChange
from .previews import preview
from .standard import Word

ALMOST_NO_FREQUENCY = 0.2  # Per million: a word met about once in all the textbooks.
BEGINNER_LEVELS = ("A1", "A2")
UNMATCHED = (LinkState.OPEN, LinkState.EXPRESSION)


@dataclass(frozen=True, kw_only=True)
class Effect:
    """A proposal as its reviewer sees it."""

    decision: Decision
    entries: list[Entry]
    row: Row | None
    holds: bool
    merges_with: list[Link]
    words: set[Word]
    """The rows of gold that its entries would leave or join."""
    changes: list[GoldChange] = field(default_factory=list)
    is_ticked: bool = False

    @property
    def is_on_rare_row(self) -> bool:
        is_for_beginners = any(entry.line.book.level in BEGINNER_LEVELS for entry in self.entries)
        return bool(self.row and self.row.total < ALMOST_NO_FREQUENCY and is_for_beginners)

    @property
    def is_below_its_row(self) -> bool:
        levels = [entry.line.book.level for entry in self.entries]
        is_new_there = self.decision.link.word != (self.row and self.row.word) and not self.decision.link.line_id
        return bool(is_new_there and levels and self.merges_with) and min(levels) < min(
            link.level for link in self.merges_with
        )

    @property
    def needs_a_look(self) -> bool:
        alters_gold = any(change.kind != ChangeKind.ADDED for change in self.changes)
        return alters_gold or self.is_on_rare_row or not self.holds


@action(Role.REVIEWER)
def review_page(by: Member, decisions: Sequence[Decision], ticked: Collection[int] | None = None) -> list[Effect]:
    """Each proposal with what approving the ticked ones does to its words or, if it is not ticked, would do with it.

    Without `ticked`, all are ticked but those that someone has unticked and those that need a look.
    """
    effects = _described(by, decisions)
    if ticked is not None:
        return _tried(by, effects, set(ticked))
    ticked = {each.pk for each in decisions if not (each.is_set_aside or each.unticks.all())}
    ticked -= {each.decision.pk for each in effects if each.is_below_its_row}  # Spares a try.
    while True:  # Unticking one proposal can change what another does.
        effects = _tried(by, effects, ticked)
        doubtful = {each.decision.pk for each in effects if each.is_ticked and each.needs_a_look}
        ticked -= doubtful
        if not any(_shares_words(each, effects) for each in effects if each.decision.pk in doubtful):
            return [replace(each, is_ticked=each.decision.pk in ticked) for each in effects]


def _described(by: Member, decisions: Sequence[Decision]) -> list[Effect]:
    resolver = Resolver(by.project)
    rows = {each.pk: resolver.row(each) for each in decisions}
    entries = entries_of(each.link for each in decisions)
    followed = by.project.links.in_gold().in_bulk({entry.link_id for each in entries.values() for entry in each})
    in_gold = defaultdict(list)
    for link in by.project.links.to_lemmas(row.lemma for row in rows.values() if row).select_related("term"):
        in_gold[link.word].append(link)

    def effect(decision: Decision, row: Row | None, covered: list[Entry]) -> Effect:
        left = {followed[entry.link_id].word for entry in covered if entry.link_id in followed}
        return Effect(
            decision=decision,
            entries=covered,
            row=row,
            holds=resolver.holds(decision),
            merges_with=[link for link in in_gold[row.word] if link != decision.link] if row else [],
            words=left | ({row.word} if row else set()),
        )

    effects = [effect(each, rows[each.pk], entries[each.link_id]) for each in decisions]
    of_term: dict[int, set[Word]] = defaultdict(set)
    for each in effects:  # An entry that is decided on its own also leaves the row that its term is proposed for.
        if not each.decision.link.line_id:
            of_term[each.decision.term.pk] |= each.words
    return [replace(each, words=each.words | of_term[each.decision.term.pk]) for each in effects]


def _shares_words(effect: Effect, effects: Sequence[Effect]) -> bool:
    return any(other is not effect and other.words & effect.words for other in effects)


def _tried(by: Member, effects: Sequence[Effect], ticked: set[int]) -> list[Effect]:
    """Proposals that share no word cannot affect one another, so one try serves all of those."""
    lemmas = {lemma for each in effects for lemma, _tag in each.words}
    apart = {each.decision.pk for each in effects if each.decision.pk not in ticked and _shares_words(each, effects)}

    def changes_with(ids: set[int]) -> list[GoldChange]:
        return preview(by, lambda by: approve(by, ids), lemmas).changes if ids else []

    together = changes_with({each.decision.pk for each in effects} - apart)

    def tried(effect: Effect) -> Effect:
        pk = effect.decision.pk
        changes = changes_with(ticked | {pk}) if pk in apart else together
        return replace(effect, is_ticked=pk in ticked, changes=[each for each in changes if each.word in effect.words])

    return list(map(tried, effects))


@dataclass(frozen=True, kw_only=True)
class Switch:
    kept: int
    unresolved: list[int]
    """The decisions that stop applying, and whose terms return to the queue."""
    resumed: int
    """Terms that follow a decision again, or another one, because that was made for this lexicon."""
    exact_lost: int
    exact_gained: int
    rereadings: int


@action(Role.LEAD)
def switch_lexicon(by: Member, lexicon: Lexicon) -> Switch:
    """Put a graded lexicon to use, and say what that did to the links."""
    links = by.project.links.printed().order_by("term__folded", "pk").only("state", "applied_id", "project")
    before = list(links.all())
    use_lexicon(by, lexicon)
    pairs = list(zip(before, links.all(), strict=True))
    states = [(old.state, new.state) for old, new in pairs]
    return Switch(
        kept=sum(bool(old.applied_id) and old.applied_id == new.applied_id for old, new in pairs),
        unresolved=[old.applied_id for old, new in pairs if old.applied_id and not new.applied_id],
        resumed=sum(bool(new.applied_id) and old.applied_id != new.applied_id for old, new in pairs),
        exact_lost=sum(states.count((LinkState.EXACT, state)) for state in UNMATCHED),
        exact_gained=sum(states.count((state, LinkState.EXACT)) for state in UNMATCHED),
        rereadings=by.project.held_readings.count(),
    )


@dataclass(frozen=True, kw_only=True)
class Reread:
    lines: list[Rereading]
    emptied: list[int]
    """The decisions that no entry follows any more."""


@action(Role.LEAD)
def reread_lines(by: Member, read: Callable[[Member], list[Rereading]] = read_again) -> Reread:
    followed = by.project.decisions.applied().filter(link__entry_count__gt=0).values_list("pk", flat=True)
    before = set(followed.all())
    lines = read(by)
    return Reread(lines=lines, emptied=sorted(before - set(followed.all())))
