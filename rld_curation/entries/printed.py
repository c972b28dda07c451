"""The content of a line, apart from its storage."""

from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

from rld_curation.language.typography import tidy
from rld_curation.refusal import Refusal

MAX_TEXT = 2000
MAX_HEADWORD = 500  # What an index of PostgreSQL can hold, in any script.
MAX_PAGE = 99_999

Changes = dict[str, list[Any]]
"""Each changed field's value before and after, as the history keeps them."""


class Place(NamedTuple):
    """A section of a book."""

    book_id: int
    section_id: int


@dataclass(frozen=True, kw_only=True)
class Printed:
    book_id: int
    section_id: int
    text: str
    pos: str = ""
    context: str = ""
    page: int | None = None
    kind: str = ""
    """Empty to let the notation say."""

    @property
    def place(self) -> Place:
        return Place(book_id=self.book_id, section_id=self.section_id)

    def cleaned(self) -> "Printed":
        typed = {"text": self.text, "pos": self.pos, "context": self.context}
        tidied: dict[str, Any] = {name: tidy(value) for name, value in typed.items()}
        if not tidied["text"]:
            raise Refusal("The entry is empty.")
        if max(map(len, tidied.values())) > MAX_TEXT:
            raise Refusal("An entry or a context is limited to %(limit)d characters.", limit=MAX_TEXT)
        return self if tidied == typed else replace(self, **tidied)

    def changes_to(self, after: "Printed") -> Changes:
        return {name: [old, new] for name, old in vars(self).items() if old != (new := getattr(after, name))}

    def before(self, changes: Changes) -> "Printed":
        return replace(self, **{name: old for name, (old, _new) in changes.items() if name in PRINTED_FIELDS})


PRINTED_FIELDS = [field.name for field in fields(Printed)]
