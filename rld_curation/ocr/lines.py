"""What reading a page gives."""

from dataclasses import dataclass
from enum import StrEnum


class LineRole(StrEnum):
    ENTRY = "entry"
    SECTION = "section"
    POS = "pos"
    CONTEXT = "context"  # of the entry above
    NOISE = "noise"  # running head, page number, watermark


@dataclass(frozen=True)
class ReadLine:
    text: str
    role: LineRole
    box: tuple[int, int, int, int]  # left, top, right, bottom, around all of a wrapped line
    block: int  # shared by the consecutive lines of one visual block
    doubtful: bool
    in_margin: bool = False  # in the first or last row of the page, which stands apart
