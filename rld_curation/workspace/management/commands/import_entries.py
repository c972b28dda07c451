import re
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
        parser.add_argument("--no-headings", action="store_true", help="no row between the entries is a heading")
        parser.add_argument("--sheet", action="append", default=[], metavar="NAME", help="also read this hidden sheet")
        parser.add_argument("--value", action="append", default=[], metavar="COLUMN:OLD=NEW", help="map a value")
        parser.add_argument("--skip-problems", action="store_true", help="import the other rows, and list these")
        parser.add_argument("--dry-run", action="store_true", help="say what would be done, and change nothing")

    def act(self, by: Member, **options: Any) -> None:
        with options["file"].open("rb") as file:
            batch = new_batch(by, File(file), _import_options(options))
        try:
            import_file(by, batch, dry_run=options["dry_run"])
            if options["dry_run"]:
                batch.delete()
        finally:
            if not batch.applied_at:
                batch.file.delete(save=False)
        summary = batch.summary or {}
        for note in [*summary["notes"], *(f"Left out: {problem}" for problem in summary["left_out"])]:
            self.stderr.write(note, str)
        if summary["unread"]:
            self.stderr.write(f"Lines whose notation was not understood: {summary['unread']}. See Unread lines.", str)
        counts = "{new} new, {changed} changed, {unchanged} unchanged, {proposals} proposed".format(**summary)
        self.stdout.write(counts + f", {summary['skipped']} left out" * bool(summary["skipped"]))


def _import_options(options: dict[str, Any]) -> dict[str, Any]:
    mapping = {header: field for header, _, field in (each.rpartition("=") for each in options["column"])}
    if not set(mapping.values()) <= {"", *HEADER_LABELS}:
        raise CommandError(f"--column takes HEADER=FIELD, where FIELD is one of: {', '.join(HEADER_LABELS)}.")
    values: dict[str, dict[str, str]] = {}
    for each in options["value"]:
        if not (found := re.fullmatch(r"([^:]+):(.*)=([^=]*)", each)):
            raise CommandError("--value takes COLUMN:OLD=NEW, such as pos:be-verb=VER.")
        values.setdefault(found[1], {})[found[2]] = found[3]
    return {
        "mapping": mapping,
        "values": values,
        "defaults": {name: options[name] or "" for name in ("level", "section", "pos")},
        "sheets": dict.fromkeys(options["sheet"], True),
        **{name: options[name] for name in ("no_header", "no_headings", "skip_problems")},
    }
