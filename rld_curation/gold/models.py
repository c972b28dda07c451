from django.db import models
from django.utils import timezone

from rld_curation.accounts.models import User
from rld_curation.entries.models import LinkState
from rld_curation.labels import BASIS_LABELS
from rld_curation.lexicons.models import Lexicon
from rld_curation.projects.models import Citable, Project

SEPARATOR = " | "
"""Between the values of one field or cell."""
DATED_NAME = r"^[0-9-]{10} #[0-9]+$"


def dated_name(project: Project) -> str:
    """For a release that nobody named."""
    return f"{timezone.localdate()} #{project.releases.count() + 1}"


class Release(Citable):
    """The gold standard, the full list and what was undecided, frozen with all that a training run reads."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="releases")
    name = models.CharField(max_length=100)
    created_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    project_name = models.CharField(max_length=100)
    books = models.JSONField(default=list, help_text="The level and the details of each.")
    guidelines = models.TextField(blank=True)
    funnel = models.JSONField()
    lexicon = models.ForeignKey(Lexicon, models.RESTRICT, related_name="+")
    l1 = models.ForeignKey(Lexicon, models.RESTRICT, null=True, related_name="+")
    corrections = models.JSONField(default=list)
    exclusions = models.JSONField(default=list)
    expert_levels = models.JSONField(default=list, help_text="The lemma, tag and level of each that was in force.")
    books_complete = models.BooleanField()
    self_approved = models.PositiveIntegerField(help_text="Decisions in force that their own author approved.")
    quality = models.JSONField(default=dict, help_text="Audits and agreement, from `reconciliation.quality`.")
    digest = models.CharField(max_length=64, help_text="Of what training reads: equal digests, equal results.")

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="one_release_a_name")]

    def __str__(self) -> str:
        return self.name

    def previous(self) -> Release | None:
        """The last one before it that a person named or, failing that, that a retraining froze."""
        earlier = self.project.releases.filter(pk__lt=self.pk)
        return earlier.exclude(name__regex=DATED_NAME).first() or earlier.first()


class FrozenTermQuerySet(models.QuerySet["FrozenTerm"]):
    def in_gold(self) -> FrozenTermQuerySet:
        return self.exclude(lemma="")


class FrozenTerm(models.Model):
    """A term and its link as they were, with the entry that gave it its level."""

    release = models.ForeignKey(Release, models.CASCADE, related_name="terms", db_index=False)
    headword = models.TextField()
    tag = models.CharField(max_length=3, blank=True)
    level = models.CharField(max_length=2)
    alone_level = models.CharField(max_length=2, blank=True)
    state = models.CharField(max_length=10, choices=LinkState)
    lemma = models.TextField(blank=True)
    lemma_tag = models.CharField(max_length=5, blank=True)
    for_training = models.BooleanField()
    sections = models.TextField(help_text="All those that print it.")
    section_codes = models.TextField(default="", help_text="The same without their titles, which are not public.")
    term_id = models.BigIntegerField()
    line_id = models.BigIntegerField()
    text = models.TextField(help_text="Of that line.")

    objects = FrozenTermQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["release", "lemma", "lemma_tag"], name="frozen_by_lemma")]

    @property
    def word(self) -> tuple[str, str]:
        return self.lemma, self.lemma_tag


class FrozenSense(models.Model):
    """A sense as it was. The first version of the application froze none."""

    release = models.ForeignKey(Release, models.CASCADE, related_name="senses")
    lemma = models.TextField()
    tag = models.CharField(max_length=5)
    section = models.CharField(max_length=200, help_text="Its code.")
    section_title = models.CharField(max_length=200, blank=True)
    level = models.CharField(max_length=2)
    basis = models.CharField(max_length=12, choices=BASIS_LABELS)
    contexts = models.TextField(blank=True)
