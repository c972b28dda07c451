"""A text cut into its smallest words, at every space, hyphen and apostrophe."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from rld_curation.language.profiles.profile import Profile
from rld_curation.language.typography import APOSTROPHES, HYPHENS, canonical

SHORTEST_WRAPPED_LINE = 40
_LETTER = rf"[^\W\d_{APOSTROPHES}]"
_UNSPACED = "[\u0300-\u036f\xad\u200b-\u200d\u2060]"  # Decomposed accents, the soft hyphen, zero-width signs.
_PIECE = re.compile(
    r"(?P<address>(?:https?://|www\.)\S+|[\w.+-]{1,64}@\w[\w.-]*\w)"
    rf"|(?P<number>{_LETTER}*\d(?:\w|{_UNSPACED}|[.,:/]\d|\.[ºª])*)"
    rf"|{_LETTER}(?:{_LETTER}|{_UNSPACED})*(?:[{APOSTROPHES}](?={_LETTER}))?"
)
_STOP = re.compile(r'[.!?…:¿¡«“"(\[—–•*]|\s-|-\s')


class Joint(Enum):
    """What stands between a piece and the one before it."""

    NOTHING = auto()
    HYPHEN = auto()
    SPACE = auto()
    PAUSE = auto()
    STOP = auto()
    """A sentence may start here, so a capital proves nothing."""


class Piece(NamedTuple):
    start: int
    end: int
    written: str
    """In canonical typography."""
    joint: Joint
    is_number: bool = False
    """Or an address: no word of the language."""

    @property
    def form(self) -> str:
        return self.written.lower()


def cut(text: str, profile: Profile) -> Iterator[Piece]:
    last = None
    for match in _PIECE.finditer(text):
        written = canonical(match[0])
        joint = _joint(text, last, match.start(), profile) if last else Joint.STOP
        if joint is Joint.HYPHEN and written.lower() in profile.prose.euphonic:
            continue
        is_number = bool(match.lastgroup or profile.prose.roman_numeral.fullmatch(written))
        yield (last := Piece(match.start(), match.end(), written, joint, is_number))


def _joint(text: str, last: Piece, start: int, profile: Profile) -> Joint:
    gap = text[last.end : start]
    if not gap:
        return Joint.NOTHING
    if "\n" in gap:
        return Joint.SPACE if _is_wrapped(text, last.end, start) else Joint.STOP
    if gap.isspace() or (gap.strip() == "." and last.form in profile.prose.abbreviations):
        return Joint.SPACE
    if gap[0] in HYPHENS and gap.strip(HYPHENS).lower() in ("", *profile.prose.euphonic):
        return Joint.HYPHEN
    return Joint.STOP if _STOP.search(gap) else Joint.PAUSE


def _is_wrapped(text: str, end: int, start: int) -> bool:
    """Whether a sentence runs on over this line break, as it does not in a list or after a title."""
    gap, line_length = text[end:start], end - text.rfind("\n", 0, end)
    return gap.isspace() and gap.count("\n") == 1 and line_length > SHORTEST_WRAPPED_LINE and text[start].islower()
