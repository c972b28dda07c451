"""What the lexicon can say about a reading."""

import re
from collections.abc import Callable

from rld_curation.language.profiles import pooled

IsWord = Callable[[str], bool]

# A word, with any hyphens and apostrophes, and any ending in brackets: étudiant(e).
WORD = re.compile(r"([^\W_]+(?:['’-][^\W_]+)*)(?:\(-?[^\W\d_]{1,6}\))?")
ABBREVIATIONS = frozenset(pooled(lambda profile: profile.marks | profile.registers | profile.placeholders))


def is_known(form: str, is_word: IsWord) -> bool:
    form = form.replace("’", "'")
    if re.fullmatch(r"[A-C]?\d+(?:[a-z]{1,2}\d*)?", form) or form in ABBREVIATIONS:
        return True
    if "-" in form and all(is_known(part, is_word) for part in form.split("-")):
        return True
    elided, _, rest = form.partition("'")
    if rest and (elided.islower() or elided.istitle()) and is_known(rest, is_word):
        return True
    plainly_cased = form.isupper() or form[1:] == form[1:].lower()
    return plainly_cased and (is_word(form) or is_word(form.lower()))


def unknown_words(text: str, is_word: IsWord) -> list[str]:
    return [stem for stem in WORD.findall(text) if not is_known(stem, is_word)]
