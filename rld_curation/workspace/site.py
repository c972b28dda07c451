"""Opening a site: its folder, its migrations and its set-up link."""

import logging

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from django.utils.crypto import salted_hmac
from filelock import FileLock

from rld_curation import data_folder
from rld_curation.projects.models import Project
from rld_curation.refusal import Refusal

from .backup import applied_migrations, models_at, write_backup
from .restore import has_data
from .sequences import last_ids, skip_ids

logger = logging.getLogger(__name__)


def prepare_folder() -> None:
    try:
        data_folder.prepare(settings.DATA_DIR)
    except OSError as error:
        raise Refusal("The data folder cannot be used: %(error)s. Set RLD_DATA_DIR to another.", error=error) from error


def require_site() -> None:
    if not (data_folder.is_prepared(settings.DATA_DIR) and has_data()):
        raise Refusal(
            "There is no project or account in %(folder)s. Check RLD_DATA_DIR and DATABASE_URL.",
            folder=settings.DATA_DIR,
        )


def migrate(*, back_up: bool = True) -> None:
    """Bring the database up to date, after a backup if it holds anything."""
    prepare_folder()
    with FileLock(settings.LOCK_DIR / "migrate"):
        executor = MigrationExecutor(connection)
        loader = executor.loader
        applied = {key for key in loader.applied_migrations if key[0] in loader.migrated_apps}
        if not applied <= loader.disk_migrations.keys():
            raise Refusal("This data comes from a later version of rld-curation. Upgrade first.")
        if executor.migration_plan(loader.graph.leaf_nodes()):
            _upgrade(back_up=back_up)
        if Project.objects.filter(is_behind=True).exists():
            from .upgrading import catch_up  # Most commands have no other use for all that this imports.

            catch_up()


def _upgrade(*, back_up: bool) -> None:
    given = {}
    if has_data():
        given = last_ids(model._meta.db_table for model in models_at(applied_migrations()))
        if back_up:
            _back_up_before_upgrade()
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    skip_ids(given)  # SQLite forgets them when it rebuilds a table.


def _back_up_before_upgrade() -> None:
    """With its files inside, so that the earlier version can restore it."""
    path = settings.BACKUP_DIR / f"before-upgrade-{timezone.localtime():%Y-%m-%d-%H%M%S}.zip"
    with FileLock(settings.LOCK_DIR / "backup"):
        write_backup(path)
    logger.info("backup written to %s", path)


def setup_token() -> str:
    """Known only to whoever can read the terminal or the data folder, and of no use once an account exists."""
    return salted_hmac("setup", "", algorithm="sha256").hexdigest()[:32]
