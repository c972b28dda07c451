from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from filelock import BaseFileLock, FileLock

from rld_curation.accounts.models import User
from rld_curation.projects.models import Project
from rld_curation.refusal import Refusal


class JobState(models.TextChoices):
    WAITING = "waiting", _("waiting")
    RUNNING = "running", _("running")
    DONE = "done", _("done")
    FAILED = "failed", _("failed")
    CANCELLED = "cancelled", _("cancelled")


UNFINISHED = [JobState.WAITING, JobState.RUNNING]


class Job(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="jobs")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=200, help_text="One of jobs.kinds.KINDS.")
    arguments = models.JSONField(default=dict)
    queue = models.CharField(max_length=20, default="default")
    language = models.CharField(max_length=10, help_text="Of its messages.")
    state = models.CharField(max_length=10, choices=JobState, default=JobState.WAITING, db_index=True)
    message = models.TextField(blank=True, help_text="Of the refusal that ended it, untranslated.")
    params = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)

    @property
    def error(self) -> str:
        """In the language of whoever reads it."""
        return Refusal(self.message, **self.params).translate(gettext) if self.message else ""

    @property
    def is_unfinished(self) -> bool:
        return self.state in UNFINISHED

    @property
    def progress_file(self) -> Path:
        """Not a column, since a job writes it from inside its transaction."""
        return Path(settings.LOCK_DIR, f"job-{self.pk}-{self.created_at:%f}.percent")

    @property
    def stop_file(self) -> Path:
        return self.progress_file.with_suffix(".stop")

    @property
    def percent(self) -> int:
        if self.state != JobState.RUNNING or not self.progress_file.exists():
            return 0
        return int(self.progress_file.read_text() or 0)

    def lock(self) -> BaseFileLock:
        """Held by whichever process runs the job. The system frees it if that process dies."""
        return FileLock(settings.LOCK_DIR / f"job-{self.pk}")
