from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from rld_curation.workspace.backup import restore_backup
from rld_curation.workspace.management.base import SiteCommand
from rld_curation.workspace.site import migrate


class Command(SiteCommand):
    help = "Fill an empty data folder and database from a backup."
    migrates = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        restore_backup(file)
        migrate(back_up=False)
