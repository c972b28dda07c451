"""How people mark up a list by hand: bullets, numbers, underlines and capitals. Each is known by the rows around it."""

import re
from collections import Counter

from rld_curation.tables.cells import HeadingCell, NumberedRow

from .heading_rows import is_heading, lone_cell

BULLET = re.compile(r"^\s*(?:[-–*·] +|[•◦▪●] *)(?=\S)")
_ITEM_NUMBER = re.compile(r"\s*(\d{1,5})[.)] +(?=\S)")
_RULE = re.compile(r"\s*([-=_*~—–])(?: ?\1){2,}\s*")
_PART = re.compile(r"([^\W\d_]{4,}) \d{1,2}")
_LONGER_THAN_AN_ACRONYM = re.compile(r"[^\W\d_]{5}")


def without_marks(entries: list[str], *, is_outline: bool) -> list[str]:
    """A dash is a bullet under headings or before most entries, and a number is a mark beside the next or the last."""
    has_dashes = is_outline or sum(bool(BULLET.match(entry)) for entry in entries) > max(1, len(entries) / 2)
    numbered = {place: found for place, entry in enumerate(entries) if (found := _ITEM_NUMBER.match(entry))}
    numbers = {int(found[1]) for found in numbered.values()}

    def bare(place: int, entry: str) -> str:
        if (found := numbered.get(place)) and numbers & {int(found[1]) - 1, int(found[1]) + 1}:
            return entry[found.end() :]
        bullet = BULLET.match(entry)
        return entry[bullet.end() :] if bullet and (has_dashes or bullet[0].strip() not in "-–*") else entry

    return [bare(place, entry) for place, entry in enumerate(entries)]


def with_headings_marked(rows: list[NumberedRow]) -> list[NumberedRow]:
    """Without the rows that only draw a line, and with each heading that the next rows reveal as a HeadingCell."""
    cells = [lone_cell(row) for _number, row in rows]
    places = {place for place, cell in enumerate(cells[:-1]) if cell and not cell[0].islower()}
    opening = {place for place in places if _opens_a_list(rows[place + 1][1], rows[place][1].index(cells[place]))}
    headings = (
        {place for place in places if _is_underlined(rows, place)}
        | {place for place in opening if _is_numbered_title(cells[place])}
        | _parts(cells, opening)
        | _in_capitals(cells, opening)
    )
    return [
        (number, [HeadingCell(each) if each is cell else each for each in row] if place in headings else row)
        for place, ((number, row), cell) in enumerate(zip(rows, cells, strict=True))
        if not _RULE.fullmatch(cell)
    ]


def _opens_a_list(row: list[str], column: int) -> bool:
    """Whether this row is an item in small letters, or a heading, so that the one above stands out."""
    if cell := lone_cell(row):
        return cell.strip()[0].islower() or bool(BULLET.match(cell)) or (cell.istitle() and is_heading(cell))
    return any(each[:1].islower() for each in row[column:])


def _is_underlined(rows: list[NumberedRow], place: int) -> bool:
    """A line between two lists of words underlines nothing: a heading starts the list, or follows a gap or a line."""
    (number, row), (next_number, below) = rows[place : place + 2]
    if next_number != number + 1 or not _RULE.fullmatch(lone_cell(below)) or not lone_cell(row)[0].isalnum():
        return False
    is_apart = not place or rows[place - 1][0] < number - 1 or bool(_RULE.fullmatch(lone_cell(rows[place - 1][1])))
    return is_apart or len(lone_cell(below).strip()) == len(lone_cell(row).strip())


def _is_numbered_title(cell: str) -> bool:
    found = _ITEM_NUMBER.match(cell)
    return bool(found and cell[found.end()].isupper())


def _parts(cells: list[str], places: set[int]) -> set[int]:
    """A word with a number, such as "Unité 1", is a heading if the word comes again with another."""
    words = {place: found[1] for place in places if (found := _PART.fullmatch(cells[place].strip()))}
    counts = Counter({cells[place]: word for place, word in words.items()}.values())
    return {place for place, word in words.items() if counts[word] > 1}


def _in_capitals(cells: list[str], places: set[int]) -> set[int]:
    """One word in capitals may be an acronym, unless there are several and the list opens with one."""
    found = {place for place in places if cells[place].isupper() and _LONGER_THAN_AN_ACRONYM.search(cells[place])}
    if len(found) > 1 and all(map(is_heading, cells[: min(found)])):
        return found
    return {place for place in found if " " in cells[place].strip()}
