"""A worker's process. It starts afresh, so it imports nothing that needs Django before setting that up."""

import multiprocessing
import os
from threading import Thread

import django

from rld_curation.cli import configure


def work(pk: int) -> None:
    """Do one job, unless it is cancelled or the server goes."""
    configure()
    if hasattr(os, "nice"):
        os.nice(5)  # People who are typing come first.
    Thread(target=_leave_with_the_server, daemon=True).start()
    django.setup()
    from rld_curation.jobs.models import Job
    from rld_curation.jobs.running import run_or_exit

    if job := Job.objects.filter(pk=pk).first():  # Unless its project was deleted.
        run_or_exit(job)


def _leave_with_the_server() -> None:
    # Not by reading a pipe: on Windows, a thread that waits on standard input stops SciPy's libraries from loading.
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
