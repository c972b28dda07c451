from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rld_curation.accounts.models import User
from rld_curation.projects.models import Project
from rld_curation.reconciliation.sampling import most_errors


class AuditStatus(models.TextChoices):
    WAITING = "waiting", _("waiting for its sample")
    SAMPLED = "sampled", _("being judged")
    FAILED = "failed", _("its sample had an error")
    APPROVED = "approved", _("approved")
    READ = "read", _("sent to be read in full")
    WITHDRAWN = "withdrawn", _("withdrawn")
    REVERTED = "reverted", _("reverted")


class Audit(models.Model):
    """A batch of sure answers, which a clean sample approves. It keeps the terms that held when it was proposed."""

    OPEN = (AuditStatus.WAITING, AuditStatus.SAMPLED, AuditStatus.FAILED)

    project = models.ForeignKey(Project, models.CASCADE, related_name="audits")
    status = models.CharField(max_length=10, choices=AuditStatus, default=AuditStatus.WAITING)
    proposed_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    proposed_at = models.DateTimeField(default=timezone.now)
    error_rate = models.FloatField()
    confidence = models.FloatField()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"#{self.pk}"


class Sample(models.Model):
    audit = models.ForeignKey(Audit, models.CASCADE, related_name="samples")
    round = models.PositiveSmallIntegerField(help_text="1, plus the samples drawn from any of these terms before.")
    population = models.PositiveIntegerField()
    size = models.PositiveIntegerField()
    risk = models.FloatField(help_text="The chance that it may take of passing a batch that is too wrong.")
    approved = models.PositiveIntegerField(null=True, help_text="How many answers it approved, if it was clean.")

    class Meta:
        ordering = ["pk"]

    @property
    def bound(self) -> float | None:
        """The highest error rate of what it approved, at its audit's confidence."""
        return most_errors(self.population, self.size, self.risk) / self.approved if self.approved else None


class Draw(models.Model):
    sample = models.ForeignKey(Sample, models.CASCADE, related_name="draws")
    decision = models.ForeignKey("Decision", models.CASCADE, related_name="draws")
    is_right = models.BooleanField(null=True)
    judged_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
