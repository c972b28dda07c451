"""The content of a line, apart from its storage. Its columns are declared here, once."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from rld_curation.language.typography import tidy
from rld_curation.refusal import Refusal

MAX_TEXT = 2000
MAX_HEADWORD = 500  # What an index of PostgreSQL can hold, in any script.
MAX_EXTRA_COLUMNS = 10
MAX_PAGE = 99_999

Changes = dict[str, list[Any]]
"""Each changed field's value before and after, as the history keeps them."""


@dataclass(frozen=True, kw_only=True)
class Column:
    header: str
    """Its name in files."""
    label: StrOrPromise
    explanation: StrOrPromise


def column(header: str, label: StrOrPromise, explanation: StrOrPromise, *, blank: Any = "") -> Any:
    declared = Column(header=header, label=label, explanation=explanation)
    return field(default=blank, metadata={"column": declared})


@dataclass(frozen=True, kw_only=True)
class Cells:
    """What a line says. Each of these is a field of `Line`, and is imported, exported, edited and kept in history."""

    page: int | None = column("page", _("Page"), _("The printed page."), blank=None)
    text: str = column("entry", _("Entry"), _("The line as printed."))
    pos: str = column("pos", _("Part of speech"), _("The part of speech as printed."))
    context: str = column("context", _("Context"), _("The context that the book gives."))
    kind: str = column("kind", _("Kind of list"), _("Closed list, open list or list descriptor."))
    read_as: str = column(
        "read_as",
        _("Read as"),
        _("The line's words, where a person has overruled its reading: “ser alto | ~ alto ADJ”, or ∅ for none."),
    )
    extras: str = column("", _("Extra columns"), "")
    """The project's own columns, packed. In a file, each has its own header."""

    @property
    def cells(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in COLUMNS}


COLUMNS: dict[str, Column] = {each.name: each.metadata["column"] for each in fields(Cells)}


def pack_extras(extras: Mapping[str, str]) -> str:
    """As one text, so that they are compared, summed and kept in history like any other cell."""
    filled = {name: tidy(value) for name, value in sorted(extras.items()) if tidy(value)}
    return json.dumps(filled, ensure_ascii=False) if filled else ""


def unpack_extras(packed: str) -> dict[str, str]:
    return json.loads(packed) if packed else {}


class Place(NamedTuple):
    """A section of a book."""

    book_id: int
    section_id: int


@dataclass(frozen=True, kw_only=True)
class Printed(Cells):
    """A line and its place. Its `kind` is empty to let the notation say."""

    book_id: int
    section_id: int

    @property
    def place(self) -> Place:
        return Place(book_id=self.book_id, section_id=self.section_id)

    def cleaned(self) -> Printed:
        typed = {name: value for name, value in vars(self).items() if value and isinstance(value, str)}
        tidied: dict[str, Any] = {name: tidy(value) for name, value in typed.items()}
        if not tidied.get("text"):
            raise Refusal("The entry is empty.")
        cells = [*(value for name, value in tidied.items() if name != "extras"), *unpack_extras(self.extras).values()]
        if max(map(len, cells)) > MAX_TEXT:
            raise Refusal("An entry or a context is limited to %(limit)d characters.", limit=MAX_TEXT)
        return self if tidied == typed else replace(self, **tidied)

    def changes_to(self, after: Printed) -> Changes:
        return {name: [old, new] for name, old in vars(self).items() if old != (new := getattr(after, name))}

    def before(self, changes: Changes) -> Printed:
        return replace(self, **{name: old for name, (old, _new) in changes.items() if name in PRINTED_FIELDS})


PRINTED_FIELDS = [each.name for each in fields(Printed)]
