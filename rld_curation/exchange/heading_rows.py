"""Rows that are headings between the entries: a level, a section or a part of speech."""

import re
from dataclasses import dataclass, field

from rld_curation.entries.outline import number, split_heading
from rld_curation.language.tags import parse_pos
from rld_curation.language.typography import tidy
from rld_curation.tables.cells import HeadingCell, MergedCell

from .meanings import coded_level

LONGEST = 200
_MARKED = re.compile(r"#+ (.+)|(\S.*?) ?:")


def lone_cell(row: list[str]) -> str:
    cells = [cell for cell in row if cell.strip() and not isinstance(cell, MergedCell)]
    return cells[0] if len(cells) == 1 and len(cells[0]) <= LONGEST else ""


def is_heading(cell: str) -> bool:
    return bool(heading_of(cell))


def heading_of(cell: str, following: str = "") -> dict[str, str]:
    """The level, section or pos that a cell gives to the rows below it, if it is a heading."""
    if cell[:1].islower() and cell.isalpha() and not isinstance(cell, HeadingCell):  # Most rows of a list.
        return {}
    marked = _MARKED.fullmatch(text := tidy(cell))
    text = (marked[1] or marked[2]) if marked else text
    is_marked = bool(marked and text[0].isupper()) or isinstance(cell, HeadingCell) or cell.startswith("# ")
    if level := coded_level(text):
        return {"level": level}
    if parse_pos(text) and len(text) > 3 and (is_marked or (text[0].isupper() and _is_plural(text))):
        return {"pos": text}
    level, _dash, rest = text.partition(" ")
    if coded_level(level) and (inner := heading_of(rest.lstrip("-–—: "))):
        return {"level": coded_level(level), **inner}
    return {"section": text} if text and (is_marked or _is_numbered(text, following)) else {}


def _is_plural(text: str) -> bool:
    """A list that capitalises its words may well have "Nom" or "Article" among them."""
    return text.split()[0].lower().endswith("s") or text.isupper()


def _is_numbered(text: str, following: str) -> bool:
    """As "6.1 Le corps" and "Chapitre 6" are, and "1. client" and "14 Juillet" are not unless 1.1 or 14.1 follows."""
    code, title = split_heading(text)
    if not number(code) or title[:1].islower():
        return False
    holds_the_next = split_heading(following)[0].startswith(f"{code}.")
    return len(number(code)) > 1 or not text[0].isdigit() or holds_the_next


@dataclass
class Outline:
    """The headings in force at a row."""

    values: dict[str, str] = field(default_factory=dict)
    found: list[str] = field(default_factory=list)
    is_pos_outermost: bool = False

    def follow(self, cell: str, heading: dict[str, str]) -> None:
        self.found.append(tidy(cell))
        self.is_pos_outermost |= "pos" in heading and "section" not in self.values
        if "section" in heading and not self.is_pos_outermost:
            self.values.pop("pos", None)
        self.values |= heading
