"""What changed from a release to another, or to today, and why."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db import models
from django.utils.translation import gettext_lazy as _

from rld_curation.bulk import chunks
from rld_curation.entries.models import LinkState
from rld_curation.language.lexicon import GradedLexicon, RowChange
from rld_curation.lexicons.loaded import NO_LEXICON, corrected
from rld_curation.lexicons.models import Lexicon, LexiconKind
from rld_curation.projects.models import Project

from .changes import ChangeKind, GoldChange, compare
from .models import FrozenTerm, Release
from .releases import snapshot
from .standard import Grade, Word, gold_grades


class Reason(models.TextChoices):
    ENTRY_ADDED = "entry_added", _("an entry was added")
    ENTRY_LINKED = "entry_linked", _("an entry was added, and linked by a decision")
    ENTRY_GONE = "entry_gone", _("its entry was removed, corrected, moved to another book or is being typed twice")
    DECISION = "decision", _("linked by a decision")
    DECISION_GONE = "decision_gone", _("its decision was reverted or replaced")
    OVERRULED = "overruled", _("a decision overruled its exact match")
    CORRECTION = "correction", _("a correction of the lexicon")
    SWITCH = "switch", _("the switch of lexicon")
    TRAINING = "training", _("a link’s “not for training” mark")


class Side:
    """A release or, without one, the project today."""

    def __init__(self, project: Project, release: Release | None) -> None:
        self.project, self.release = project, release
        self.file: Lexicon | None = release.lexicon if release else project.lexicons.used(LexiconKind.GRADED)
        corrections = release.corrections if release else project.corrections.changes()
        self.corrections = [RowChange(*each) for each in corrections]

    def grades(self) -> dict[Word, Grade]:
        return gold_grades(self.release.terms.all() if self.release else self.project.links.all())

    def terms(self, field: str, values: Iterable[object]) -> list[FrozenTerm]:
        found: list[FrozenTerm] = []
        for chunk in chunks(values):
            wanted = {f"{field}__in": chunk}
            if self.release:
                found += self.release.terms.filter(**wanted)
            else:
                found += [FrozenTerm(**each) for each in snapshot(self.project, self.project.links.filter(**wanted))]
        return found

    @cached_property
    def lexicon(self) -> GradedLexicon:
        return corrected(self.file, self.corrections) if self.file else NO_LEXICON


@dataclass(frozen=True)
class Traced:
    change: GoldChange
    source: FrozenTerm
    """The term that gave the row the lower of its two levels."""
    reason: Reason


class Comparison:
    def __init__(self, old: Release, new: Release | None) -> None:
        self.old, self.new = Side(old.project, old), Side(old.project, new)

    @property
    def is_switched(self) -> bool:
        return self.old.file != self.new.file

    @property
    def corrections(self) -> list[RowChange]:
        """Those that only one side has. They change frequencies, even where they change no level."""
        return sorted(set(self.old.corrections) ^ set(self.new.corrections))

    def changes(self) -> list[GoldChange]:
        return compare(self.old.grades(), self.new.grades())

    def traced(self, changes: Sequence[GoldChange]) -> list[Traced]:
        came = {each for each in changes if each.after.level and not each.raises}
        found = self._trace(came, self.new, self.old) | self._trace(set(changes) - came, self.old, self.new)
        return [found[change] for change in changes if change in found]

    def _trace(self, changes: set[GoldChange], here: Side, there: Side) -> dict[GoldChange, Traced]:
        """Each row has its lower level `here`. What became of the term that gives it that level, over `there`?"""
        terms = sorted(here.terms("lemma", {each.lemma for each in changes}), key=lambda term: term.level, reverse=True)
        sources = {term.word: term for term in terms}
        twins = defaultdict(list)
        for term in there.terms("term_id", {term.term_id for term in sources.values()}):
            twins[term.term_id].append(term)
        traced = {}
        for change in changes:
            if source := sources.get(change.word):
                twin = next((each for each in twins[source.term_id] if each.level <= source.level), None)
                traced[change] = Traced(change, source, self._reason(change, source, twin, here, there))
        return traced

    def _reason(
        self, change: GoldChange, source: FrozenTerm, twin: FrozenTerm | None, here: Side, there: Side
    ) -> Reason:
        if change.kind == ChangeKind.TRAINING:
            return Reason.TRAINING
        if twin is None:
            added = Reason.ENTRY_LINKED if source.state == LinkState.LINKED else Reason.ENTRY_ADDED
            return added if here is self.new else Reason.ENTRY_GONE
        for term, other in ((source, there), (twin, here)):
            if term.lemma and not other.lexicon.get(*term.word):
                is_corrected = any(term.word in each.words for each in self.corrections)
                return Reason.CORRECTION if is_corrected or not self.is_switched else Reason.SWITCH
        old, new = (twin, source) if here is self.new else (source, twin)
        if new.state in (LinkState.LINKED, LinkState.ABSENT):
            if here is self.new:
                return Reason.DECISION
            return Reason.OVERRULED if old.state == LinkState.EXACT else Reason.DECISION_GONE
        return Reason.DECISION_GONE
