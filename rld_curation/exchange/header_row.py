"""Finding a sheet's header, or that it is a plain list."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import accumulate, zip_longest
from typing import NamedTuple

from rld_curation.language.tags import parse_pos
from rld_curation.language.typography import fold
from rld_curation.tables.cells import NumberedRow, Sheet
from rld_curation.tables.sheets import HEADER_WITHIN, NO_SEPARATOR, text_sheet

from . import meanings
from .headers import recognise
from .heading_rows import is_heading
from .meanings import Across, coded_level

_TYPED: dict[str, Callable[[str], str]] = {"level": coded_level, "pos": parse_pos}


class Parts(NamedTuple):
    above: list[NumberedRow]
    header: NumberedRow | None
    below: list[NumberedRow]


def parts_of(sheet: Sheet, *, no_header: bool) -> Parts:
    rows, index = _header(sheet, no_header)
    if index is None:
        return Parts([], None, rows)
    number, header = rows[index]
    below = [each for each in rows[index + 1 :] if len(header) < 2 or each[1] != header]
    if below and (joined := _two_tiers(header, below[0][1])):
        return Parts(rows[:index], (number, joined), below[1:])
    if index and (joined := _two_tiers(rows[index - 1][1], header)):
        return Parts(rows[: index - 1], (number, joined), below)
    return Parts(rows[:index], rows[index], below)


def has_header(sheet: Sheet) -> bool:
    """Whether its first row names a column of entries and another."""
    found = meanings.of_header(sheet.rows[0][1])
    return "entry" in found.columns and len(found.columns) > 1


def _two_tiers(upper: list[str], lower: list[str]) -> list[str]:
    """One header from a row of levels over a row of parts of speech, if that is what these are."""
    if sum(map(bool, map(coded_level, upper))) < 2 or sum(bool(Across.named(cell).pos) for cell in lower) < 2:
        return []
    upper, lower = (list(row) for row in zip(*zip_longest(upper, lower, fillvalue=""), strict=True))
    named = [coded_level(cell) for cell in upper]
    levels: Iterable[str] = accumulate(named, lambda left, level: level or left)
    cells = zip(levels, upper, lower, strict=True)
    return [f"{level} {below}" if Across.named(below).pos else below or above for level, above, below in cells]


def _score(row: list[str]) -> int:
    found = meanings.of_header(row)
    return (len(found.columns) + len(found.across)) * found.has_entries


def _header(sheet: Sheet, no_header: bool) -> tuple[list[NumberedRow], int | None]:
    """The sheet's rows, and which of them is the header if one is."""
    rows = sheet.rows
    scores = [0 if _is_data(row) else _score(row) for _number, row in rows[:HEADER_WITHIN]]
    best = scores.index(max(scores))
    if (best or max(scores) < 2) and (items := _plain_list(sheet)):
        return items, None if no_header else _list_header(items)
    if no_header:
        return rows, None
    if max(scores) > 1:
        return rows, best
    widths = [sum(map(bool, map(str.strip, row))) for _number, row in rows[:HEADER_WITHIN]]
    first_wide = next((index for index, width in enumerate(widths) if width > 1), 0)
    if not max(scores) and _has_typed_cell(rows[first_wide][1], rows):
        return rows, None
    return rows, min(best, first_wide) if max(scores) else first_wide


def _is_data(row: list[str]) -> bool:
    """A level beside a part of speech describes a word. A header has several of one, or names its other columns."""
    found = [each for each in map(Across.named, row) if any(each)]
    return len(found) == 2 and not any(map(all, found)) and sum(bool(each.level) for each in found) == 1


def _has_typed_cell(row: list[str], rows: list[NumberedRow]) -> bool:
    """Whether this row has a level or a part of speech in a column of them, as no header does."""
    columns = meanings.of_cells(rows).columns
    return any(columns.get(name, len(row)) < len(row) and test(row[columns[name]]) for name, test in _TYPED.items())


def _list_header(items: list[NumberedRow]) -> int | None:
    """Words such as "mot" and "entrée" are a header only at the top of a list, or under a title and a gap."""
    names = [fold(cell) for _number, (cell,) in items[:HEADER_WITHIN]]
    has_title = len(items) > 1 and items[1][0] > items[0][0] + 1
    places = [names.index("entry")] if "entry" in names else [1, 0] if has_title else [0]
    return next((place for place in places if "entry" in recognise([names[place]])), None)


def _plain_list(sheet: Sheet) -> list[NumberedRow]:
    """The sheet as one entry a row, if that is what it is. Commas within a line do not make it a table."""
    filled = {index for _number, row in sheet.rows for index, cell in enumerate(row) if cell.strip()}
    if len(filled) == 1:
        (column,) = filled
        return [(number, [row[column]]) for number, row in sheet.rows]
    if sheet.text is None:
        return []
    if _is_table([row for _number, row in sheet.rows]):
        return []
    return [(number, [row[0].strip()]) for number, row in text_sheet(sheet.text, NO_SEPARATOR).rows]


def _is_table(rows: list[list[str]]) -> bool:
    """Whether a text file's separators part columns. In a list, they are irregular or followed by a space."""
    rows = [row for row in rows if len(row) > 1 or not is_heading(row[0])] or rows
    width, count = Counter(map(len, rows)).most_common(1)[0]
    is_regular = width > 1 and count > len(rows) / 2
    is_tight = not all(cell.startswith(" ") for row in rows[:200] for cell in row[1:])
    header = next((row for row in rows[:HEADER_WITHIN] if len(row) > 1 and _score(row)), None)
    if header is None:
        return is_regular and is_tight
    return is_regular or is_tight or len(header) == len(rows[-1])
