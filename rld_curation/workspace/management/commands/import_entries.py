from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.management.base import CommandError

from rld_curation.exchange.headers import HEADER_LABELS
from rld_curation.exchange.importing import import_file, new_batch
from rld_curation.language.levels import LEVELS
from rld_curation.language.tags import TAGS
from rld_curation.projects.models import Member
from rld_curation.workspace.management.base import ProjectCommand


class Command(ProjectCommand):
    help = "Import entries, or decisions as proposals, from a spreadsheet or a plain list."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path)
        parser.add_argument("--level", type=str.upper, choices=LEVELS, help="for rows that give none")
        parser.add_argument("--section", help="for rows that give none")
        parser.add_argument("--pos", type=str.upper, choices=TAGS, help="for rows that give none")
        parser.add_argument("--column", action="append", default=[], metavar="HEADER=FIELD", help="map a header")
        parser.add_argument("--no-header", action="store_true", help="the first row is data; columns are #1, #2…")

    def act(self, by: Member, **options: Any) -> None:
        mapping = {header: field for header, _, field in (each.rpartition("=") for each in options["column"])}
        if not set(mapping.values()) <= {"", *HEADER_LABELS}:
            raise CommandError(f"--column takes HEADER=FIELD, where FIELD is one of: {', '.join(HEADER_LABELS)}.")
        defaults = {name: options[name] or "" for name in ("level", "section", "pos")}
        with options["file"].open("rb") as file:
            batch = new_batch(
                by, File(file), {"mapping": mapping, "defaults": defaults, "no_header": options["no_header"]}
            )
        try:
            import_file(by, batch)
        except BaseException:
            batch.file.delete(save=False)
            raise
        summary = batch.summary or {}
        for note in summary["notes"]:
            self.stderr.write(note, str)
        if summary["unread"]:
            self.stderr.write(f"Lines whose notation was not understood: {summary['unread']}. See Unread lines.", str)
        self.stdout.write("{new} new, {changed} changed, {unchanged} unchanged, {proposals} proposed".format(**summary))
