from django.db import models
from django.utils import timezone

from rld_curation.accounts.models import User
from rld_curation.jobs.models import Job
from rld_curation.projects.models import Project


class Batch(models.Model):
    """One file's import: first previewed, then applied, and perhaps undone."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="batches")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    name = models.CharField(max_length=255)
    file = models.FileField(upload_to="imports")
    options = models.JSONField(default=dict, help_text="The fields of layout.Options.")
    summary = models.JSONField(null=True)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    applied_at = models.DateTimeField(null=True)
    undone_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "batches"
