from django.db import models
from django.utils import timezone

from rld_curation.accounts.models import User
from rld_curation.entries.models import Line
from rld_curation.jobs.models import Job
from rld_curation.projects.models import Project


class BatchQuerySet(models.QuerySet["Batch"]):
    def in_force(self) -> BatchQuerySet:
        return self.filter(applied_at__isnull=False, undone_at=None)


class Batch(models.Model):
    """One file's import: first previewed, then applied, and perhaps undone. A bulk change is one with no file."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="batches")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    name = models.CharField(max_length=255)
    file = models.FileField(upload_to="imports")
    is_edit = models.BooleanField(default=False, help_text="A person made it on the Entries page.")
    options = models.JSONField(default=dict, help_text="The fields of layout.Options.")
    summary = models.JSONField(null=True)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    applied_at = models.DateTimeField(null=True)
    undone_at = models.DateTimeField(null=True)

    objects = BatchQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "batches"


class Mention(models.Model):
    """A line that a file lists, but that an earlier import had added. It stays for as long as either is in force."""

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="mentions")
    line = models.ForeignKey(Line, models.CASCADE, related_name="+")
