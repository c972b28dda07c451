"""How each cell is read and written. A ValueError names what is wrong with one."""

import re
from typing import Any

from django.utils.translation import gettext as _
from import_export.widgets import Widget

from rld_curation.entries.outline import MAX_NAME
from rld_curation.entries.printed import MAX_PAGE, MAX_TEXT
from rld_curation.language.levels import parse_level
from rld_curation.language.notation import LIST_SIGN, closing_tag
from rld_curation.language.profiles import any_of, cell_words, pooled
from rld_curation.language.tags import TAGS, parse_pos
from rld_curation.language.typography import fold, tidy
from rld_curation.tables.cells import DateCell, NumberCell
from rld_curation.tables.formulas import unescape

_MONTH = any_of(lambda profile: profile.months)
_DATE = re.compile(rf"\d\d?-{_MONTH}\w*\.?(?:-\d+)?|\d\d?/\d\d?/\d\d(?:\d\d)?|\d{{4}}-\d\d-\d\d.*", re.IGNORECASE)
_SHORT_DATE = re.compile(rf"\d\d?-{_MONTH}\w?\.?(?:-\d+)?", re.IGNORECASE)
FORMULA_ERRORS = {"#NAME?", "#NOM?", "#VALUE!", "#VALEUR!", "#REF!", "#N/A", "#DIV/0!"}
_PAGE = re.compile(r"(?:p+\.?|pages?)? ?(\d{1,9})(?:[.,]0+| ?[-–] ?\d+)?", re.IGNORECASE)
_UNTAGGED = (*pooled(lambda profile: profile.untagged), "-", "?")
_KINDS = {kind: cell_words(kind) for kind in ("open", "descriptor", "closed")}


class TextWidget(Widget):
    def clean(self, value: str, row: Any = None, **kwargs: Any) -> Any:
        if isinstance(value, DateCell):
            raise _turned_into_a_date(value)
        text = unescape(tidy(value))
        if len(text) > MAX_TEXT:
            raise ValueError(_("An entry or a context is limited to %(limit)d characters.") % {"limit": MAX_TEXT})
        return self.interpret(text)

    def interpret(self, text: str) -> Any:
        return text

    def render(self, value: Any, obj: Any = None, **kwargs: Any) -> Any:
        """Numbers stay numbers. The file's writer keeps text from becoming a formula."""
        return value


class IdWidget(TextWidget):
    def clean(self, value: str, row: Any = None, **kwargs: Any) -> str:
        """Another program's id may be anything."""
        return value.strip()


class EntryWidget(TextWidget):
    def clean(self, value: str, row: Any = None, **kwargs: Any) -> str:
        if _SHORT_DATE.fullmatch(value):  # What is left of "14 juillet".
            raise _turned_into_a_date(value)
        if isinstance(value, NumberCell) and "." in value:
            message = _("This entry is stored as the number %(value)s. Format the cell as text and type it again.")
            raise ValueError(message % {"value": value})
        return super().clean(value)


class NameWidget(TextWidget):
    def interpret(self, text: str) -> str:
        if text in FORMULA_ERRORS:
            cause = _("The spreadsheet took this text for a formula and left %(value)s. Type it again as text.")
            raise ValueError(cause % {"value": text})
        if _DATE.fullmatch(text):
            raise _turned_into_a_date(text)
        if len(text) > MAX_NAME:
            raise ValueError(_("A section's name is limited to %(limit)d characters.") % {"limit": MAX_NAME})
        return text.replace(",", ".") if re.fullmatch(r"\d+,\d+", text) else text


class ChapterWidget(NameWidget):
    def interpret(self, text: str) -> str:
        return super().interpret(text).removesuffix(".0")


class LevelWidget(TextWidget):
    def interpret(self, text: str) -> str:
        if not (level := parse_level(text)) and text:
            raise ValueError(_("“%(value)s” is not a level from A1 to C2.") % {"value": text[:40]})
        return level


class PosWidget(TextWidget):
    def interpret(self, text: str) -> str:
        if text and not (parse_pos(text) or fold(text).startswith(_UNTAGGED)):
            message = _("“%(value)s” is not a part of speech. Correct it, or leave it empty.")
            raise ValueError(message % {"value": text[:40]})
        return text


class PageWidget(TextWidget):
    def interpret(self, text: str) -> int | None:
        """The page, or the first of a range."""
        if not (text := text.strip("-–—")):
            return None
        match = _PAGE.fullmatch(text)
        if not match or int(match[1]) > MAX_PAGE:
            raise ValueError(_("“%(value)s” is not a page number.") % {"value": text[:40]})
        return int(match[1])


class KindWidget(TextWidget):
    def interpret(self, text: str) -> str:
        if not (folded := fold(text)):
            return ""
        for kind, words in _KINDS.items():
            if any(word in folded for word in words):
                return kind
        raise ValueError(_("“%(value)s” is not a kind of list: closed, open or descriptor.") % {"value": text[:40]})


class ReadingWidget(TextWidget):
    def clean(self, value: str, row: Any = None, **kwargs: Any) -> str:
        items, entry = super().clean(value).split("|"), (row or {}).get("entry", "")
        return "|".join(_checked_word(item, entry) for item in items)


def _checked_word(item: str, entry: str) -> str:
    """One word of a reading, with its tag in capitals."""
    text = item.strip()
    if LIST_SIGN.search(re.sub(r'".+"', "", text)):
        message = _("“%(value)s” looks like several words. Put | between them, or an expression in straight quotes.")
        raise ValueError(message % {"value": text[:40]})
    (start, _space, last), tag = text.rpartition(" "), closing_tag(text.lstrip("~ "))
    if not tag or last in TAGS:
        return item
    is_printed = not entry or fold(last) in re.findall(r"\w+", fold(entry))
    if is_printed and not start.endswith('"'):
        message = _(
            "In “%(value)s”, “%(word)s” may be a part of speech or a word. "
            "Write %(tag)s, or put the expression in straight quotes."
        )
        raise ValueError(message % {"value": text[:40], "word": last, "tag": tag})
    return item.replace(text, f"{start} {tag}")


def is_date(cell: str) -> bool:
    return isinstance(cell, DateCell) or bool(_DATE.fullmatch(cell.strip()))


def _turned_into_a_date(cell: str) -> ValueError:
    message = _(
        "The spreadsheet turned this cell into a date (%(value)s). Format the column as text and type it again."
    )
    return ValueError(message % {"value": cell.removesuffix(" 00:00:00")})
