"""Sheets of text cells. A cell's class says how it was stored, where that matters."""

from collections.abc import Iterable
from dataclasses import dataclass

NumberedRow = tuple[int, list[str]]


class DateCell(str):
    """A cell stored as a date or a time, which is seldom what its author typed."""


class BooleanCell(str):
    """A cell stored as TRUE or FALSE, which was a word before the spreadsheet read it."""


class NumberCell(str):
    """A cell stored as a number, in which 4.10 cannot be told from 4.1."""


class MergedCell(str):
    """A copy of the cell above, with which it is merged."""


class HeadingCell(str):
    """A cell that spans several columns, or a paragraph in a heading's style."""


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: list[NumberedRow]
    """The rows that hold something, each with its number in the file."""
    text: str | None = None
    """The whole of a text file, for a caller that finds it to be a plain list."""
    is_hidden: bool = False
    is_passage: bool = False
    """It is one part of a document, and the headings before it still apply."""


def pick_cells(row: list[str], places: Iterable[int]) -> list[str]:
    """The cells at these places, empty where the row is too short or the place is -1."""
    return [row[place] if 0 <= place < len(row) else "" for place in places]
