"""Notation that is left over once a line has been read. Such a line is unread: a person must say what it means."""

import re
import unicodedata

from rld_curation.language.optional_parts import unmarked
from rld_curation.language.phrases import Phrase, is_register, key
from rld_curation.language.word_classes import WordClasses

_PLAIN = re.compile(r"[\w .…'’‘ʼ´`‐‑%°&?!¿¡-]|(?<=\d)[,/:](?=\d)|(?<=\w)/(?=\w)|(?<=\w)–(?=\w)")
_ABBREVIATION = re.compile(r"(?<![\w.'’-])([^\W\d_]{1,7})\.(?![.\w])")
_INNER_ASIDE = re.compile(r"\b(\w+) (\(([\w.]{1,12})\)) (\w+)")
_BRACKETS = {"(": ")", "[": "]", "{": "}"}


def unknown_sign(line: str, phrases: list[Phrase], classes: WordClasses) -> str:
    """The first sign or abbreviation that was not understood, or ""."""
    signs = (phrase.unread or _symbol(phrase.head) or _abbreviation(line, phrase, classes) for phrase in phrases)
    return _lone_bracket(unmarked(line)) or next(filter(None, signs), "") or _inner_register(line, phrases)


def _inner_register(line: str, phrases: list[Phrase]) -> str:
    """A register closes an entry, so what follows may be another, or a gloss: "bouquin (fam) livre"."""
    for before, aside, mark, after in _INNER_ASIDE.findall(line):
        closes = is_register(f"{mark.rstrip('.')}.") or is_register(mark)
        if closes and any(f"{before} {after}" in phrase.head for phrase in phrases):
            return str(aside)
    return ""


def _lone_bracket(line: str) -> str:
    for opening, closing in _BRACKETS.items():
        if surplus := line.count(opening) - line.count(closing):
            return opening if surplus > 0 else closing
    return ""


def _symbol(headword: str) -> str:
    rest = _PLAIN.sub("", unmarked(headword))
    return next((sign for sign in rest if unicodedata.category(sign) not in ("Sc", "Mn", "Mc")), "")


def _abbreviation(line: str, phrase: Phrase, classes: WordClasses) -> str:
    """One among the words of an expression. The last word of a sentence has a full stop too."""
    words = phrase.head.split()
    for found in _ABBREVIATION.finditer(line) if len(words) > 1 else ():
        word = found[1]
        if word.islower() and word in map(key, words) and word not in classes.profile.placeholders:
            ends_sentence = phrase.head[0].isupper() or found.end() == len(line)
            if not (ends_sentence and classes.is_word(key(word))):
                return found[0]
    return ""
