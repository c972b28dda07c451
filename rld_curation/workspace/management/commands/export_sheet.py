from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from rld_curation.exchange.exporting import EXPORTS, tables
from rld_curation.projects.models import Member
from rld_curation.tables.writing import write
from rld_curation.workspace.management.base import ProjectCommand


class Command(ProjectCommand):
    help = "Export the workbook or one sheet, as XLSX, CSV or TSV by the name of the file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("what", choices=EXPORTS)
        parser.add_argument("out", type=Path)
        parser.add_argument(
            "--public", action="store_true", help="only what a deposit may hold: no names, and no printed text"
        )

    def act(self, by: Member, **options: Any) -> None:
        out = options["out"]
        out.write_bytes(write(tables(by, options["what"], public=options["public"]), out.suffix[1:].lower()))
