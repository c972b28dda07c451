"""Which expert levels are in force.

That is derived, and never stored, so it follows the books and the lexicon both ways: a level that a typed line or a
switch of lexicon has set aside returns when that is undone.
"""

from collections import defaultdict
from functools import cached_property

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from rld_curation.language.lexicon import Row
from rld_curation.lexicons.loaded import lexicon_for, resolve
from rld_curation.projects.models import Project
from rld_curation.projects.proposals import Status

from .models import ExpertLevel

Word = tuple[str, str]


class Force(TextChoices):
    """What an approved level does today."""

    IN_FORCE = "in_force", _("in force")
    PRINTED = "printed", _("the books print this word")
    SUPERSEDED = "superseded", _("a later level is in force")
    NO_ROW = "no_row", _("no longer in the lexicon")


class ExpertLevels:
    """A project's expert levels, by the word that today's lexicon has for each."""

    def __init__(self, project: Project) -> None:
        self.project, self.lexicon, self._changes = project, lexicon_for(project), project.corrections.changes()

    def row(self, lemma: str, tag: str) -> Row | None:
        return resolve(self.lexicon, self._changes, lemma, tag)

    def word_of(self, proposal: ExpertLevel) -> Word:
        row = self.row(*proposal.word)
        return row.word if row else proposal.word

    @cached_property
    def printed(self) -> set[Word]:
        return set(self.project.links.in_gold().values_list("lemma", "lemma_tag"))

    @cached_property
    def waiting(self) -> dict[Word, list[ExpertLevel]]:
        by_word = defaultdict(list)
        for each in self.project.expertlevels.pending().select_related("proposed_by").order_by("pk"):
            by_word[self.word_of(each)].append(each)
        return dict(by_word)

    @cached_property
    def latest(self) -> dict[Word, ExpertLevel]:
        """The last level approved for each word. Reverting it uncovers the one before."""
        approved = self.project.expertlevels.filter(status=Status.APPROVED).order_by("reviewed_at", "pk")
        return {self.word_of(each): each for each in approved}

    @cached_property
    def in_force(self) -> dict[Word, ExpertLevel]:
        return {word: each for word, each in self.latest.items() if self.force_of(each) == Force.IN_FORCE}

    def force_of(self, proposal: ExpertLevel) -> Force:
        """For one that is waiting, what it would do once approved."""
        row = self.row(*proposal.word)
        if row is None:
            return Force.NO_ROW
        if row.word in self.printed:
            return Force.PRINTED
        is_covered = proposal.status == Status.APPROVED and self.latest.get(row.word) != proposal
        return Force.SUPERSEDED if is_covered else Force.IN_FORCE

    def frozen(self) -> list[list[str]]:
        """The lemma, tag and level of each that is in force, as a release keeps them."""
        return sorted([*word, each.level] for word, each in self.in_force.items())
