"""The tables of one sheet: one under another, or side by side."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from rld_curation.language.typography import fold
from rld_curation.tables.cells import HeadingCell, NumberedRow, Sheet, pick_cells

from . import meanings
from .header_row import Parts, find_header, parts_at, score, stands_out
from .headers import is_extra, recognise
from .heading_rows import is_heading, lone_cell
from .titles import across_of, coded_level, names_entries, names_phrases


def bands_of(sheet: Sheet, *, no_header: bool) -> Iterator[list[Parts]]:
    """From top to bottom, the tables that stand side by side."""
    rows, index = find_header(replace(sheet, rows=_with_labels_joined(sheet.rows)), no_header)
    if index is None:
        yield [Parts([], None, table) for table in _unnamed_side_by_side(rows)]
        return
    top = index if sheet.is_passage or _holds_a_list(rows[:index]) else 0
    if top:
        yield from bands_of(replace(sheet, rows=rows[:top], text=None), no_header=sheet.is_passage)
    for header, end in pairwise([*_headers(rows, index), len(rows)]):
        yield _side_by_side(rows[top:end], header - top)
        top = end


def _holds_a_list(rows: list[NumberedRow]) -> bool:
    """Whether what is above a header is words under their own heading, and not only titles."""
    cells = [lone_cell(row) for _number, row in rows]
    return any(word[:1].islower() and (is_heading(cell) or names_entries(cell)) for cell, word in pairwise(cells))


def _with_labels_joined(rows: list[NumberedRow]) -> list[NumberedRow]:
    """A level in the cell beside its label is a heading, unless the column is one of levels."""
    labels = {number: place for number, row in rows if (place := _labelled_level(row))}
    others = (row for number, row in rows if number not in labels)
    if not labels or any(_is_of_levels(cell) for row in others for cell in pick_cells(row, set(labels.values()))):
        return rows
    return [
        (number, [*row[: labels[number] - 1], HeadingCell(" ".join(row).strip())] if number in labels else row)
        for number, row in rows
    ]


def _labelled_level(row: list[str]) -> int:
    """Where the level is in a row of "Niveau" and "A1", and 0 in any other."""
    if len(row) - row.count("") != 2:
        return 0
    label, value = filter(None, row)
    is_label = label[0].isupper() and coded_level(value) and "level" in recognise([label])
    return row.index(value) if is_label else 0


def _is_of_levels(cell: str) -> bool:
    return bool(coded_level(cell)) or "level" in recognise([cell])


def _headers(rows: list[NumberedRow], index: int) -> Iterator[int]:
    """The first header, and each other one below it. One that is only repeated starts no table."""
    yield index
    names = {cell.lower() for cell in rows[index][1] if cell}
    for place in range(index + 2, len(rows) - 1):
        row = rows[place][1]
        if len(row) - row.count("") < 2 or place == index + 1 or row in (rows[index][1], rows[index + 1][1]):
            continue
        if _is_header(rows, place, shared=len(names.intersection(map(str.lower, row)))):
            index, names = place, {cell.lower() for cell in row if cell}
            yield index


def _is_header(rows: list[NumberedRow], place: int, shared: int) -> bool:
    """Words such as "mot" and "verbe" may fill a row, which needs more than its names to be a header."""
    (last_number, above), (number, row), (_next_number, below) = rows[place - 1 : place + 2]
    cells = list(filter(str.strip, row))
    is_all_names = all(map(_is_name, cells))
    if not (is_all_names or shared) or score(row) < 2:
        return False
    has_entries = any(map(names_entries, cells))
    is_apart = number > last_number + 1 or is_heading(lone_cell(above))
    if shared and (is_all_names or has_entries) and (is_apart or shared > 1):
        return True
    return is_all_names and (all(map(coded_level, cells)) or (stands_out(row, below) and (is_apart or has_entries)))


def _is_name(cell: str) -> bool:
    return bool(any(across_of(cell)) or recognise([cell]) or is_extra(cell) or names_phrases(cell))


def _side_by_side(rows: list[NumberedRow], index: int) -> list[Parts]:
    """The header that repeats may be under a row of levels, each of which is then its table's title."""
    for place in (index, index + 1) if meanings.of_header(rows[index][1]).across else (index,):
        if place < len(rows) and (spans := _spans(rows[place][1], max(len(row) for _number, row in rows))):
            return [parts_at(*_within(rows, place, span, spans[0])) for span in spans]
    return [parts_at(rows, index)]


def _unnamed_side_by_side(rows: list[NumberedRow]) -> list[list[NumberedRow]]:
    """With no header, each column of levels that has its own words is another table's."""
    columns = list(meanings.cells_by_column(rows).items())
    levels = [rank for rank, (_place, cells) in enumerate(columns) if all(map(coded_level, cells))]
    if len(levels) < 2 or any(right - left <= max(1, levels[0]) for left, right in pairwise(levels)):
        return [rows]
    starts = [columns[rank - levels[0]][0] for rank in levels]
    spans = [range(start, end) for start, end in pairwise([*starts, max(len(row) for _number, row in rows)])]
    return [_within(rows, 0, span, spans[0])[0] for span in spans]


def _spans(header: list[str], width: int) -> list[range]:
    """The columns of each table, where a header starts again. Those before the first belong to all."""
    kinds = ["across" if any(across_of(cell)) else fold(cell) for cell in header]
    repeated = next((kind for kind in kinds if kind and kinds.count(kind) > 1), None)
    starts = [place for place, kind in enumerate(kinds) if kind == repeated]
    if not starts or any(map(names_entries, header[: starts[0]])):
        return []
    spans = [range(start, end) for start, end in pairwise([*starts, width])]
    tables = [list(filter(str.strip, pick_cells(header, span))) for span in spans]
    are_lists = all(len(names) == 1 and names_entries(names[0]) for names in tables)
    are_tables = all(len(names) > 1 and meanings.of_header(names).has_entries for names in tables)
    return spans if are_lists or are_tables else []


def _within(rows: list[NumberedRow], index: int, span: range, first: range) -> tuple[list[NumberedRow], int]:
    """One table's rows, and which is its header. The others' cells are blanked, so that columns keep their letters."""
    kept = []
    for place, (number, row) in enumerate(rows):
        cell = lone_cell(row)
        is_for_all = cell and row.index(cell) <= first.start and (place < index or is_heading(cell))
        cells = [each if column < first.start or column in span else "" for column, each in enumerate(row)]
        if is_for_all or any(map(str.strip, cells)):
            kept.append((number, row if is_for_all else cells))
    return kept, sum(number < rows[index][0] for number, _row in kept)
