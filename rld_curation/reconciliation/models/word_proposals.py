from django.db import models

from rld_curation.bulk import Values
from rld_curation.projects.proposals import Proposal


class WordProposal(Proposal):
    """Says something of a row of the lexicon that the books do not print. It is never part of gold."""

    lemma = models.TextField()
    tag = models.CharField(max_length=5)

    class Meta(Proposal.Meta):
        abstract = True

    @property
    def word(self) -> tuple[str, str]:
        return self.lemma, self.tag

    @property
    def event(self) -> Values:
        """How the history names it."""
        raise NotImplementedError
