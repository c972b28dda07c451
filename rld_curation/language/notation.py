"""What a printed line turns out to hold."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    CLOSED = "closed"
    OPEN = "open"
    """The words are examples, and the book says that there are more."""
    DESCRIPTOR = "descriptor"
    """The line names a set of words ("noms de nationalités") without listing any."""


class Word(NamedTuple):
    headword: str
    tag: str
    """From the printed part of speech, else from the notation, else empty."""
    note: str = ""
    """Context, complement or register found in the notation."""


class Notation(NamedTuple):
    kind: Kind
    words: tuple[Word, ...]

    @property
    def summary(self) -> str:
        return " · ".join(f"{word.headword} {word.tag}".strip() for word in self.words)
