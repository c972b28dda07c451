from collections.abc import Iterable

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from rld_curation.labels import CAUSE_LABELS
from rld_curation.language.candidates import Candidate, Cause
from rld_curation.projects.models import Project

DOUBTFUL = "doubtful"


class Term(models.Model):
    """A case-sensitive headword and a tag, which all the entries of one word share."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="terms")
    headword = models.TextField(help_text="As first printed.")
    key = models.TextField(help_text="The headword, less its typography.")
    folded = models.TextField()
    tag = models.CharField(max_length=3, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "key", "tag"], name="one_term_a_key")]

    def __str__(self) -> str:
        return f"{self.headword} {self.tag}".strip()


class LinkState(models.TextChoices):
    EXACT = "exact", _("exact")
    LINKED = "linked", _("linked")
    ABSENT = "absent", _("absent")
    EXPRESSION = "expression", _("expression")  # The lexicon lacks it, and that needs no decision.
    OPEN = "open", _("undecided")


class LinkQuerySet(models.QuerySet["Link"]):
    def general(self) -> LinkQuerySet:
        return self.filter(line=None)

    def printed(self) -> LinkQuerySet:
        """Those that cover at least one entry that counts."""
        return self.filter(entry_count__gt=0)

    def in_gold(self) -> LinkQuerySet:
        return self.printed().filter(state__in=[LinkState.EXACT, LinkState.LINKED])

    def to_lemmas(self, lemmas: Iterable[str]) -> LinkQuerySet:
        return self.in_gold().filter(lemma__in=list(lemmas))

    def expressions(self) -> LinkQuerySet:
        return self.printed().filter(term__key__contains=" ")

    def undecided(self) -> LinkQuerySet:
        return self.printed().filter(state=LinkState.OPEN)


class Link(models.Model):
    """What a term is in the lexicon. Each term has a general link, and one for each line that is decided on its own.

    All but `term` and `line` is derived: by `reconciliation.linking` from the decisions, and by `entries.terms`
    from the entries.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="links", db_index=False)
    term = models.ForeignKey(Term, models.CASCADE, related_name="links")
    line = models.ForeignKey("Line", models.CASCADE, null=True, related_name="own_links")

    state = models.CharField(max_length=10, choices=LinkState, default=LinkState.OPEN)
    lemma = models.TextField(blank=True)
    lemma_tag = models.CharField(max_length=5, blank=True)
    for_training = models.BooleanField(default=True)
    is_exact = models.BooleanField(default=False, help_text="The lexicon has the term, whatever was decided.")
    applied_id = models.BigIntegerField(null=True, help_text="The decision that gives it its state.")

    entry_count = models.PositiveIntegerField(default=0)
    level = models.CharField(max_length=2, blank=True, help_text="The lowest of its entries.")
    alone_level = models.CharField(max_length=2, blank=True, help_text="The lowest outside combinations, if any.")

    objects = LinkQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["term"], condition=Q(line=None), name="one_general_link"),
            models.UniqueConstraint(fields=["term", "line"], condition=Q(line__isnull=False), name="one_link_a_line"),
        ]
        indexes = [models.Index(fields=["project", "lemma", "lemma_tag"], name="link_by_lemma")]

    @property
    def word(self) -> tuple[str, str]:
        return self.lemma, self.lemma_tag


class Suggestion(models.Model):
    """The matcher's answers for a term, with the best one first. They are dropped when the lexicons change."""

    term = models.OneToOneField(Term, models.CASCADE, related_name="suggestion")
    cause = models.CharField(max_length=12, choices=CAUSE_LABELS)
    lemma = models.TextField(blank=True)
    tag = models.CharField(max_length=5, blank=True)
    sure = models.BooleanField(default=False)
    ranked = models.JSONField(help_text="The fields of each Candidate.")

    @property
    def candidates(self) -> list[Candidate]:
        return [Candidate(**each | {"cause": Cause(each["cause"])}) for each in self.ranked]
