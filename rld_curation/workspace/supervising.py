"""What runs beside the web server: a supervisor for each queue of jobs, and the daily housekeeping."""

import logging
import multiprocessing
import time
from contextlib import suppress
from threading import Thread

from django.db import Error, close_old_connections

from rld_curation.jobs import running
from rld_curation.jobs.kinds import QUEUES
from rld_curation.jobs.models import Job, JobState
from rld_curation.projects.models import Project

from .daily_backups import back_up_daily
from .worker import work

logger = logging.getLogger(__name__)
RECHECK_SECONDS = 5
"""For the jobs that a command has added, since only this process can signal an arrival."""
HOUSEKEEPING_SECONDS = 600


def start_supervising() -> None:
    for queue in QUEUES:
        Thread(target=_supervise, args=[queue], daemon=True).start()
    Thread(target=_keep_house, daemon=True).start()


def _supervise(queue: str) -> None:
    arrival = running.arrivals[queue]
    while True:
        arrival.clear()
        try:
            has_worked = _do_next_job(queue)
        except Exception:
            logger.exception("could not look after the %s queue", queue)
            has_worked = False
        if not has_worked:
            arrival.wait(RECHECK_SECONDS)


def _do_next_job(queue: str) -> bool:
    """Each job has a process of its own, which takes its memory with it."""
    close_old_connections()
    jobs = Job.objects.filter(queue=queue)
    running.fail_abandoned(jobs)
    if (job := jobs.filter(state=JobState.WAITING).order_by("pk").first()) is None:
        return False
    worker = multiprocessing.get_context("spawn").Process(target=work, args=[job.pk], daemon=True)
    worker.start()
    worker.join()
    running.settle_unclaimed(job, worker.exitcode)
    return True


def _keep_house() -> None:
    while True:
        try:
            close_old_connections()
            if Project.objects.exists():
                back_up_daily()
        except Exception:
            logger.exception("could not see whether a backup is due")
        with suppress(OSError, Error):  # The next round tries again.
            running.prune()
        time.sleep(HOUSEKEEPING_SECONDS)
