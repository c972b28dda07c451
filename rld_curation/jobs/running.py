"""Starting, running and stopping jobs."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils import translation
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _
from django_tasks import task
from filelock import Timeout

from rld_curation.projects.acting import action
from rld_curation.projects.models import Member, Role
from rld_curation.refusal import Refusal
from rld_curation.storage import is_disk_full

from .models import UNFINISHED, Job, JobState

logger = logging.getLogger(__name__)

Progress = Callable[[float], None]
"""Told the fraction that is done. It raises to stop a job that was cancelled."""


class Cancelled(Exception):
    pass


def unwatched(fraction: float) -> None:
    """The progress of work that nobody waits for on a page."""


def start(by: Member, work: Callable[..., object], *, queue: str = "default", **arguments: Any) -> Job:
    """Have a worker call `work(by, progress=..., **arguments)` once this transaction commits."""
    job = by.project.jobs.create(
        user=by.user,
        work=name_of(work),
        arguments=arguments,
        queue=queue,
        language=translation.get_language() or "en",
    )
    enqueue(job)
    return job


def name_of(work: Callable[..., object]) -> str:
    return f"{work.__module__}.{work.__name__}"


def enqueue(job: Job) -> None:
    run_job.using(queue_name=job.queue).enqueue(job.pk)


@task()
def run_job(pk: int) -> None:
    if job := Job.objects.filter(pk=pk).first():  # Unless its project was deleted.
        run(job)


def run(job: Job) -> None:
    """Do a waiting job here and now. If another process is at it, wait for that instead."""
    with job.lock(), translation.override(job.language):
        jobs = Job.objects.filter(pk=job.pk)
        if jobs.filter(state=JobState.WAITING).update(state=JobState.RUNNING):
            state, error = _attempt(job)
            # A cancellation that came after the last check stopped nothing.
            over = jobs if state == JobState.DONE else jobs.filter(state=JobState.RUNNING)
            over.update(state=state, error=error)
            logger.info("job %d, %s: %s", job.pk, job.work, state)
    with suppress(Job.DoesNotExist):
        job.refresh_from_db()


def _attempt(job: Job) -> tuple[JobState, str]:
    by = Member.operator(job.project) if job.user.is_operator else job.project.members.get(user=job.user)
    try:
        import_string(job.work)(by, progress=_reporter(job), **job.arguments)
    except Cancelled:
        return JobState.CANCELLED, ""
    except Refusal as refusal:
        return JobState.FAILED, refusal.translate(translation.gettext)
    except PermissionDenied:
        return JobState.FAILED, _("Your role in this project does not allow this.")
    except Exception as error:
        logger.exception("job %d failed", job.pk)
        if is_disk_full(error):
            return JobState.FAILED, _("The server’s disk is full. Tell the administrator.")
        return JobState.FAILED, _("Something went wrong on the server. Its log has the details.")
    return JobState.DONE, ""


def _reporter(job: Job) -> Progress:
    last_time = last_fraction = 0.0

    def report(fraction: float) -> None:
        nonlocal last_time, last_fraction
        if time.monotonic() - last_time > 0.2 or fraction - last_fraction > 0.05:
            last_time, last_fraction = time.monotonic(), fraction
            job.progress_file.write_text(str(round(100 * fraction)))
            if job.stop_file.exists():
                raise Cancelled

    return report


def fail_abandoned(jobs: QuerySet[Job]) -> None:
    """Mark as failed the running jobs whose worker has died."""
    for job in jobs.filter(state=JobState.RUNNING):
        try:
            with job.lock().acquire(timeout=0), translation.override(job.language):
                error = _("The work was interrupted. You can start it again.")
                jobs.filter(pk=job.pk, state=JobState.RUNNING).update(state=JobState.FAILED, error=error)
        except Timeout:
            continue


def recover_jobs() -> None:
    """After a worker's death or a restore: fail what was running, and queue again what was waiting."""
    fail_abandoned(Job.objects.all())
    for job in Job.objects.filter(state=JobState.WAITING):
        enqueue(job)


def cancel(by: Member, job: Job) -> None:
    """The signal is a file, since the job itself may hold the project's lock."""
    unfinished = _own(by, job).filter(state__in=UNFINISHED)
    if unfinished.exists():
        job.stop_file.touch()
        unfinished.update(state=JobState.CANCELLED)


@action(Role.ANNOTATOR)
def start_again(by: Member, job: Job) -> None:
    stopped = _own(by, job).filter(state__in=[JobState.FAILED, JobState.CANCELLED])
    if stopped.update(state=JobState.WAITING, error="", user=by.user):
        job.stop_file.unlink(missing_ok=True)
        job.progress_file.write_text("0")
        enqueue(job)


def _own(by: Member, job: Job) -> QuerySet[Job]:
    if not (by.is_reviewer or job.user_id == by.user_id):
        raise PermissionDenied
    return by.project.jobs.filter(pk=job.pk)
