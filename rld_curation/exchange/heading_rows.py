"""Rows that are headings between the entries: a level, a section or a part of speech."""

import re

from rld_curation.entries.outline import number, split_heading
from rld_curation.language.tags import parse_pos
from rld_curation.language.typography import tidy
from rld_curation.tables.cells import HeadingCell, MergedCell

from .titles import (
    LEVEL_CODE,
    announces_level,
    coded_level,
    is_plural,
    names_entries,
    names_phrases,
    split_level,
    without_remarks,
)

LONGEST = 200
_MARKED = re.compile(r"#+ (.+)|(\S.*?) ?:")
_PART = r"[^\W\d_]+ (?:\d{1,3}|[IVX]{1,5})"
_ORDERED = re.compile(rf"(?:[IVX]{{1,5}}(?:[.)]| [-–—])|{_PART}(?: ?:| [-–—])) (?P<title>.+)")
_SEPARATOR = re.compile(r"[:–—(]| - ")


def lone_cell(row: list[str]) -> str:
    cell = only_cell(row)
    return cell if len(cell) <= LONGEST else ""


def only_cell(row: list[str]) -> str:
    cells = [cell for cell in row if cell.strip() and not isinstance(cell, MergedCell)]
    return cells[0] if len(cells) == 1 else ""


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
    if _is_pos(text, is_marked):
        return {"pos": text}
    is_section = bool(text) and (is_marked or _is_numbered(text, following))
    if LEVEL_CODE.search(text) and (is_section or _is_level_title(text)):
        return _with_level(text)
    return {"section": text} if is_section else {}


def title_of(cell: str) -> dict[str, str]:
    """Above a header, any one level applies, and what is plainly a heading. The rest is a title."""
    cell = f"{cell}".rstrip(": ")
    if not (level := split_level(cell)[0]):
        return heading_of(cell)
    return {} if "/" in level else {"level": level} | heading_of(split_level(cell)[1])


def split_label(cell: str) -> tuple[str, str]:
    """The label and the words of "Noms : tête, bras" or "A1 : tête". Any other cell has no label."""
    label, _colon, words = (part.strip() for part in cell.partition(":"))
    if not words or isinstance(cell, HeadingCell) or not (coded_level(label) or _is_pos(label, is_marked=False)):
        return "", cell
    is_title = " " in label and words[0].isupper() and "," not in words
    return ("", cell) if is_title or coded_level(cell) or is_heading(words) else (label, words)


def _is_pos(text: str, is_marked: bool) -> bool:
    is_set_apart = len(text) > 3 and (is_marked or (text[0].isupper() and is_plural(text)))
    return is_set_apart and bool(parse_pos(text) or names_phrases(text))


def _is_level_title(text: str) -> bool:
    return text[0].isupper() and text[-1] not in ".!?" and announces_level(text)


def _with_level(text: str) -> dict[str, str]:
    """The rest is a section in "Niveau A2 – La ville", and not in "Vocabulaire B1" or "Partie 4 : niveau B2"."""
    level, rest = split_level(text)
    rest = rest if parse_pos(rest) else without_remarks(rest)
    if _is_pos(rest.strip("()"), is_marked=True):
        return {"level": level, "pos": rest.strip("()")}
    is_named = rest[:1].isupper() and _SEPARATOR.search(text) and not (names_entries(rest) or re.fullmatch(_PART, rest))
    return {"level": level} | ({"section": rest} if is_named or _is_numbered(rest, "") else {})


def _is_numbered(text: str, following: str) -> bool:
    """As "6.1 Le corps", "II. La ville" and "Unité 1 : Saluer" are. "14 Juillet" is not, unless 14.1 follows."""
    if (ordered := _ORDERED.fullmatch(text)) and text[0].isupper() and ordered["title"][0].isupper():
        return True
    code, title = split_heading(text)
    if not number(code) or title[:1].islower():
        return False
    holds_the_next = split_heading(following)[0].startswith(f"{code}.")
    return len(number(code)) > 1 or not text[0].isdigit() or holds_the_next
