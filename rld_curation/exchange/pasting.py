"""Text pasted at the desk, read as a file is."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from rld_curation.language.tags import parse_pos
from rld_curation.language.typography import tidy
from rld_curation.tables.cells import Sheet
from rld_curation.tables.sheets import text_sheet

from .file_rows import read_rows
from .header_row import has_header
from .options import Options

ANY_LEVEL = "A1"  # The desk has its own book.


class Pasted(NamedTuple):
    lines: list[dict[str, Any]]
    warnings: list[str]


def read_pasted(text: str, pos: str) -> Pasted:
    """Only tabs part cells: in a pasted line, commas are the book's."""
    if not {"\t", "\n", "\r"} & set(text):
        return Pasted([{"text": tidy(text), "pos": pos, "context": ""}], [])
    sheet = Sheet("", text_sheet(text, "\t").rows)
    if not sheet.rows:
        return Pasted([], [])
    reading = read_rows([sheet], Options(defaults={"level": ANY_LEVEL, "pos": pos}, no_header=not has_header(sheet)))
    warnings = [str(problem) for problem in reading.problems[:5]]
    if len({(row.level, row.heading.key) for row in reading.rows}) > 1:
        warnings.append(
            _("This text has several levels or sections, and would all go into this one. Import it as a file.")
        )
    lines = [
        {"text": row.entry, "pos": parse_pos(row.pos), "context": row.context}
        | {name: value for name, value in row.cells.items() if name in ("page", "kind") and value}
        for row in reading.rows
    ]
    return Pasted(lines, warnings)
