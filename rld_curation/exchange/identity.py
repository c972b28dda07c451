"""The `id` of an exported line: which line it is, and what it said when it left."""

import re
import zlib
from typing import NamedTuple
from uuid import UUID

_ID = re.compile(r"L([0-9a-f]{32})-([0-9a-f]{8})")


class Content(NamedTuple):
    """A line as a file gives it."""

    level: str
    chapter: str
    section: str
    text: str
    pos: str
    context: str
    page: int | None
    kind: str

    @property
    def checksum(self) -> str:
        return f"{zlib.crc32(chr(31).join(map(str, self)).encode()):08x}"


CONTENT_FIELDS = ["book__level", "section__chapter", "section__code", "text", "pos", "context", "page", "read_kind"]


def line_id(uid: UUID, content: Content) -> str:
    return f"L{uid.hex}-{content.checksum}"


def parse_id(cell: str) -> tuple[str, str]:
    """The line's uid in hexadecimal and its checksum, or two empty strings for another program's id."""
    match = _ID.fullmatch(cell)
    return (match[1], match[2]) if match else ("", "")
