"""The server's own backups, and what the administrator must be told about them."""

import logging
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

from django.conf import settings
from django.utils import timezone
from filelock import FileLock

from rld_curation.storage import is_disk_full
from rld_curation.tables.sheets import ZIP_ERRORS

from .backup import POOL, Manifest, write_backup

logger = logging.getLogger(__name__)
KEPT = 14
KEPT_ON_A_FULL_DISK = 2


@dataclass
class Health:
    """In memory, since a full disk is the likeliest failure. The server checks again as it starts."""

    has_failed: bool = False
    is_disk_full: bool = False
    missing: list[str] = field(default_factory=list)


health = Health()


def back_up_daily() -> None:
    """Take today's backup unless it is there, and drop the oldest ones."""
    try:
        with FileLock(settings.LOCK_DIR / "backup"):
            health.missing = _todays().missing
            _drop_all_but(KEPT)
    except Exception as error:
        logger.exception("the daily backup failed")
        health.has_failed, health.is_disk_full = True, is_disk_full(error)
    else:
        health.has_failed = health.is_disk_full = False


def dailies() -> list[Path]:
    return sorted(settings.BACKUP_DIR.glob("daily-*.zip"))


def _todays() -> Manifest:
    path = settings.BACKUP_DIR / f"daily-{timezone.localdate()}.zip"
    if manifest := _manifest(path):
        return manifest
    for partial in settings.BACKUP_DIR.rglob("*.partial"):  # Left by a server that was killed.
        partial.unlink()
    while True:
        try:
            manifest = write_backup(path, pooled=True)
        except OSError as error:
            if not is_disk_full(error) or len(dailies()) <= KEPT_ON_A_FULL_DISK:
                raise
            _drop_all_but(len(dailies()) - 1)
        else:
            logger.info("backup written to %s", path)
            return manifest


def _drop_all_but(count: int) -> None:
    old = dailies()[:-count]
    for path in old:
        path.unlink()
    if old:
        manifests = filter(None, map(_manifest, settings.BACKUP_DIR.glob("*.zip")))
        pool = settings.BACKUP_DIR / POOL
        needed = {pool / name for manifest in manifests for name in manifest.pooled}
        for path in [path for path in pool.rglob("*") if path.is_file() and path not in needed]:
            path.unlink()


def _manifest(path: Path) -> Manifest | None:
    try:
        with zipfile.ZipFile(path) as archive:
            return Manifest.of(archive)
    except (FileNotFoundError, KeyError, *ZIP_ERRORS):
        return None
