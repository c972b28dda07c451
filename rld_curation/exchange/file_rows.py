"""From a file to clean rows, and to a named cause for each row that is wrong. Nothing here touches the database."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import tablib
from django.utils.translation import gettext as _

from rld_curation.jobs.running import Progress, unwatched
from rld_curation.language.columns import read_word
from rld_curation.language.profiles import profile_of
from rld_curation.language.typography import tidy
from rld_curation.refusal import Refusal
from rld_curation.tables.cells import NumberCell, Sheet
from rld_curation.tables.formulas import unescape
from rld_curation.tables.sheets import read_sheets

from .identity import parse_id
from .layout import Layout, Understanding, understand
from .options import Options
from .problems import Problem
from .rows import FileRow, RowResource
from .section_numbers import with_a_lost_zero


@dataclass
class FileRows:
    understood: Understanding
    options: Options
    rows: list[FileRow] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    mapped: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    """How many cells had each field's value read as another."""


def read_rows(sheets: Sequence[Sheet], options: Options, progress: Progress = unwatched) -> FileRows:
    reading = FileRows(understand(sheets, options), options)
    for layout in reading.understood.layouts:
        if not layout.meanings.has_entries:
            reading.problems.append(Problem(layout.sheet, 0, "", _no_entries(layout).translate(_)))
        elif layout.has_lines and "level" not in layout.columns and "level" not in layout.defaults:
            message = _("No column is known to hold the level. Choose one, or give a level for the whole file.")
            reading.problems.append(Problem(layout.sheet, 0, "", message))
        else:
            _read_sheet(layout, reading, progress)
    if not reading.rows and not reading.problems:
        reading.problems.append(Problem("", 0, "", _("The file has no entries.")))
    return reading


class ListedWord(NamedTuple):
    row: int
    """Counted from the first row below the header, and on through the sheets."""
    entry: str
    pos: str


def read_words(data: bytes, language: str) -> list[ListedWord]:
    """The text and POS of each line, whatever else the file holds."""
    words, before = [], 0
    for _sheet, tables in groupby(understand(read_sheets(data), Options()).layouts, attrgetter("sheet")):
        layouts = list(tables)
        numbers = sorted({number for layout in layouts for number, _row in layout.parts.below})
        ranks = {number: rank for rank, number in enumerate(numbers, before + 1)}
        for layout in layouts:
            if not layout.meanings.has_entries:
                raise _no_entries(layout)
            for record in layout.records:
                entry = mend_truth(unescape(tidy(record.cells.get("entry", ""))), language)
                pos = tidy(record.cells.get("pos", "")) or layout.defaults.get("pos", "")
                words.append(ListedWord(ranks[record.number], entry, pos))
        before += len(ranks)
    return words


def mend_truth(text: str, language: str) -> str:
    """The word that a spreadsheet took for a truth value, or any other text as it is."""
    return read_word(text, profile_of(language)) if text.isupper() else text


def _no_entries(layout: Layout) -> Refusal:
    names = ", ".join(layout.headers[:20])
    return Refusal("No column is known to hold the entries. The headers are: %(names)s.", names=names)


def _read_sheet(layout: Layout, reading: FileRows, progress: Progress) -> None:
    resource = RowResource(layout, reading.options, progress)
    cells = ([record.cells.get(name, "") for name in layout.columns] for record in layout.records)
    for failed in resource.import_data(tablib.Dataset(*cells, headers=layout.columns)).error_rows:
        raise failed.errors[0].error
    doubtful = _doubtful(layout, resource.rows)
    reading.rows += [row for row in resource.rows if row not in doubtful]
    reading.problems += sorted(
        {*resource.problems, *doubtful.values(), *_overflowing(layout), *_above_the_header(layout)}
    )
    reading.mapped += resource.mapped
    notes = reading.understood.notes
    if resource.filled_down:
        note = _("Rows whose level or section is blank take it from the row above: %(count)d.")
        notes.append(note % {"count": resource.filled_down})
    if numbers := [row.entry for row in resource.rows if isinstance(row.record.cells["entry"], NumberCell)]:
        note = _("These entries are stored as numbers, and lose any sign or unit that their cells show: %(names)s.")
        notes.append(note % {"names": ", ".join(numbers[:20])})


def _overflowing(layout: Layout) -> list[Problem]:
    cause = _("This row has more cells than the header. Put quotes around text that holds the separator.")
    rows = layout.parts.below if layout.is_delimited else ()
    return [
        Problem(layout.sheet, number, "", cause) for number, row in rows if "".join(row[len(layout.headers) :]).strip()
    ]


def _above_the_header(layout: Layout) -> list[Problem]:
    cause = _("This row is above the header, and would not be read. Move it below, or give it a header.")
    return [Problem(layout.sheet, number, "", cause) for number in layout.words_above]


def _doubtful(layout: Layout, rows: list[FileRow]) -> dict[FileRow, Problem]:
    """Rows that are clean on their own, but not among the others."""
    overflowing = {problem.row: problem for problem in _overflowing(layout)}
    found = {row: overflowing[row.record.number] for row in rows if row.record.number in overflowing}
    cause = _(
        "Section %(code)s is stored as a number and may be %(code)s0. Format the column as text and type it again."
    )
    for row in with_a_lost_zero(row for row in rows if row.may_be_a_number and not parse_id(row.id)[0]):
        found[row] = row.problem(cause % {"code": row.section}, "section", row.section)
    return found
