"""Tables written as XLSX, CSV or TSV."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from rld_curation.refusal import Refusal

from .formulas import escape

FORMATS = {"xlsx": "xlsx", "csv": "csv", "semicolon": "csv", "tsv": "tsv"}
"""Each format's file extension. `semicolon` is the CSV of French Excel, with decimal commas."""
SEPARATORS = {"csv": ",", "semicolon": ";", "tsv": "\t"}
LAST_ROW = 1_048_575
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")


@dataclass(frozen=True)
class Table:
    name: str
    headers: Sequence[str]
    rows: Sequence[Sequence[Any]]
    numeric: Sequence[str] = ()
    """Other columns are formatted as text, so that 4.10 or vrai typed there stays as typed."""
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)


def write(tables: Sequence[Table], format: str, *, created: datetime | None = None) -> bytes:
    """A workbook records when it was `created`. With that given, the same tables give the same bytes."""
    if format not in FORMATS:
        raise Refusal("The format must be XLSX, CSV or TSV.")
    if format == "xlsx":
        return _workbook(tables, created)
    if len(tables) != 1:
        raise Refusal("A CSV or TSV file holds one sheet. Choose a sheet, or XLSX.")
    return _delimited(tables[0], SEPARATORS[format])


def _delimited(table: Table, separator: str) -> bytes:
    def cell(value: Any) -> Any:
        if isinstance(value, str):
            return escape(value)
        return str(value).replace(".", ",") if separator == ";" and isinstance(value, float) else value

    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(table.headers)
    writer.writerows(map(cell, row) for row in table.rows)
    return text.getvalue().encode("utf-8-sig")


def _workbook(tables: Sequence[Table], created: datetime | None) -> bytes:
    from xlsxwriter import Workbook

    with Workbook(file := io.BytesIO(), {"constant_memory": True}) as workbook:
        if created:
            workbook.set_properties({"created": created})
        heading = workbook.add_format({"bold": True, "bg_color": "#E8ECF1"})
        text = workbook.add_format({"num_format": "@"})
        for table in tables:
            sheet = workbook.add_worksheet(table.name)
            _lay_out(sheet, table, heading=heading, text=text)
            _fill(sheet, table, text=text)
    return file.getvalue()


def _lay_out(sheet: Any, table: Table, *, heading: Any, text: Any) -> None:
    sample = table.rows[:: len(table.rows) // 300 + 1]
    for column, header in enumerate(table.headers):
        longest = max((len(str(row[column] or "")) for row in sample), default=16)
        width = min(max(longest + 2, len(header) + 4), 70)
        sheet.set_column(column, column, width, None if header in table.numeric else text)
        sheet.write_string(0, column, header, heading)
        if choices := table.choices.get(header):
            sheet.data_validation(1, column, LAST_ROW, column, {"validate": "list", "source": list(choices)})
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(table.rows), len(table.headers) - 1)


def _fill(sheet: Any, table: Table, *, text: Any) -> None:
    for number, row in enumerate(table.rows, 1):
        for column, value in enumerate(row):
            if isinstance(value, str):
                if value:
                    sheet.write_string(number, column, _as_text(value), text)
            elif value is not None:
                sheet.write_number(number, column, value)


def _as_text(value: str) -> str:
    """A text cell is never a formula. Only a leading apostrophe needs guarding from the import's unescaping."""
    value = _CONTROLS.sub("", value)
    if value.startswith("<r>"):  # XlsxWriter would take it for its own markup, unless an invisible sign comes first.
        return f"\N{WORD JOINER}{value}"
    return escape(value) if value.startswith("'") else value
