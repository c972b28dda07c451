"""What a printed line turns out to hold."""

import re
from enum import StrEnum
from typing import NamedTuple

from rld_curation.language.tags import TAGS, parse_pos

COMBINES = "~"
NO_WORDS = "∅"
LIST_SIGN = re.compile(r";|(?<!\d),|,(?!\d)")


class Kind(StrEnum):
    CLOSED = "closed"
    OPEN = "open"
    """The words are examples, and the book says that there are more."""
    DESCRIPTOR = "descriptor"
    """The line names a set of words ("noms de nationalités") without listing any."""


class Basis(StrEnum):
    """How the books give a word its level."""

    WORD = "word"
    EXPRESSION = "expression"
    COMBINATION = "combination"
    """As one of the alternatives around a `~`."""
    IMPLIED = "implied"
    """As a member of a list that the book only describes."""


class Hint(StrEnum):
    """What a line shows of a word without saying it. A tag is a hint too."""

    NAME = "name"
    GENDERED = "gendered"
    """It is printed with its feminine."""
    PLURAL = "plural"
    """It is cited with a plural article."""


class Word(NamedTuple):
    headword: str
    tag: str
    """From the printed part of speech, else from the notation, else empty."""
    note: str = ""
    """Context, complement or register found in the notation."""
    in_combination: bool = False
    hint: str = ""
    """It ranks the word's candidates, and is no part of the reading."""

    @property
    def basis(self) -> Basis:
        return basis_of(self.headword, self.in_combination)


class Notation(NamedTuple):
    kind: Kind
    words: tuple[Word, ...]
    unread: str = ""
    """A sign that was not understood. The words are then only a guess."""

    @property
    def summary(self) -> str:
        """The words, as a person can write them to overrule a reading."""
        signs = {False: "", True: f"{COMBINES} "}
        return " | ".join(f"{signs[word.in_combination]}{_written(word)} {word.tag}".strip() for word in self.words)

    @property
    def headwords(self) -> str:
        return " · ".join(word.headword for word in self.words)


def _written(word: Word) -> str:
    """In quotes, if it could be taken for several words, or for a word and its tag."""
    is_unclear = LIST_SIGN.search(word.headword) or (not word.tag and closing_tag(word.headword))
    return f'"{word.headword}"' if is_unclear else word.headword


def closing_tag(text: str) -> str:
    """The tag that the last of several words would name, in any case or spelling."""
    start, _, last = text.rpartition(" ")
    if not start or len(last) < 3 or not last.replace(".", "").isalpha():
        return ""
    return last.upper() if last.upper() in TAGS else parse_pos(last)


def is_expression(headword: str) -> bool:
    return " " in headword


def basis_of(headword: str, in_combination: bool) -> Basis:
    if is_expression(headword):
        return Basis.EXPRESSION
    return Basis.COMBINATION if in_combination else Basis.WORD


def written_words(summary: str) -> tuple[Word, ...]:
    """The words of a `summary`."""
    words = []
    for item in summary.split("|"):
        text = item.strip().removeprefix(COMBINES).strip()
        headword, _, tag = text.rpartition(" ")
        if not (headword and tag in TAGS):
            headword, tag = text, ""
        headword = re.sub(r'^"(.+)"$', r"\1", headword.strip())
        if headword and headword != NO_WORDS:
            words.append(Word(headword, tag, in_combination=item.strip().startswith(COMBINES)))
    return tuple(dict.fromkeys(words))
