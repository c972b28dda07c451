"""How each cell of an import is read. A ValueError names what is wrong with it."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django.utils.translation import gettext as _
from import_export.widgets import Widget

from rld_curation.entries.outline import MAX_NAME
from rld_curation.entries.printed import MAX_PAGE, MAX_TEXT
from rld_curation.language.levels import parse_level
from rld_curation.language.tags import parse_pos
from rld_curation.language.typography import fold, tidy
from rld_curation.tables.formulas import unescape
from rld_curation.tables.reading import DateCell

_MONTH = "jan|f[eé]v|feb|mar|avr|apr|ma[iy]|jui|ju[nl]|ao[uû]|aug|sep|oct|nov|d[eé]c"
_DATE = re.compile(rf"\d\d?-(?:{_MONTH})\w*\.?(?:-\d+)?|\d\d?/\d\d?/\d\d(?:\d\d)?|\d{{4}}-\d\d-\d\d.*", re.IGNORECASE)
_UNTAGGED = ("loc", "expr", "phrase", "autre", "other", "sigle", "abr", "abbr", "num", "-", "?")
_KINDS = {"open": ("open", "ouvert"), "descriptor": ("descript",), "closed": ("closed", "ferme")}


class CellWidget(Widget):
    """Reads a cell with one of the functions below."""

    def __init__(self, read: Callable[[str], Any]) -> None:
        super().__init__()
        self.read = read

    def clean(self, value: str, row: Any = None, **kwargs: Any) -> Any:
        return self.read(value)


def text(cell: str) -> str:
    if isinstance(cell, DateCell):
        raise _date(cell)
    value = unescape(tidy(cell))
    if len(value) > MAX_TEXT:
        raise ValueError(_("An entry or a context is limited to %(limit)d characters.") % {"limit": MAX_TEXT})
    return value


@lru_cache(maxsize=8192, typed=True)
def name(cell: str) -> str:
    value = text(cell)
    if _DATE.fullmatch(value):
        raise _date(cell)
    if len(value) > MAX_NAME:
        raise ValueError(_("A section's name is limited to %(limit)d characters.") % {"limit": MAX_NAME})
    return value.replace(",", ".") if re.fullmatch(r"\d+,\d+", value) else value


def chapter(cell: str) -> str:
    return name(cell).removesuffix(".0")


def _date(cell: str) -> ValueError:
    message = _(
        "The spreadsheet turned this cell into a date (%(value)s). Format the column as text and type it again."
    )
    return ValueError(message % {"value": cell.removesuffix(" 00:00:00")})


@lru_cache(maxsize=256, typed=True)
def level(cell: str) -> str:
    if (value := text(cell)) and not parse_level(value):
        raise ValueError(_("“%(value)s” is not a level from A1 to C2.") % {"value": value[:40]})
    return parse_level(value)


@lru_cache(maxsize=256, typed=True)
def pos(cell: str) -> str:
    if (value := text(cell)) and not (parse_pos(value) or fold(value).startswith(_UNTAGGED)):
        raise ValueError(
            _("“%(value)s” is not a part of speech. Correct it, or leave it empty.") % {"value": value[:40]}
        )
    return value


@lru_cache(maxsize=1024, typed=True)
def page(cell: str) -> int | None:
    """The page, or the first of a range."""
    if not (value := text(cell).strip("-–—")):
        return None
    match = re.fullmatch(r"(?:p+\.?|pages?)? ?(\d{1,9})(?:[.,]0+| ?[-–] ?\d+)?", value, re.IGNORECASE)
    if not match or int(match[1]) > MAX_PAGE:
        raise ValueError(_("“%(value)s” is not a page number.") % {"value": value[:40]})
    return int(match[1])


@lru_cache(maxsize=64, typed=True)
def kind(cell: str) -> str:
    if not (value := fold(text(cell))):
        return ""
    for each, words in _KINDS.items():
        if any(word in value for word in words):
            return each
    raise ValueError(_("“%(value)s” is not a kind of list: closed, open or descriptor.") % {"value": cell[:40]})
