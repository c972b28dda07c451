"""Looking after the site's database: migrations, automatic backups and the set-up link."""

import logging

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from django.utils.crypto import salted_hmac
from filelock import FileLock

from rld_curation.refusal import Refusal

from .backup import write_backup

logger = logging.getLogger(__name__)
DAILY_BACKUPS_KEPT = 14


def migrate(*, back_up: bool = True) -> None:
    """Bring the database up to date, after a backup if it holds anything."""
    with FileLock(settings.LOCK_DIR / "migrate"):
        executor = MigrationExecutor(connection)
        loader = executor.loader
        applied = {key for key in loader.applied_migrations if key[0] in loader.migrated_apps}
        if not applied <= loader.disk_migrations.keys():
            raise Refusal("This data comes from a later version of rld-curation. Upgrade first.")
        if executor.migration_plan(loader.graph.leaf_nodes()):
            if back_up and any(app == "projects" for app, _name in applied):
                _back_up(f"before-upgrade-{timezone.localtime():%Y-%m-%d-%H%M%S}")
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def back_up_daily() -> None:
    """Take today's backup unless it is there, and drop the oldest ones."""
    with FileLock(settings.LOCK_DIR / "backup"):
        name = f"daily-{timezone.localdate()}"
        if not (settings.BACKUP_DIR / f"{name}.zip").exists():
            _back_up(name)
        for old in sorted(settings.BACKUP_DIR.glob("daily-*.zip"))[:-DAILY_BACKUPS_KEPT]:
            old.unlink()


def _back_up(name: str) -> None:
    settings.BACKUP_DIR.mkdir(exist_ok=True)
    write_backup(path := settings.BACKUP_DIR / f"{name}.zip")
    logger.info("backup written to %s", path)


def setup_token() -> str:
    """Known only to whoever can read the terminal or the data folder, and of no use once an account exists."""
    return salted_hmac("setup", "", algorithm="sha256").hexdigest()[:32]
