"""Where uploaded and derived files are kept, and what it means when a write fails."""

import errno
import os
import sys
from pathlib import Path
from uuid import uuid4

from django.core.files import File
from django.core.files.storage import FileSystemStorage

_FULL_ERRNOS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class DurableStorage(FileSystemStorage):
    """Files are on disk before any row names them, and never change: a backup can copy them at leisure."""

    def _save(self, name: str, content: File) -> str:
        path = Path(name)
        stored: str = super()._save(str(path.with_stem(uuid4().hex)), content)  # type: ignore[misc]
        sync(saved := Path(self.path(stored)))
        sync_folder(saved.parent)
        sync_folder(Path(self.location))
        return stored


def sync(path: Path) -> None:
    """Have a file's content survive a power cut."""
    with path.open("rb+") as file:
        _flush(file.fileno())


def sync_folder(folder: Path) -> None:
    """Have the names in a folder survive a power cut. Windows cannot open a folder, and journals its names."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _flush(descriptor)
        finally:
            os.close(descriptor)


def _flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, fsync leaves the data in the drive's own cache.
        import fcntl
        from contextlib import suppress

        with suppress(OSError):  # Network drives lack it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def is_disk_full(error: BaseException | None) -> bool:
    if isinstance(error, OSError):
        return error.errno in _FULL_ERRNOS
    return _database_code(error) in ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "53100")


def is_lock_timeout(error: BaseException | None) -> bool:
    return _database_code(error).startswith(("SQLITE_BUSY", "55P03"))


def _database_code(error: BaseException | None) -> str:
    """SQLite's name or PostgreSQL's number for the error that Django has wrapped."""
    cause = error and error.__cause__
    return getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
