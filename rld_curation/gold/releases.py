"""Freezing the gold standard, and comparing one state of it with another."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rld_curation.bulk import chunks, insert_rows
from rld_curation.entries.models import Entry
from rld_curation.entries.models.terms import TermQuerySet
from rld_curation.language.typography import fold, tidy
from rld_curation.lexicons.models import LexiconKind
from rld_curation.projects.acting import action, record
from rld_curation.projects.models import Member, Project, Role
from rld_curation.projects.verbs import Verb
from rld_curation.refusal import Refusal

from .models import FrozenTerm, Release
from .standard import Word, funnel, gold_levels

TERM_FIELDS = ["headword", "tag", "level", "state", "lemma", "lemma_tag", "for_training"]
SEPARATOR = " | "


def snapshot(terms: TermQuerySet) -> Iterator[dict[str, Any]]:
    """The fields of a FrozenTerm for each of these terms, as they are today."""
    printed = terms.printed()
    entries = (
        Entry.objects.counted().filter(term__in=printed).order_by("line__book__level", "line__section__position", "pk")
    )
    first: dict[int, tuple[int, str]] = {}
    sections: dict[int, dict[str, None]] = defaultdict(dict)
    for term, line, text, code, title in entries.values_list(
        "term", "line", "line__text", "line__section__code", "line__section__title"
    ):
        first.setdefault(term, (line, text))
        sections[term][f"{code} {title}".strip()] = None
    for term in printed.values("pk", *TERM_FIELDS):
        if (pk := term["pk"]) in first:  # Unless it was typed between the two queries.
            place = {"sections": SEPARATOR.join(sections[pk]), "line_id": first[pk][0], "text": first[pk][1]}
            yield {name: term[name] for name in TERM_FIELDS} | place | {"term_id": pk}


def gold_digest(project: Project, gold: dict[Word, str] | None = None) -> str:
    """Changes whenever something that training reads does."""
    terms = project.terms.all()
    content = [
        sorted((gold or gold_levels(terms)).items()),
        sorted(gold_levels(terms.filter(for_training=False)).items()),
        sorted(project.exclusions.values_list("lemma", "tag")),
        project.books_complete,
        str(project.lexicon_stamp),
    ]
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()


@action(Role.REVIEWER)
def freeze(by: Member, name: str) -> Release:
    project, name = by.project, tidy(name)
    lexicon = project.lexicons.used(LexiconKind.GRADED)
    gold = gold_levels(project.terms.all())
    if lexicon is None or not gold:
        raise Refusal("The gold standard is empty: there is nothing to freeze yet.")
    if project.releases.filter(name=name).exists():
        raise Refusal("There is already a release named “%(name)s”.", name=name)
    release = project.releases.create(
        name=name,
        created_by=by.user,
        funnel=funnel(project, gold)._asdict(),
        lexicon=lexicon,
        l1=project.lexicons.used(LexiconKind.L1),
        corrections=project.corrections.changes(),
        exclusions=list(project.exclusions.values_list("lemma", "tag")),
        books_complete=project.books_complete,
        self_approved=project.decisions.in_force().filter(self_approved=True).count(),
        digest=gold_digest(project, gold),
    )
    terms = list(snapshot(project.terms.all()))
    insert_rows(FrozenTerm, list(terms[0]), (list(term.values()) for term in terms), release=release)
    record(by, Verb.RELEASED, name)
    return release


class Change(NamedTuple):
    lemma: str
    tag: str
    before: str
    after: str

    @property
    def kind(self) -> str:
        return "added" if not self.before else "removed" if not self.after else "moved"


@dataclass(frozen=True)
class Comparison:
    """From a release to another, or to today if there is no other."""

    old: Release
    new: Release | None

    def changes(self) -> list[Change]:
        before = gold_levels(self.old.terms.all())
        after = gold_levels(self.new.terms.all() if self.new else self.old.project.terms.all())
        words = {word for word, _ in before.items() ^ after.items()}
        changes = (Change(*word, before.get(word, ""), after.get(word, "")) for word in words)
        return sorted(changes, key=lambda change: (fold(change.lemma), change))

    def traced(self, changes: Sequence[Change]) -> list[tuple[Change, dict[str, Any]]]:
        """Each change with the term behind it: the one that set the lower of its two levels, and came or went."""
        sources = {}
        for lemmas in chunks({change.lemma for change in changes}):
            for is_new, release in ((False, self.old), (True, self.new)):
                terms = (
                    release.terms.filter(lemma__in=lemmas).values()
                    if release
                    else snapshot(self.old.project.terms.linked_to(lemmas))
                )
                sources.update(
                    {(is_new, term["lemma"], term["lemma_tag"], term["level"]): dict(term) for term in terms}
                )

        def source(change: Change) -> dict[str, Any]:
            level = min(filter(None, (change.before, change.after)))
            return sources.get((level == change.after, change.lemma, change.tag, level), {})

        return [(change, source(change)) for change in changes]
