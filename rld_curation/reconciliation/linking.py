"""Keeping links in step with the lexicon and the decisions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import takewhile
from typing import Any

from rld_curation.bulk import chunks, update_rows
from rld_curation.entries.models import Link, LinkState
from rld_curation.entries.readings import TermKey
from rld_curation.entries.terms import move_entries, undecided_link
from rld_curation.language.lexicon import GradedLexicon, Row
from rld_curation.lexicons.loaded import NO_LEXICON, corrected, matcher_for, resolve
from rld_curation.lexicons.models import Correction, LexiconKind
from rld_curation.projects.models import Project

from .models import Decision


class Resolver:
    """Says what decisions mean under the lexicon in use."""

    def __init__(self, project: Project) -> None:
        self.project, self.matcher = project, matcher_for(project)
        self.files = project.lexicons.filter(kind=LexiconKind.GRADED).in_bulk()
        self.in_use = next((pk for pk, file in self.files.items() if file.in_use), None)
        self.corrections = project.corrections.changes()
        self._versions = {(self.in_use, tuple(self.corrections)): self.matcher.lexicon}

    def row(self, decision: Decision) -> Row | None:
        return resolve(self.matcher.lexicon, self.corrections, decision.lemma, decision.tag)

    def holds(self, decision: Decision) -> bool:
        """A link holds while its row exists, and "absent" until there is a likely row that its author could not see."""
        if decision.lemma:
            return self.row(decision) is not None
        seen = self._lexicon_seen(decision)
        if seen is self.matcher.lexicon:
            return True
        candidates = self.matcher.candidates(decision.term.headword, decision.term.tag)
        return all(seen.get(each.lemma, each.tag) for each in takewhile(lambda each: each.lemma, candidates))

    def choose(self, approved: Sequence[Decision]) -> Decision | None:
        """Of a link's approved decisions, the latest first: this lexicon's own, else another's that holds here."""
        own = [decision for decision in approved if decision.lexicon_id == self.in_use]
        return next(filter(self.holds, own or approved), None)

    def fields(self, link: Link, approved: Sequence[Decision]) -> dict[str, Any]:
        fields = undecided_link(self.matcher, TermKey(link.term.key, link.term.tag))
        if not approved:
            return fields
        decision = self.choose(approved)
        row = self.row(decision) if decision else None
        if decision and row:
            target = {"lemma": row.lemma, "lemma_tag": row.tag, "for_training": decision.for_training}
            return fields | target | {"state": LinkState.LINKED.value, "applied_id": decision.pk}
        # Where no decision holds, even an exact match waits for a person: they once said otherwise.
        state = LinkState.ABSENT if decision else LinkState.OPEN
        return fields | {"state": state.value, "lemma": "", "lemma_tag": "", "applied_id": decision and decision.pk}

    def _lexicon_seen(self, decision: Decision) -> GradedLexicon:
        """The lexicon as it was when this was proposed."""
        if decision.lexicon_id is None:
            return NO_LEXICON
        changes = tuple(each.change for each in self._history if each.was_in_force(decision.proposed_at))
        if (decision.lexicon_id, changes) not in self._versions:
            self._versions[decision.lexicon_id, changes] = corrected(self.files[decision.lexicon_id], changes)
        return self._versions[decision.lexicon_id, changes]

    @cached_property
    def _history(self) -> list[Correction]:
        return list(self.project.corrections.order_by("reviewed_at", "pk"))


def relink(project: Project, links: Iterable[int]) -> None:
    """Give each of these links the state that its decisions and the lexicon say, and the entries that it covers."""
    resolver = Resolver(project)
    for ids in chunks(links):
        approved = defaultdict(list)
        decisions = Decision.objects.approved().filter(link__in=ids).select_related("link__term")
        for decision in decisions.order_by("-reviewed_at", "-pk"):
            approved[decision.link_id].append(decision)
        changed = {}
        for link in Link.objects.filter(pk__in=ids).select_related("term"):
            fields = resolver.fields(link, approved[link.pk])
            if any(getattr(link, name) != value for name, value in fields.items()):
                changed[link.pk] = fields
            if link.line_id:
                move_entries(link.line_id, link if approved[link.pk] else link.term.links.get(line=None))
        update_rows(Link, changed)


def relink_all(project: Project) -> None:
    relink(project, project.links.values_list("pk", flat=True))
