"""A book's own signs and abbreviations, rewritten into the notation that the parser knows."""

import re
from collections.abc import Mapping
from enum import StrEnum

from rld_curation.language.notation import COMBINES
from rld_curation.language.segments import quoted
from rld_curation.language.typography import canonical, tidy

MAX_SIGN = 20


class Meaning(StrEnum):
    """A tag is a meaning too."""

    SEPARATOR = "separator"
    COMBINATION = "combination"
    CONTEXT = "context"
    """The rest of the line is a context."""
    ANTONYM = "antonym"
    IGNORE = "ignore"
    REGISTER = "register"


_NOTATION: dict[str, str] = {
    Meaning.SEPARATOR: ";",
    Meaning.COMBINATION: COMBINES,
    Meaning.ANTONYM: "≠",
    Meaning.IGNORE: "",
}


class Conventions:
    def __init__(self, meanings: Mapping[str, str]) -> None:
        self.meanings = dict(meanings)
        self._signs = sorted(meanings, key=len, reverse=True)
        self._pattern = re.compile("|".join(f"({_pattern(sign)})" for sign in self._signs) or r"(?!)")

    def concern(self, text: str) -> bool:
        return bool(self._pattern.search(text))

    def rewritten(self, text: str) -> str:
        pieces, position = [], 0
        for found in self._pattern.finditer(text):
            sign = self._signs[(found.lastindex or 1) - 1]
            pieces.append(text[position : found.start()])
            position = found.end()
            if self.meanings[sign] == Meaning.CONTEXT:
                return _with_context("".join(pieces), text[position:])
            pieces.append(f" {_notation(sign, self.meanings[sign])} ")
        return tidy("".join([*pieces, text[position:]])) if pieces else text


def _pattern(sign: str) -> str:
    """The sign as a whole word, alone in brackets or not, whatever the shape of its apostrophes."""
    bare = re.escape(sign).replace("'", "['’]") if canonical(sign) == sign else re.escape(sign)
    bare = r"(?<![\w.])" * sign[0].isalnum() + bare + r"(?![\w'’-])" * sign[-1].isalnum()
    return rf"\({bare}\)|\[{bare}\]|{bare}"


def _notation(sign: str, meaning: str) -> str:
    if meaning in _NOTATION:
        return _NOTATION[meaning]
    return f"({quoted(sign.strip('()[]{}')) if meaning == Meaning.REGISTER else meaning})"


def _with_context(entry: str, context: str) -> str:
    """A sign inside brackets leaves them open, and the context's own need not match."""
    context = tidy(re.sub(r"[()\[\]{}]", " ", context)).lstrip(": ")
    return tidy(f"{entry.rstrip(' ([{,;')} ({quoted(context)})" if context else entry)
