"""Starting, running and stopping jobs."""

import logging
import os
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from threading import Event, Thread
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.module_loading import import_string
from filelock import Timeout

from rld_curation.projects.models import Member, Role
from rld_curation.projects.transaction import action
from rld_curation.refusal import Refusal
from rld_curation.storage import is_disk_full

from .kinds import KINDS, QUEUES
from .models import UNFINISHED, Job, JobState

logger = logging.getLogger(__name__)

Progress = Callable[[float], None]
"""Told the fraction that is done."""

CANCELLED_EXIT = 3
KEPT_FOR = timedelta(days=1)
arrivals = {queue: Event() for queue in QUEUES}
"""Set when this process adds to a queue, so that its supervisor need not keep asking."""


def unwatched(fraction: float) -> None:
    """The progress of work that nobody waits for on a page."""


def start(by: Member, kind: str, **arguments: Any) -> Job:
    """Have a worker do one of the KINDS of work, once this transaction commits."""
    queue, language = KINDS[kind].queue, translation.get_language() or "en"
    transaction.on_commit(arrivals[queue].set)
    return by.project.jobs.create(user=by.user, kind=kind, arguments=arguments, queue=queue, language=language)


def run_or_exit(job: Job) -> None:
    """Do a job in a process of its own, which ends if it is cancelled. The database then rolls back."""

    def exit_when_cancelled() -> None:
        while not job.stop_file.exists():
            time.sleep(0.25)
        sys.stderr.write("The job was cancelled.\n")
        os._exit(CANCELLED_EXIT)

    Thread(target=exit_when_cancelled, daemon=True).start()
    run(job)


def run(job: Job) -> None:
    """Do a waiting job here and now. If another process is at it, wait for that instead."""
    with job.lock(), translation.override(job.language):
        jobs = Job.objects.filter(pk=job.pk)
        if jobs.filter(state=JobState.WAITING).update(state=JobState.RUNNING):
            if refusal := _attempt(job):
                _fail(jobs.filter(state=JobState.RUNNING), refusal)
            else:
                jobs.update(state=JobState.DONE)  # A cancellation that came too late stopped nothing.
            logger.info("job %d, %s: %s", job.pk, job.kind, JobState.FAILED if refusal else JobState.DONE)
    with suppress(Job.DoesNotExist):
        job.refresh_from_db()


def _attempt(job: Job) -> Refusal | None:
    by = Member.operator(job.project) if job.user.is_operator else job.project.members.get(user=job.user)
    try:
        import_string(KINDS[job.kind].function)(by, progress=_reporter(job), **job.arguments)
    except Refusal as refusal:
        return refusal
    except PermissionDenied:
        return Refusal("Your role in this project does not allow this.")
    except Exception as error:
        logger.exception("job %d failed", job.pk)
        if is_disk_full(error):
            return Refusal("The server’s disk is full. Tell the administrator.")
        return Refusal("Something went wrong on the server. Its log has the details.")
    return None


def _fail(jobs: QuerySet[Job], refusal: Refusal) -> None:
    params = {name: value if isinstance(value, int | float) else str(value) for name, value in refusal.params.items()}
    jobs.update(state=JobState.FAILED, message=refusal.message, params=params)


def _reporter(job: Job) -> Progress:
    written = None

    def report(fraction: float) -> None:
        nonlocal written
        if (percent := round(100 * fraction)) != written:
            job.progress_file.write_text(str(written := percent))

    return report


def fail_abandoned(jobs: QuerySet[Job]) -> None:
    """Mark as failed the running jobs whose worker has died, unless a cancellation is what ended it."""
    for job in jobs.filter(state=JobState.RUNNING):
        try:
            with job.lock().acquire(timeout=0):
                _end_unfinished(job, JobState.RUNNING)
        except Timeout:
            continue


def settle_unclaimed(job: Job, exit_code: int | None) -> None:
    """A job whose worker ended before claiming it must not hold up its queue for ever."""
    if job.stop_file.exists() or exit_code not in (0, CANCELLED_EXIT):
        _end_unfinished(job, JobState.WAITING)


def _end_unfinished(job: Job, state: JobState) -> None:
    """Say why a job that is still in this state has lost its worker."""
    unfinished = Job.objects.filter(pk=job.pk, state=state)
    if job.stop_file.exists():
        unfinished.update(state=JobState.CANCELLED)
    else:
        _fail(unfinished, Refusal("The work was interrupted. You can start it again."))


def prune() -> None:
    """Forget the old jobs that nothing refers to, and the files of all old jobs, which a cancelled one leaves."""
    old = timezone.now() - KEPT_FOR
    Job.objects.filter(kind="suggest", created_at__lt=old).exclude(state__in=UNFINISHED).delete()
    in_use = {f"job-{pk}" for pk in Job.objects.filter(state__in=UNFINISHED).values_list("pk", flat=True)}
    for path in settings.LOCK_DIR.glob("job-*"):
        if path.stat().st_mtime < old.timestamp() and "-".join(path.name.split("-")[:2]) not in in_use:
            remove = shutil.rmtree if path.is_dir() else os.remove
            remove(path)


def cancel(by: Member, job: Job) -> None:
    """The signal is a file, since the job itself may hold the project's lock."""
    unfinished = _own(by, job).filter(state__in=UNFINISHED)
    if unfinished.exists():
        job.stop_file.touch()
        unfinished.update(state=JobState.CANCELLED)


@action(Role.ANNOTATOR)
def start_again(by: Member, job: Job) -> None:
    stopped = _own(by, job).filter(state__in=[JobState.FAILED, JobState.CANCELLED])
    if stopped.update(state=JobState.WAITING, message="", user=by.user):
        job.stop_file.unlink(missing_ok=True)
        job.progress_file.write_text("0")
        transaction.on_commit(arrivals[job.queue].set)


def _own(by: Member, job: Job) -> QuerySet[Job]:
    if not (by.is_reviewer or job.user_id == by.user_id):
        raise PermissionDenied
    return by.project.jobs.filter(pk=job.pk)
