"""Keeping the background workers alive beside the web server."""

import logging
import multiprocessing
import time
from multiprocessing.process import BaseProcess

from django.conf import settings
from django.db import close_old_connections

from rld_curation.jobs.models import Job, JobState
from rld_curation.jobs.running import recover_jobs
from rld_curation.projects.models import Project

from .daily_backups import back_up_daily
from .worker import work

logger = logging.getLogger(__name__)
POLL_SECONDS = 0.2
BACKUP_CHECK_SECONDS = 600


def supervise() -> None:
    """Start a worker for each queue that has work. Workers leave when it is done, and their memory with them."""
    workers: dict[str, BaseProcess] = {}
    must_recover = True
    while True:
        try:
            close_old_connections()
            for queue in [queue for queue, worker in workers.items() if not worker.is_alive()]:
                del workers[queue]
                must_recover = True
            if must_recover:
                recover_jobs()
                must_recover = False
            waiting = set(Job.objects.filter(state=JobState.WAITING).values_list("queue", flat=True))
            for queue in waiting.intersection(settings.JOB_QUEUES) - workers.keys():
                workers[queue] = multiprocessing.get_context("spawn").Process(target=work, args=[queue], daemon=True)
                workers[queue].start()
        except Exception:
            logger.exception("could not look after the workers")
            must_recover = True
            time.sleep(5)
        time.sleep(POLL_SECONDS)


def keep_backups() -> None:
    while True:
        try:
            close_old_connections()
            if Project.objects.exists():
                back_up_daily()
        except Exception:
            logger.exception("could not see whether a backup is due")
        time.sleep(BACKUP_CHECK_SECONDS)
