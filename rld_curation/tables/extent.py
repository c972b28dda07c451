"""How far a workbook's values reach, found without loading it: the loader allocates every cell up to the last one."""

import re
import zipfile
from collections.abc import Iterator
from typing import IO, NamedTuple
from xml.parsers import expat

BLOCK = 2**22
_DIMENSION = re.compile(rb'dimension ref="[A-Z]+\d+:([A-Z]{1,3})(\d{1,7})"')
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,7})"[^>/]*><(?!/)')


class Extent(NamedTuple):
    rows: int = 0
    columns: int = 0

    @property
    def cells(self) -> int:
        return self.rows * self.columns

    @property
    def corner(self) -> str:
        return f"{column_letters(self.columns)}{self.rows}"

    def to(self, row: int, column: int) -> Extent:
        return Extent(max(self.rows, row), max(self.columns, column))


def extents(archive: zipfile.ZipFile, limit: int) -> Iterator[Extent]:
    """Of each sheet of an XLSX or ODS file that may span more than `limit` cells."""
    for name in archive.namelist():
        with archive.open(name) as xml:
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                yield _xlsx_extent(xml, limit)
            elif name == "content.xml":
                yield from _OdsExtents(xml).found


def _xlsx_extent(xml: IO[bytes], limit: int) -> Extent:
    block, extent = xml.read(4096), Extent()
    # The declared size also counts cells that are merely formatted, so it can only clear a sheet.
    if (declared := _DIMENSION.search(block)) and _column(declared[1]) * int(declared[2]) <= limit:
        return extent
    while block:
        if cells := _FILLED_CELL.findall(block):
            extent = extent.to(int(cells[-1][1]), max(map(_column, {letters for letters, _row in cells})))
        block = (more := xml.read(BLOCK)) and block[-200:] + more
    return extent


def _column(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def column_letters(number: int) -> str:
    """A for 1, AA for 27."""
    return column_letters((number - 1) // 26) + chr(ord("A") + (number - 1) % 26) if number else ""


class _OdsExtents:
    """ODS has no addresses: rows and cells follow one another, and say how often they repeat."""

    def __init__(self, xml: IO[bytes]) -> None:
        self.found: list[Extent] = []
        self._row = self._column = 0
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.ParseFile(xml)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if name == "table:table":
            self.found.append(Extent())
            self._row = 0
        elif name == "table:table-row":
            self._row, self._column = self._row + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif name.endswith("table-cell"):
            self._column += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes:
                self.found[-1] = self.found[-1].to(self._row, self._column)
