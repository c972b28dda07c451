"""Rows and tables that count the words instead of listing them."""

import re

from rld_curation.language.levels import LEVELS
from rld_curation.language.profiles import cell_words
from rld_curation.language.typography import fold
from rld_curation.tables.cells import NumberedRow, pick_cells

from .meanings import Meanings

_TOTAL = set(cell_words("total"))
_NUMBER = re.compile(r"[\d\s.,%]+")
_WITH_ITS_FIGURE = re.compile(r"[^\d:=]+[:=]\s*\d[\d\s]*(?:[^\W\d]+)?\s*")


def total_rows(rows: list[NumberedRow], meanings: Meanings) -> list[int]:
    totals = [number for number, row in rows if _is_labelled(row, meanings, is_last=number == rows[-1][0])]
    if len(rows) > 1 and rows[-1][0] not in totals:
        above, last = (_figures(row, meanings) for _number, row in rows[-2:])
        if len(last) > 1 and not above:  # Numbers that are words to learn come several rows together.
            totals.append(rows[-1][0])
    return totals


def holds_only_counts(rows: list[NumberedRow], meanings: Meanings) -> bool:
    if meanings.columns.keys() == {"level", "entry"} and 1 < len(rows) <= len(LEVELS) + 1:  # A row for each level.
        pairs = [pick_cells(row, (meanings.columns["level"], meanings.columns["entry"])) for _number, row in rows]
        return len({level for level, _count in pairs}) == len(rows) and all(_NUMBER.fullmatch(n) for _level, n in pairs)
    return bool(rows) and all(_figures(row, meanings) for _number, row in rows)


def _figures(row: list[str], meanings: Meanings) -> list[str]:
    """Its cells under levels or parts of speech, if they should be words and are all numbers."""
    cells = [] if "entry" in meanings.columns else list(filter(str.strip, pick_cells(row, meanings.across)))
    return cells if all(map(_NUMBER.fullmatch, cells)) else []


def _is_labelled(row: list[str], meanings: Meanings, *, is_last: bool) -> bool:
    label = next((cell for cell in row if cell), "")
    if not _names_a_total(label):
        return False
    others = [cell for cell in row[row.index(label) + 1 :] if cell.strip()]
    if _WITH_ITS_FIGURE.fullmatch(label):
        return all(_NUMBER.fullmatch(cell) or _WITH_ITS_FIGURE.fullmatch(cell) for cell in others)
    is_a_word = row.index(label) == meanings.columns.get("entry") and "page" in meanings.columns
    return bool(others) and all(map(_NUMBER.fullmatch, others)) and (is_last or not is_a_word)


def _names_a_total(cell: str) -> bool:
    return cell[:1].isupper() and re.split("[ :=]", fold(cell), maxsplit=1)[0] in _TOTAL
