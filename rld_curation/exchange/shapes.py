"""From the rows of a sheet, as people lay them out, to one record for each line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rld_curation.language.profiles import cell_words
from rld_curation.language.typography import fold
from rld_curation.tables.cells import MergedCell, NumberedRow

from .heading_rows import Outline, heading_of, lone_cell
from .meanings import Meanings

_YES, _NO, _TOTAL = (set(cell_words(meaning)) for meaning in ("yes", "no", "total"))
_BULLET = re.compile(r"^\s*[-–•*·] +")
_LINE_BREAK = re.compile(r"(?<![,/~\s])[ \t]*[\r\n]\s*")  # After a separator, the line goes on.
_NUMBER = re.compile(r"[\d\s.,%]+")


class Record(NamedTuple):
    number: int
    """Of its row in the file."""
    cells: dict[str, str]
    """By field."""
    extras: dict[str, str]


@dataclass
class Shaper:
    """Headings carry on from one passage of a document to the next, which therefore share an `outline`."""

    meanings: Meanings
    outline: Outline | None
    totals: list[int] = field(default_factory=list)

    def records(self, rows: list[NumberedRow]) -> Iterator[Record]:
        for place, (number, row) in enumerate(rows):
            following = rows[place + 1][1] if place + 1 < len(rows) else []
            if self._takes_heading(row, following) or all(isinstance(cell, MergedCell) or not cell for cell in row):
                continue
            if self._is_total(row, is_last=not following):
                self.totals.append(number)
                continue
            for record in self._spread(self._record(number, row), row):
                yield from _each_line(record, has_bullets=bool(self.outline and self.outline.found))

    def follow_titles(self, rows: list[NumberedRow]) -> None:
        """Above the header, only what is plainly a level or a numbered section applies: the rest is a title."""
        for _number, row in rows:
            if self.outline and (heading := heading_of(cell := f"{lone_cell(row)}".rstrip(": "))):
                self.outline.follow(cell, heading)

    def _takes_heading(self, row: list[str], following: list[str]) -> bool:
        if self.outline is None or not (cell := lone_cell(row)):
            return False
        heading, columns = heading_of(cell, lone_cell(following)), self.meanings.columns
        # In its own column it is an ordinary value, which the rows below take as they always do.
        if not heading or any(columns.get(name) == row.index(cell) for name in (*heading, "chapter", "section_title")):
            return False
        self.outline.follow(cell, heading)
        return True

    def _is_total(self, row: list[str], *, is_last: bool) -> bool:
        label = next(cell for cell in row if cell)
        if not label[0].isupper() or fold(label).rstrip(" :").partition(" ")[0] not in _TOTAL:
            return False
        figures = [cell for cell in row[row.index(label) + 1 :] if cell.strip()]
        is_a_word = row.index(label) == self.meanings.columns.get("entry") and "page" in self.meanings.columns
        return bool(figures) and all(map(_NUMBER.fullmatch, figures)) and (is_last or not is_a_word)

    def _record(self, number: int, row: list[str]) -> Record:
        def picked(places: dict[str, int]) -> dict[str, str]:
            return {name: row[place] if place < len(row) else "" for name, place in places.items()}

        cells = picked(self.meanings.columns)
        for name, value in self.outline.values.items() if self.outline else ():
            if not cells.get(name, "").strip():
                cells[name] = value
        return Record(number, cells, picked(self.meanings.extras))

    def _spread(self, record: Record, row: list[str]) -> list[Record]:
        """A record for each filled column that is headed by a level or a part of speech."""
        has_ticks, spread = "entry" in self.meanings.columns, []
        for place, across in self.meanings.across.items():
            cell = row[place] if place < len(row) and not isinstance(row[place], MergedCell) else ""
            if not cell.strip(" -–—") or (has_ticks and fold(cell) in _NO):
                continue
            given = {name: value for name, value in across._asdict().items() if value}
            if not has_ticks:
                given["entry"] = cell
            elif fold(cell) not in _YES:  # It then shows as a value that is not understood.
                given = {name: f"{value}: {cell}" for name, value in given.items()}
            spread.append(record._replace(cells=record.cells | given))
        return _crossed(spread) if has_ticks and spread else spread or [record]


def _crossed(ticked: list[Record]) -> list[Record]:
    """A row ticked for levels and for parts of speech is each of the ones with each of the others."""
    levels, tags = ({each.cells[name]: None for each in ticked if each.cells.get(name)} for name in ("level", "pos"))
    if all(each.cells.get("level") and each.cells.get("pos") for each in ticked) or not (levels and tags):
        return ticked
    return [
        ticked[0]._replace(cells=ticked[0].cells | {"level": level, "pos": tag}) for level in levels for tag in tags
    ]


def _each_line(record: Record, *, has_bullets: bool) -> Iterator[Record]:
    """A record for each line of the entry's cell. A cell with as many lines goes with it, line by line."""
    entry = record.cells.get("entry", "")
    lines = _LINE_BREAK.split(entry.strip()) if "\n" in entry or "\r" in entry else [entry]
    if len(lines) == 1 and not (has_bullets and _BULLET.match(entry)):
        yield record
        return

    def at(cells: dict[str, str], place: int) -> dict[str, str]:
        split = {name: cell.strip().splitlines() for name, cell in cells.items()}
        return {name: each[place] if len(each) == len(lines) > 1 else cells[name] for name, each in split.items()}

    for place, line in enumerate(lines):
        yield Record(
            record.number, at(record.cells, place) | {"entry": _BULLET.sub("", line)}, at(record.extras, place)
        )
