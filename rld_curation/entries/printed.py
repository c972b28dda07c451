"""The content of a line, apart from its storage."""

from typing import Any, NamedTuple

from rld_curation.language.typography import tidy
from rld_curation.refusal import Refusal

MAX_TEXT = 2000
MAX_HEADWORD = 500  # What an index of PostgreSQL can hold, in any script.
MAX_PAGE = 99_999


class Printed(NamedTuple):
    book_id: int
    section_id: int
    text: str
    pos: str = ""
    context: str = ""
    page: int | None = None
    kind: str = ""
    """Empty to let the notation say."""

    def cleaned(self) -> "Printed":
        text, pos, context = tidy(self.text), tidy(self.pos), tidy(self.context)
        if not text:
            raise Refusal("The entry is empty.")
        if max(len(text), len(pos), len(context)) > MAX_TEXT:
            raise Refusal("An entry or a context is limited to %(limit)d characters.", limit=MAX_TEXT)
        return Printed(self.book_id, self.section_id, text, pos, context, self.page, self.kind)

    def before(self, changes: dict[str, list[Any]]) -> "Printed":
        return self._replace(**{name: old for name, (old, _new) in changes.items()})

    def changes_to(self, after: "Printed") -> dict[str, list[Any]]:
        return {name: [old, new] for name, old, new in zip(self._fields, self, after, strict=True) if old != new}
