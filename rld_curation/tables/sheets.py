"""Any spreadsheet, as people save it, read into sheets of text cells."""

import csv
import datetime
import gzip
import io
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any
from xml.parsers.expat import ExpatError

import chardet
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from rld_curation.refusal import Refusal

from .cells import BooleanCell, DateCell, HeadingCell, MergedCell, NumberCell, Sheet
from .documents import passages
from .extent import Extent, extents

MEGABYTE = 2**20
MAX_BYTES = 50 * MEGABYTE
MAX_UNPACKED_BYTES = 300 * MEGABYTE
MAX_ROWS = 250_000
MAX_CELLS = 20_000_000
HEADER_WITHIN = 30
"""How far down a sheet its header is looked for."""

ZIP, OLE, GZIP = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b"
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, UnicodeDecodeError)
"""What `zipfile` raises for a damaged or encrypted archive."""
SEPARATORS = "\t;,|"
# What spreadsheets write for western languages. Among all code pages, short files are misread.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman"]
NO_SEPARATOR = "\x1f"
TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
OFFICE_PARTS = ("[Content_Types].xml", "content.xml")


def check_size(size: int, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise Refusal("The file is larger than the limit of %(limit)d MB.", limit=limit // MEGABYTE)


def read_limited(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    check_size(len(data))
    return data


def read_sheets(data: bytes) -> list[Sheet]:
    """The non-empty sheets of a spreadsheet, text file or Word document, known by its content and not its name."""
    check_size(len(data))
    try:
        data = _unpacked(data)
        sheets = list(_office_file(data)) if data.startswith((ZIP, OLE)) else [text_sheet(decode(data))]
    except (CalamineError, *ZIP_ERRORS, gzip.BadGzipFile, csv.Error, ExpatError, SyntaxError, KeyError) as error:
        raise Refusal("The file is damaged, protected by a password, or not a spreadsheet.") from error
    _check_rows(sum(len(sheet.rows) for sheet in sheets))
    if not any(sheet.rows for sheet in sheets):
        raise Refusal("The file is empty.")
    return [sheet for sheet in sheets if sheet.rows]


def _check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise Refusal("The file has more than the limit of %(limit)d rows.", limit=MAX_ROWS)


def _check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise Refusal("Unpacked, the file is over the limit of %(limit)d MB.", limit=MAX_UNPACKED_BYTES // MEGABYTE)


def _check_extent(extent: Extent) -> None:
    if extent.cells > MAX_CELLS:
        raise Refusal(
            "A sheet has values as far as %(corner)s, which spans more than the limit of %(limit)d cells. "
            "Delete the stray cells there.",
            corner=extent.corner,
            limit=MAX_CELLS,
        )


def _filled(rows: Iterable[list[str]]) -> list[tuple[int, list[str]]]:
    numbered = ((number, row) for number, row in enumerate(rows, 1) if any(map(str.strip, row)))
    return list(islice(numbered, MAX_ROWS + 1))


def _unpacked(data: bytes) -> bytes:
    """The file in a gzip, or the largest in a zip that is only an archive."""
    if data.startswith(GZIP):
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_UNPACKED_BYTES + 1)
        _check_unpacked(len(data))
    elif data.startswith(ZIP) and not set(OFFICE_PARTS) & set((archive := _archive(data)).namelist()):
        tables = [each for each in archive.infolist() if each.filename.lower().endswith(TABLE_ENDINGS)]
        if not tables:
            raise zipfile.BadZipFile
        data = archive.read(max(tables, key=lambda each: each.file_size))
    return data


def _archive(data: bytes) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(data))
    _check_unpacked(sum(member.file_size for member in archive.infolist()))
    return archive


def decode(data: bytes) -> str:
    encoding = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    if encoding is None:
        raise Refusal("The file is not text, or its encoding is not known. Save it as XLSX or as CSV in UTF-8.")
    return data.decode(encoding)


def text_sheet(text: str, separators: str = SEPARATORS) -> Sheet:
    """Delimited by whichever of these separators is the most regular."""
    lines = io.StringIO(text, newline="").readlines()
    if lines and lines[0].lower().startswith("sep="):
        lines[0] = ""
    separator = max(separators, key=lambda each: _regularity(lines[:200], each))
    return Sheet("", _filled(_records(lines, separator)), text)


def _regularity(lines: list[str], separator: str) -> tuple[int, int]:
    """How many rows this separator cuts into the same number of cells."""
    widths = Counter(len(row) for row in csv.reader(lines, delimiter=separator) if len(row) > 1)
    return max(((rows, width) for width, rows in widths.items()), default=(0, 0))


def _records(lines: list[str], separator: str) -> Iterator[list[str]]:
    """Rows of a delimited file. A quote that is never closed is a character, and swallows no row."""
    start, first = 0, next((line for line in lines if separator in line), "")
    while start < len(lines):
        reader = csv.reader((lines[i] for i in range(start, len(lines))), delimiter=separator, strict=True)
        done = 0
        try:
            for row in reader:
                if reader.line_num > done + 1 and _are_rows(
                    lines[start + done : start + reader.line_num], first, separator
                ):
                    raise csv.Error  # Two stray quotes, rows apart.
                done = reader.line_num
                yield row
            return
        except csv.Error:
            yield lines[start + done].rstrip("\r\n").split(separator)
            start += done + 1


def _are_rows(lines: list[str], first: str, separator: str) -> bool:
    """Whether the lines of what parses as one record are each a row, with as many cells as the file's first."""
    counts = {line.count(separator) for line in lines}
    return separator in first and counts == {first.count(separator)}


def _office_file(data: bytes) -> Iterator[Sheet]:
    names = []
    if data.startswith(ZIP):
        names = (archive := _archive(data)).namelist()
        for extent in extents(archive, MAX_CELLS):
            _check_extent(extent)
    return passages(data) if "word/document.xml" in names else _workbook(data, is_ods="content.xml" in names)


def _workbook(data: bytes, *, is_ods: bool) -> Iterator[Sheet]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for about in workbook.sheets_metadata:
        sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=not is_ods)
        if sheet.end is None:
            continue
        _check_extent(Extent(rows=sheet.end[0] + 1, columns=sheet.end[1] + 1))
        cells: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        for corners in () if is_ods else sheet.merged_cell_ranges or ():
            _merge(cells, *corners)
        rows = _filled([_text(cell) for cell in row] if row.count("") < len(row) else [] for row in cells)
        yield Sheet(about.name, rows, is_hidden=about.visible != SheetVisibleEnum.Visible)


def _merge(cells: list[list[Any]], first: tuple[int, int], last: tuple[int, int]) -> None:
    (top, left), (bottom, right) = first, last
    if top >= len(cells) or left >= len(cells[top]):
        return
    value = cells[top][left]
    for row in cells[top + 1 : bottom + 1]:
        row[left] = MergedCell(value) if isinstance(value, str) else value
    if right > left and top == bottom and isinstance(value, str):
        cells[top][left] = HeadingCell(value)


def _text(cell: object) -> str:
    match cell:
        case str():
            return cell
        case CellError():
            return cell.value
        case bool():
            return BooleanCell("TRUE" if cell else "FALSE")
        case int() | float():
            return NumberCell(f"{cell:.15g}")
        case datetime.date() | datetime.time() | datetime.timedelta():
            return DateCell(cell)
    return ""
