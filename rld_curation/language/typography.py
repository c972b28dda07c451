"""Three degrees of sameness between texts: tidy, canonical and folded."""

import re
import unicodedata

# Controls that are not white space, the soft hyphen, zero-width and direction marks, lone surrogates.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u206f\ud800-\udfff\ufeff\ufffe\uffff]"
)
APOSTROPHES = "'’‘ʼ′´`"
HYPHENS = "-‐‑‒–−"
_SHAPES = str.maketrans(
    dict.fromkeys(APOSTROPHES, "'") | dict.fromkeys(HYPHENS, "-") | {"œ": "oe", "æ": "ae", "ﬁ": "fi", "ﬂ": "fl"}
)
_CAPITAL_LIGATURES = {"Œ": "OE", "Æ": "AE"}
_CAPITAL_LIGATURE = re.compile("[ŒÆ]")
_ACCENTS = re.compile("[\u0300-\u036f]")


def tidy(text: str) -> str:
    """The text as it looks on the page: composed, with single plain spaces and nothing invisible."""
    if not text.isprintable():
        text = _INVISIBLE.sub("", text)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def canonical(text: str) -> str:
    """The key under which two terms are the same. Case and accents count; the shape of a sign does not."""
    if text.isascii() and text.isalpha():
        return text
    return _CAPITAL_LIGATURE.sub(_untie, tidy(text).translate(_SHAPES))


def _untie(ligature: re.Match[str]) -> str:
    """Œuf is Oeuf, and ŒUF is OEUF."""
    letters = _CAPITAL_LIGATURES[ligature[0]]
    return letters if ligature.string.isupper() else letters.capitalize()


def fold(text: str) -> str:
    """The key for searching and sorting: no case and no accents."""
    text = canonical(text).lower()
    return text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", text))


def sort_key(text: str) -> tuple[str, tuple[str, ...], str]:
    """French dictionary order: letters first, then accents from the end (cote, côte, coté, côté), then case."""
    text = canonical(text)
    letters = "".join(filter(str.isalnum, fold(text)))
    accents = tuple(unicodedata.normalize("NFD", sign)[1:] for sign in reversed(text) if sign.isalnum())
    return letters, accents, text.swapcase()
