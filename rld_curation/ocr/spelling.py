"""What the lexicon can say about a reading."""

import re
from collections.abc import Callable
from math import inf

from rld_curation.language.profiles import pooled

Frequency = Callable[[str], float]  # of a form in a million words, or 0 if it is no word

# A word, with any hyphens and apostrophes, and any ending in brackets: étudiant(e).
WORD = re.compile(r"([dls]'(?!\w)|[^\W_]+(?:['-][^\W_]+)*)(?:\(-?[^\W\d_]{1,6}\))?")
ELISION = re.compile(r"(?:[^\W\d_]|\w*[Qq]u)'(?=\w)")
ABBREVIATIONS = frozenset(pooled(lambda profile: profile.marks | profile.registers | profile.placeholders))


def commonness(form: str, frequency: Frequency) -> float:
    """The frequency of a form as printed. A compound that is not listed is as common as its rarest part."""
    if re.fullmatch(r"[A-C]?\d+(?:[a-z]{1,2}\d*)?|[dls]'", form) or form in ABBREVIATIONS:
        return inf
    whole = frequency(form) or frequency(form.lower()) if form.isupper() or form[1:] == form[1:].lower() else 0
    if "-" in form:
        return max(whole, min(commonness(part, frequency) for part in form.split("-")))
    elided = ELISION.match(form)
    return max(whole, commonness(form[elided.end() :], frequency)) if elided else whole
