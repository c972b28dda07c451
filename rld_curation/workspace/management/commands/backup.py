from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from rld_curation.workspace.backup import write_backup
from rld_curation.workspace.management.base import BackupCommand


class Command(BackupCommand):
    help = "Write one archive of the whole site. People can go on working."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("out", type=Path)

    def handle(self, *args: Any, out: Path, **options: Any) -> None:
        if out.is_dir():
            raise CommandError(f"{out} is a folder. Give the name of the archive, such as {out / 'site.zip'}.")
        self.report("Saved", write_backup(out), out)
