from django.db import models
from django.db.models import Exists, OuterRef

from rld_curation.bulk import Values
from rld_curation.entries.models import Line
from rld_curation.projects.proposals import Status

from .word_proposals import WordProposal


class SupplementQuerySet(models.QuerySet["Supplement"]):
    def standing(self) -> SupplementQuerySet:
        """Proposed or approved, for a line that is still a list in the books."""
        lists = Line.objects.lists().filter(pk=OuterRef("line"))
        return self.filter(Exists(lists), status__in=[Status.PROPOSED, Status.APPROVED])

    def pending(self) -> SupplementQuerySet:
        return self.standing().filter(status=Status.PROPOSED)

    def in_force(self) -> SupplementQuerySet:
        return self.standing().filter(status=Status.APPROVED)


class Supplement(WordProposal):
    """A row of the lexicon that the books do not print, but imply: a member of an open or described list."""

    line = models.ForeignKey(Line, models.CASCADE, related_name="supplements")

    objects = SupplementQuerySet.as_manager()

    @property
    def event(self) -> Values:
        return {"subject": self.lemma, "detail": f"{self.tag} ∈ {self.line.text}", "line_id": self.line_id}
