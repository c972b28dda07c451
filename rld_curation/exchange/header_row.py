"""Finding a sheet's header, or that it is a plain list."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import accumulate, pairwise, zip_longest
from typing import NamedTuple

from rld_curation.language.tags import parse_pos
from rld_curation.language.typography import fold
from rld_curation.tables.cells import MergedCell, NumberedRow, Sheet
from rld_curation.tables.sheets import HEADER_WITHIN, NO_SEPARATOR, text_sheet

from . import meanings
from .headers import recognise
from .heading_rows import is_heading, lone_cell
from .titles import across_of, coded_level, is_plural, names_entries, names_phrases

_TYPED: dict[str, Callable[[str], str]] = {"level": coded_level, "pos": parse_pos}


class Parts(NamedTuple):
    above: list[NumberedRow]
    header: NumberedRow | None
    below: list[NumberedRow]


def parts_at(rows: list[NumberedRow], index: int) -> Parts:
    """The table whose header is this row, alone or with the row below or above."""
    for top in (index, index - 1):
        tiers = [row for _number, row in rows[top : top + 2]] if top >= 0 else []
        if len(tiers) == 2 and (joined := _two_tiers(*tiers)):
            return Parts(rows[:top], (rows[index][0], joined), [each for each in rows[top:] if each[1] not in tiers])
    header = rows[index][1]
    below = [each for above, each in pairwise(rows[index:]) if each[1] != header or _is_a_word(header, above[1])]
    return Parts(rows[:index], rows[index], below)


def _is_a_word(header: list[str], above: list[str]) -> bool:
    """In a list, "mot" comes again as a word, and "Mot" under a heading as the header."""
    return len(header) < 2 and not (header[0][0].isupper() and is_heading(lone_cell(above)))


def has_header(sheet: Sheet) -> bool:
    """Whether its first row names a column of entries and another."""
    found = meanings.of_header(sheet.rows[0][1])
    return "entry" in found.columns and len(found.columns) > 1


def stands_out(row: list[str], below: list[str]) -> bool:
    """Whether its cells have capitals, over words that have none."""
    pairs = [(cell, under) for cell, under in zip_longest(row, below, fillvalue="") if cell.strip()]
    return all(cell.strip()[0].isupper() for cell, _under in pairs) and any(
        under[:1].islower() for _cell, under in pairs
    )


def _two_tiers(upper: list[str], lower: list[str]) -> list[str]:
    """One header from a row of levels and a row of parts of speech or of names, if that is what these are."""
    upper, lower = (list(row) for row in zip(*zip_longest(upper, lower, fillvalue=""), strict=True))
    if len(_levels(lower)) > 1:
        if len(_tags(upper)) > 1:
            return _crossed(upper, lower)
        under = [below for above, below in zip(upper, lower, strict=True) if names_entries(above)]
        if under and (not under[0] or isinstance(under[0], MergedCell)):
            return [below or above for above, below in zip(upper, lower, strict=True)]
    levels, tags = _levels(upper), _tags(lower)
    # Under one level each, "nom" and "verbe" are the first words.
    is_tier = len(tags) > len(set(levels)) or all(map(is_plural, tags))
    return _crossed(upper, lower) if len(levels) > 1 and len(set(tags)) > 1 and is_tier else []


def _levels(row: list[str]) -> list[str]:
    return [cell for cell in row if across_of(cell).level and not across_of(cell).pos]


def _tags(row: list[str]) -> list[str]:
    return [cell for cell in row if (across_of(cell).pos and not across_of(cell).level) or names_phrases(cell)]


def _crossed(upper: list[str], lower: list[str]) -> list[str]:
    """Each upper cell spans the blank ones to its right."""
    spanning: Iterable[str] = accumulate(upper, lambda left, cell: cell or left)
    return [
        f"{over} {below}"
        if _levels([over, below]) and below and recognise([below]).keys() <= {"entry"}
        else below or above
        for over, above, below in zip(spanning, upper, lower, strict=True)
    ]


def score(row: list[str]) -> int:
    """How many columns it names, as a header."""
    found = meanings.of_header(row)
    return (len(found.columns) + len(found.across)) * (found.has_entries and not _is_data(row))


def find_header(sheet: Sheet, no_header: bool) -> tuple[list[NumberedRow], int | None]:
    """The sheet's rows, and which of them is its first header if one is."""
    rows, typed = sheet.rows, meanings.of_cells(sheet.rows).columns
    full = {name: place for name, place in typed.items() if _is_full(rows, place)}
    scores = [0 if _has_typed_cell(row, full) else score(row) for _number, row in rows[:HEADER_WITHIN]]
    best = scores.index(max(scores))
    if (best or max(scores) < 2) and (items := _plain_list(sheet)):
        return items, None if no_header else _list_header(items, sheet.is_passage)
    if no_header:
        return rows, None
    if max(scores) > 1:
        return rows, next((index for index in range(best) if scores[index] > 1 and _is_sure(rows[index][1])), best)
    widths = [sum(map(bool, map(str.strip, row))) for _number, row in rows[:HEADER_WITHIN]]
    first_wide = next((index for index, width in enumerate(widths) if width > 1), 0)
    index = min(best, first_wide) if max(scores) else first_wide
    if (index or not scores[0]) and _has_typed_cell(rows[first_wide][1], typed) and not _is_named(rows, index):
        return rows, None
    is_words = sheet.is_passage and not (stands_out(*_with_next(rows, index)) and (scores[index] or not index))
    return rows, None if is_words else index


def _is_full(rows: list[NumberedRow], place: int) -> bool:
    """An empty column under "B1" is no column of levels."""
    wide = [row for _number, row in rows[:HEADER_WITHIN] if sum(map(bool, row)) > 1]
    return sum(place < len(row) and bool(row[place].strip()) for row in wide) > (len(wide) + 1) / 2


def _with_next(rows: list[NumberedRow], index: int) -> tuple[list[str], list[str]]:
    return rows[index][1], rows[index + 1][1] if index + 1 < len(rows) else []


def _is_named(rows: list[NumberedRow], index: int) -> bool:
    """Whether a row is the one name "Mot", over a table whose other columns have none."""
    row, below = _with_next(rows, index)
    return names_entries(lone_cell(row)) and stands_out(row, below)


def _is_sure(row: list[str]) -> bool:
    """A title may have two cells such as "Titre" and "Vocabulaire". It does not name levels or parts of speech."""
    found = meanings.of_header(row)
    return bool(found.across or found.columns.keys() & {"level", "pos", "context"})


def _is_data(row: list[str]) -> bool:
    """One level, beside a part of speech or a word such as "livre", describes a word."""
    found = [each for each in map(across_of, row) if any(each)]
    if any(map(all, found)) or sum(bool(each.level) for each in found) != 1:
        return False
    return len(found) == 2 or (any(map(coded_level, row)) and bool(recognise(row).keys() & {"level", "entry"}))


def _has_typed_cell(row: list[str], columns: dict[str, int]) -> bool:
    """Whether this row has a level or a part of speech in a column of them, as no header does."""
    return any(columns.get(name, len(row)) < len(row) and test(row[columns[name]]) for name, test in _TYPED.items())


def _list_header(items: list[NumberedRow], is_passage: bool) -> int | None:
    """Words such as "mot" and "entrée" are a header at the top of a file, under a title and a gap, or by a capital."""
    cells = [cell for _number, (cell,) in items[:HEADER_WITHIN]]
    names = list(map(fold, cells))
    has_title = len(items) > 1 and items[1][0] > items[0][0] + 1
    places = [] if is_passage else [names.index("entry")] if "entry" in names else [1, 0] if has_title else [0]
    first = next((place for place, cell in enumerate(cells) if not is_heading(cell)), None)
    if first is not None and _is_named(items, first):
        places.append(first)
    return next((place for place in places if names_entries(names[place])), None)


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
    header = next((row for row in rows[:HEADER_WITHIN] if len(row) > 1 and score(row)), None)
    if header is None:
        return is_regular and is_tight
    return is_regular or is_tight or len(header) == len(rows[-1])
