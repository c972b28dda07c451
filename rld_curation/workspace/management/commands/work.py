import os
import sys
from argparse import ArgumentParser
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.management import call_command

from rld_curation.workspace.management.base import SiteCommand


class Command(SiteCommand):
    help = "Do the jobs of one queue, until it is empty or standard input closes. `rld serve` runs this."
    migrates = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("queue", choices=settings.JOB_QUEUES)

    def handle(self, *args: Any, queue: str, **options: Any) -> None:
        if hasattr(os, "nice"):
            os.nice(5)  # People who are typing come first.
        Thread(target=_leave_with_the_server, daemon=True).start()
        call_command("db_worker", queue_name=queue, batch=True, startup_delay=False, reload=False, verbosity=0)


def _leave_with_the_server() -> None:
    while os.read(sys.stdin.fileno(), 1):
        pass
    os._exit(1)
