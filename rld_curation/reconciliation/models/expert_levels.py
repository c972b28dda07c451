from django.db import models

from rld_curation.bulk import Values
from rld_curation.projects.proposals import Status

from .word_proposals import WordProposal


class ExpertLevelQuerySet(models.QuerySet["ExpertLevel"]):
    def standing(self) -> ExpertLevelQuerySet:
        return self.filter(status__in=[Status.PROPOSED, Status.APPROVED])

    def pending(self) -> ExpertLevelQuerySet:
        return self.filter(status=Status.PROPOSED)


class ExpertLevel(WordProposal):
    """A person's level for a word that the books lack. `reconciliation.expert_levels` says which are in force."""

    level = models.CharField(max_length=2)

    objects = ExpertLevelQuerySet.as_manager()

    @property
    def event(self) -> Values:
        return {"subject": self.lemma, "detail": f"{self.tag} = {self.level}"}
