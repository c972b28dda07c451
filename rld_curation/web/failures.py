"""What a request is told when the server cannot do its part. The outbox waits on all but a 500."""

import shutil
import sys
import time

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from rld_curation.projects.transaction import Busy
from rld_curation.storage import is_disk_full, is_lock_timeout

MIN_FREE_BYTES = 2 * 2**20
FULL_FOR_SECONDS = 30
STATUSES = {"busy": 503, "database": 503, "disk": 507, "": 500}

_refused_at = -float("inf")


def disk_is_full() -> bool:
    """By its free space, or by a recent write: a quota leaves space that this user cannot have."""
    was_refused = time.monotonic() - _refused_at < FULL_FOR_SECONDS
    return was_refused or shutil.disk_usage(settings.DATA_DIR).free < MIN_FREE_BYTES


def is_busy(error: BaseException | None) -> bool:
    return isinstance(error, Busy) or is_lock_timeout(error)


def failure(error: BaseException | None) -> HttpResponse:
    global _refused_at
    if is_disk_full(error):
        cause, _refused_at = "disk", time.monotonic()
    elif is_busy(error):
        cause = "busy"
    else:
        cause = "database" if isinstance(error, OperationalError | InterfaceError) else ""
    page = render_to_string("500.html", {"cause": cause})
    return HttpResponse(page, status=STATUSES[cause], headers={"X-Failure": cause})


def server_error(request: HttpRequest) -> HttpResponse:
    return failure(sys.exception())
