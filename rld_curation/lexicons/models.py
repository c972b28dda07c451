from datetime import datetime

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rld_curation.accounts.models import User
from rld_curation.jobs.models import Job
from rld_curation.language.lexicon import RowChange
from rld_curation.language.source_tags import SourceTag
from rld_curation.language.tags import OTHER
from rld_curation.projects.models import Project
from rld_curation.projects.proposals import Proposal, Status


class LexiconKind(models.TextChoices):
    GRADED = "graded", _("Graded lexicon")
    L1 = "l1", _("Lexique")
    VECTORS = "vectors", _("Word vectors")


class LexiconQuerySet(models.QuerySet["Lexicon"]):
    def used(self, kind: LexiconKind) -> Lexicon | None:
        return self.filter(kind=kind, in_use=True).first()


class Lexicon(models.Model):
    """A file that a project draws on. It has no `parsed` form until its job has read it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="lexicons")
    kind = models.CharField(max_length=10, choices=LexiconKind)
    name = models.CharField(max_length=255)
    original = models.FileField(upload_to="lexicons", blank=True)
    parsed = models.FileField(upload_to="lexicons", blank=True)
    checksum = models.CharField(max_length=64, blank=True, help_text="SHA-256 of the original.")
    rows = models.PositiveIntegerField(default=0)
    other_rows = models.PositiveIntegerField(default=0, help_text="Outside the nine tags.")
    blank_rows = models.PositiveIntegerField(default=0, help_text="Left out for having no word.")
    tags = models.JSONField(default=list, help_text="Each SourceTag of a graded lexicon. Older files have none.")
    tag_map = models.JSONField(default=dict, help_text="The tags that a lead chose, by the file's own.")
    in_use = models.BooleanField(default=False)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    objects = LexiconQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["project", "kind"], condition=models.Q(in_use=True), name="one_lexicon_of_a_kind_in_use"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def source_tags(self) -> list[SourceTag]:
        return [SourceTag(*each) for each in self.tags]

    @property
    def unmapped_tags(self) -> list[SourceTag]:
        return [each for each in self.source_tags if each.tag == OTHER]

    @property
    def needs_mapping(self) -> bool:
        """Whether most rows are outside the nine tags without anyone having said that they should be."""
        meant = sum(each.rows for each in self.unmapped_tags if each.name in self.tag_map)
        return 2 * (self.other_rows - meant) > self.rows

    @property
    def is_loading(self) -> bool:
        return not self.parsed and self.job is not None and self.job.is_unfinished

    @property
    def was_given_again(self) -> bool:
        """A copy is dropped once read, and leaves its job to the lexicon that it repeats."""
        return self.job is not None and self.job.arguments.get("lexicon", self.pk) != self.pk

    @property
    def is_removable(self) -> bool:
        return not (self.in_use or self.is_loading or self._is_referred_to())

    def _is_referred_to(self) -> bool:
        """By a decision, a release or a run. Their packages build on this one, so it asks Django for them."""
        keys = [
            each.field for each in self._meta.get_fields(include_hidden=True) if isinstance(each, models.ManyToOneRel)
        ]
        return any(key.model._base_manager.filter(**{key.name: self}).exists() for key in keys)


class CorrectionQuerySet(models.QuerySet["Correction"]):
    def changes(self) -> list[RowChange]:
        approved = self.filter(status=Status.APPROVED).order_by("reviewed_at", "pk")
        return [correction.change for correction in approved]


class Correction(Proposal):
    """Moves a row of the lexicon to another lemma or tag, or removes it if there is no new lemma."""

    lemma = models.CharField(max_length=200)
    tag = models.CharField(max_length=5)
    new_lemma = models.CharField(max_length=200, blank=True)
    new_tag = models.CharField(max_length=5, blank=True)
    is_seen = models.BooleanField(default=False, help_text="Its author has seen that it was rejected.")

    objects = CorrectionQuerySet.as_manager()

    class Meta(Proposal.Meta):
        ordering = ["-pk"]

    @property
    def change(self) -> RowChange:
        return RowChange(lemma=self.lemma, tag=self.tag, new_lemma=self.new_lemma, new_tag=self.new_tag)

    def is_news_to(self, user: User) -> bool:
        return self.status == Status.REJECTED and self.proposed_by_id == user.pk and not self.is_seen

    def was_in_force(self, at: datetime) -> bool:
        is_over = self.status != Status.APPROVED and not (self.reverted_at and self.reverted_at > at)
        return bool(self.reviewed_at and self.reviewed_at <= at and not is_over)

    @property
    def summary(self) -> str:
        return f"{self.tag} → {f'{self.new_lemma} {self.new_tag}' if self.new_lemma else '∅'}"


class Exclusion(models.Model):
    """A row that the books lack and that must not count as level C for that."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="exclusions")
    lemma = models.CharField(max_length=200)
    tag = models.CharField(max_length=5)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "lemma", "tag"], name="excluded_once")]
