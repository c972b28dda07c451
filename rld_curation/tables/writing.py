"""Tables written as XLSX, CSV or TSV."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from xml.sax.saxutils import escape as escape_xml

from rld_curation.refusal import Refusal

from .formulas import escape

FORMATS = {"xlsx": "xlsx", "csv": "csv", "semicolon": "csv", "tsv": "tsv"}
"""Each format's file extension. `semicolon` is the CSV of French Excel, with decimal commas."""
SEPARATORS = {"csv": ",", "semicolon": ";", "tsv": "\t"}
MAX_CELL = 32_767
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LOOKS_ENCODED = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


@dataclass(frozen=True)
class Table:
    name: str
    headers: Sequence[str]
    rows: Sequence[Sequence[Any]]
    numeric: Sequence[str] = ()
    """Other columns are formatted as text, so that 4.10 or vrai typed there stays as typed."""
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)


def write(tables: Sequence[Table], format: str) -> bytes:
    if format not in FORMATS:
        raise Refusal("The format must be XLSX, CSV or TSV.")
    if format == "xlsx":
        return _workbook(tables)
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


def _workbook(tables: Sequence[Table]) -> bytes:
    """openpyxl makes all but the data rows, which are spliced in as XML: that is several times faster."""
    from openpyxl import Workbook

    workbook = Workbook()
    workbook.remove(workbook.active)
    styles = [_lay_out(workbook.create_sheet(table.name), table) for table in tables]
    workbook.save(shell := io.BytesIO())
    data = {f"xl/worksheets/sheet{n}.xml": pair for n, pair in enumerate(zip(tables, styles, strict=True), 1)}
    output = io.BytesIO()
    with zipfile.ZipFile(shell) as parts, zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as whole:
        for name in parts.namelist():
            content = parts.read(name)
            if name in data:
                table, style = data[name]
                head, tail = re.sub(
                    rb'(<dimension ref="A1:[A-Z]+)1', rb"\g<1>%d" % (len(table.rows) + 1), content
                ).split(b"</sheetData>")
                content = b"".join([head, *map(str.encode, _rows(table, style)), b"</sheetData>", tail])
            whole.writestr(name, content)
    return output.getvalue()


def _lay_out(sheet: Any, table: Table) -> int:
    """Set the header, widths, filters and drop-down lists, and return the index of the text style."""
    from openpyxl.cell import Cell
    from openpyxl.styles import Font, PatternFill
    from openpyxl.worksheet.datavalidation import DataValidation

    sheet.append(list(table.headers))
    sample = table.rows[:: len(table.rows) // 300 + 1]
    for index, cell in enumerate(sheet[1]):
        cell.font, cell.fill = Font(bold=True), PatternFill("solid", fgColor="E8ECF1")
        column = sheet.column_dimensions[cell.column_letter]
        longest = max((len(str(row[index] or "")) for row in sample), default=16)
        column.width = min(max(longest + 2, len(cell.value) + 4), 70)
        if cell.value not in table.numeric:
            column.number_format = "@"
        if choices := table.choices.get(cell.value):
            validation = DataValidation(type="list", formula1=f'"{",".join(choices)}"', allow_blank=True)
            validation.add(f"{cell.column_letter}2:{cell.column_letter}1048576")
            sheet.add_data_validation(validation)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{sheet[1][-1].column_letter}{len(table.rows) + 1}"
    text = Cell(sheet)
    text.number_format = "@"
    return text.style_id


def _rows(table: Table, text_style: int) -> Iterator[str]:
    from openpyxl.utils import get_column_letter

    @cache
    def text(value: str) -> str:
        # A text cell is never a formula. Only a leading apostrophe needs guarding from the import's unescaping.
        value = escape(value) if value.startswith("'") else value
        value = _LOOKS_ENCODED.sub("_x005F_", escape_xml(_NOT_XML.sub("", value[:MAX_CELL])))
        return f' s="{text_style}" t="inlineStr"><is><t>{value}</t></is></c>'

    letters = [get_column_letter(index + 1) for index in range(len(table.headers))]
    for number, row in enumerate(table.rows, 2):
        cells = [
            f'<c r="{letter}{number}"{text(value) if isinstance(value, str) else f"><v>{value}</v></c>"}'
            for letter, value in zip(letters, row, strict=True)
            if value is not None and value != ""
        ]
        yield f'<row r="{number}">{"".join(cells)}</row>'
