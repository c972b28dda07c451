"""The `id` of an exported line: which line it is, and what it said when it left."""

import re
import zlib
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from rld_curation.entries.printed import Cells

_ID = re.compile(r"L([0-9a-f]{32})-([0-9a-f]{8})")
_ALWAYS_SUMMED = ("level", "chapter", "section", "text", "pos", "context", "page", "kind")


@dataclass(frozen=True, kw_only=True)
class Content(Cells):
    """A line as a file gives it."""

    level: str = ""
    chapter: str = ""
    section: str = ""

    @property
    def section_key(self) -> tuple[str, str]:
        return self.chapter, self.section

    @property
    def more(self) -> dict[str, Any]:
        """The filled columns, other than those of the first release."""
        return {name: value for name, value in vars(self).items() if value and name not in _ALWAYS_SUMMED}

    @property
    def checksum(self) -> str:
        """Any other column counts only when it is filled, so that adding one does not spoil exported files."""
        summed = [*(getattr(self, name) for name in _ALWAYS_SUMMED), *sorted(self.more.items())]
        return f"{zlib.crc32(chr(31).join(map(str, summed)).encode()):08x}"


def line_id(uid: UUID, content: Content) -> str:
    return f"L{uid.hex}-{content.checksum}"


def parse_id(cell: str) -> tuple[str, str]:
    """The line's uid in hexadecimal and its checksum, or two empty strings for another program's id."""
    match = _ID.fullmatch(cell)
    return (match[1], match[2]) if match else ("", "")
