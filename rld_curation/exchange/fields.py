"""The columns of a line, as django-import-export reads and writes them."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from import_export.fields import Field

from rld_curation.entries.printed import COLUMNS

from . import widgets

Record = dict[str, Any]
IN_FILES = {name: column for name, column in COLUMNS.items() if column.header}


class SheetField(Field):
    def __init__(
        self,
        explanation: StrOrPromise = "",
        *,
        label: StrOrPromise = "",
        widget: widgets.TextWidget | None = None,
        numeric: bool = False,
    ) -> None:
        super().__init__(widget=widget or widgets.TextWidget())
        self.explanation, self.label, self.numeric = explanation, label, numeric

    def get_value(self, instance: Record) -> Any:
        """Records are flat, so there is no relation to follow."""
        return instance[self.attribute]


def named(columns: dict[str, SheetField]) -> dict[str, SheetField]:
    """Tie each column to the header and the attribute of its own name."""
    for name, column in columns.items():
        column.attribute = column.column_name = name
    return columns


def line_columns() -> dict[str, SheetField]:
    """By header, in the order of an export."""
    columns = {
        "level": SheetField(_("The level of the book."), label=_("Level"), widget=widgets.LevelWidget()),
        "chapter": SheetField(_("The chapter's code."), label=_("Chapter"), widget=widgets.ChapterWidget()),
        "section": SheetField(_("The section's code."), label=_("Section"), widget=widgets.NameWidget()),
        "section_title": SheetField(_("The section's title."), label=_("Section title"), widget=widgets.NameWidget()),
    }
    special = {
        "text": widgets.EntryWidget(),
        "page": widgets.PageWidget(),
        "pos": widgets.PosWidget(),
        "kind": widgets.KindWidget(),
        "read_as": widgets.ReadingWidget(),
    }
    for name, each in IN_FILES.items():
        columns[each.header] = SheetField(
            each.explanation,
            label=each.label,
            widget=special.get(name),
            numeric=name == "page",
        )
    return columns


def id_column() -> SheetField:
    explanation = _("Lets an edited row come back as a correction. Leave it as it is, and empty on new rows.")
    return SheetField(explanation, label=_("Line identifier"), widget=widgets.IdWidget())


def importable_columns() -> dict[str, SheetField]:
    decision = {
        "lemma": SheetField(label=_("Decision: lemma")),
        "tag": SheetField(label=_("Decision: tag"), widget=widgets.PosWidget()),
        "decision": SheetField(label=_("Decision: absent")),
        "suggestion": SheetField(label=_("Decision: the suggestion to accept")),
        "for_training": SheetField(label=_("Decision: for training")),
    }
    return named(line_columns() | decision | {"id": id_column()})
