"""A worker's process. It starts afresh, so it imports nothing that needs Django before setting that up."""

import multiprocessing
import os
from threading import Thread

import django
from django.core.management import call_command

from rld_curation.cli import configure


def work(queue: str) -> None:
    """Do the jobs of one queue, until it is empty or the server is gone."""
    configure()
    if hasattr(os, "nice"):
        os.nice(5)  # People who are typing come first.
    Thread(target=_leave_with_the_server, daemon=True).start()
    django.setup()
    call_command("db_worker", queue_name=queue, batch=True, startup_delay=False, reload=False, verbosity=0)


def _leave_with_the_server() -> None:
    # Not by reading a pipe: on Windows, a thread that waits on standard input stops SciPy's libraries from loading.
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
