"""From the rows of a sheet, as people lay them out, to one record for each line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from rld_curation.language.tags import parse_pos
from rld_curation.language.typography import fold
from rld_curation.tables.cells import MergedCell, NumberedRow

from .heading_rows import heading_of, lone_cell, only_cell, split_label, title_of
from .list_marks import BULLET, with_headings_marked, without_marks
from .meanings import NO, YES, Meanings
from .nesting import Outline
from .titles import coded_level
from .totals import total_rows

# After a separator, or before a remark in brackets, the line goes on.
_LINE_BREAK = re.compile(r"(?<![,/~\s])[ \t]*[\r\n](?!\s*[(\[][^()\r\n]*[)\]][ \t]*(?:[\r\n]|$))\s*")
_VARIATION_SELECTORS = "\ufe0e\ufe0f"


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
    no_section: str
    """Where the rows go once a section has ended."""
    totals: list[int] = field(default_factory=list)

    def records(self, rows: list[NumberedRow]) -> list[Record]:
        self.totals = total_rows(rows, self.meanings)
        totals, is_export = set(self.totals), "id" in self.meanings.columns
        rows = [(number, row) for number, row in rows if number not in totals]
        if self.outline and not is_export:
            rows = with_headings_marked(rows)
        records = list(self._records(rows))
        return records if is_export else self._unmarked(records)

    def follow_titles(self, rows: list[NumberedRow]) -> list[NumberedRow]:
        """Apply what the rows above the header say, and return those that say nothing."""
        unread = []
        for number, row in rows:
            heading = title_of(cell := lone_cell(row))
            if "level" in self.meanings.columns and not coded_level(cell):  # Its blanks take the level above them.
                heading.pop("level", None)
            if self.outline and heading:
                self.outline.follow(cell, heading)
            else:
                unread.append((number, row))
        return unread

    def _records(self, rows: list[NumberedRow]) -> Iterator[Record]:
        for place, (number, written) in enumerate(rows):
            row = self._without_label(written)
            following = rows[place + 1][1] if place + 1 < len(rows) else []
            if self._takes_heading(row, following) or all(isinstance(cell, MergedCell) or not cell for cell in row):
                continue
            for record in self._spread(self._record(number, row), row):
                yield from _each_line(record)

    def _unmarked(self, records: list[Record]) -> list[Record]:
        entries = [record.cells.get("entry", "") for record in records]
        bare = without_marks(entries, is_outline=bool(self.outline and self.outline.values))
        return [
            record if text is entry else record._replace(cells=record.cells | {"entry": text})
            for record, entry, text in zip(records, entries, bare, strict=True)
        ]

    def _without_label(self, row: list[str]) -> list[str]:
        """The label of "Noms : tête, bras" is a heading, and the rest is the row."""
        if self.outline is None or ":" not in (cell := only_cell(row)):
            return row
        label, words = split_label(cell)
        if not label or row.index(cell) != self.meanings.columns.get("entry"):
            return row
        self.outline.follow(label, heading_of(label))
        return [words if each is cell else each for each in row]

    def _takes_heading(self, row: list[str], following: list[str]) -> bool:
        if self.outline is None or not (cell := lone_cell(row) or self._repeated(row)):
            return False
        heading, columns = heading_of(cell, lone_cell(following)), self.meanings.columns
        # In its own column it is an ordinary value, which the rows below take as they always do.
        if not heading or any(columns.get(name) == row.index(cell) for name in (*heading, "chapter", "section_title")):
            return False
        self.outline.follow(cell, heading)
        return True

    def _repeated(self, row: list[str]) -> str:
        """A heading may be written again in each column of words."""
        cells = set(filter(None, row)) if "entry" not in self.meanings.columns else set()
        return cells.pop() if len(cells) == 1 else ""

    def _record(self, number: int, row: list[str]) -> Record:
        def picked(places: dict[str, int]) -> dict[str, str]:
            return {name: row[place] if place < len(row) else "" for name, place in places.items()}

        cells = picked(self.meanings.columns)
        if self.outline:
            self.outline.unused.clear()
            for name, value in self.outline.values.items():
                if not cells.get(name, "").strip():
                    cells[name] = value
            if cells.get("section") == "" and not self.meanings.columns.keys() & {"section", "section_title"}:
                cells["section"] = self.no_section
        return Record(number, cells, picked(self.meanings.extras))

    def _spread(self, record: Record, row: list[str]) -> list[Record]:
        """A record for each filled column that is headed by a level or a part of speech."""
        has_ticks, spread = "entry" in self.meanings.columns, []
        for place, across in self.meanings.across.items():
            cell = row[place] if place < len(row) and not isinstance(row[place], MergedCell) else ""
            if not cell.strip(" -–—") or (has_ticks and fold(cell) in NO):
                continue
            given = {name: value for name, value in across._asdict().items() if value}
            if not has_ticks:
                given["entry"] = cell
            elif fold(cell).rstrip(_VARIATION_SELECTORS) not in YES:  # It then shows as a value that is not understood.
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


def _each_line(record: Record) -> Iterator[Record]:
    """A record for each line of the entry's cell. A cell with as many lines goes with it, line by line."""
    entry = record.cells.get("entry", "")
    lines = _LINE_BREAK.split(entry.strip()) if "\n" in entry or "\r" in entry else [entry]
    if len(lines) == 1:
        yield record
        return

    tags = record.cells.get("pos", "").strip().splitlines()
    if len(tags) != len(lines) > 1 and len(set(map(parse_pos, tags)) - {""}) > 1:
        # It then shows as a value that is not understood.
        unmatched = _("%(tags)s for %(count)d lines") % {"tags": ", ".join(tags), "count": len(lines)}
        record = record._replace(cells=record.cells | {"pos": unmatched})

    def at(cells: dict[str, str], place: int) -> dict[str, str]:
        split = {name: cell.strip().splitlines() for name, cell in cells.items()}
        return {name: each[place] if len(each) == len(lines) > 1 else cells[name] for name, each in split.items()}

    for place, line in enumerate(lines):
        yield Record(record.number, at(record.cells, place) | {"entry": BULLET.sub("", line)}, at(record.extras, place))
