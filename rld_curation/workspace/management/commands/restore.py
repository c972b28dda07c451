from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from rld_curation.workspace.management.base import BackupCommand
from rld_curation.workspace.restore import restore_backup
from rld_curation.workspace.site import migrate, prepare_folder


class Command(BackupCommand):
    help = "Fill an empty data folder and database from a backup."
    creates_site = True
    migrates = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        file.stat()  # A mistyped name creates no site.
        prepare_folder()
        manifest = restore_backup(file)
        migrate(back_up=False)
        self.report("Restored", manifest, settings.DATA_DIR)
