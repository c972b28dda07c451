"""Brackets that hold an optional part of a word: (in)utile, télé(vision)."""

import re
from itertools import product

from rld_curation.language.phrases import is_mark, key
from rld_curation.language.word_classes import WordClasses

# Brackets that the cutting of a line passes over. Marking keeps the line's length, and so its segments' places.
OPENS, CLOSES = "⟮", "⟯"
MOST_PARTS = 3
SHORTEST_SUFFIX = 4

_LETTERS = r"[^\W\d_]"
_PREFIX = re.compile(rf"(?<![\w)])\((?P<part>{_LETTERS}{{1,12}}-?)\)(?=(?P<base>{_LETTERS}{{2,40}}))")
_SUFFIX = re.compile(rf"(?<!\w)(?P<base>{_LETTERS}{{2,40}})\((?P<part>-?{_LETTERS}{{1,30}})\)")
_MARKED = re.compile(f"{OPENS}([^{OPENS}{CLOSES}]*){CLOSES}")


def mark(line: str, classes: WordClasses) -> str:
    def prefix(found: re.Match[str]) -> str:
        if key(found["part"]) in classes.profile.detached_pronouns | classes.profile.articles:  # (se)lever
            return found[0]
        return f"{OPENS}{found['part']}{CLOSES}"

    def suffix(found: re.Match[str]) -> str:
        is_part = _is_suffix(key(found["base"]), key(found["part"]), classes)
        return f"{found['base']}{OPENS}{found['part']}{CLOSES}" if is_part else found[0]

    return _SUFFIX.sub(suffix, _PREFIX.sub(prefix, line)) if "(" in line else line


def _is_suffix(base: str, part: str, classes: WordClasses) -> bool:
    """Not an ending, as in coiffeur(euse), nor a context that has lost its space, as in souris(animal)."""
    is_ending = classes.profile.bare_ending.fullmatch(f"{base[-8:]},{part.lstrip('-')}")
    if is_ending or is_mark(part) or part in classes.profile.detached_pronouns:
        return False
    if classes.is_word(base + part):
        return not classes.morphology.is_form_of(base + part, base)
    is_long = len(part) > SHORTEST_SUFFIX and not part.startswith("-")
    return is_long and not (classes.is_word(part) or classes.morphology.is_form_of(part, base))


def spellings(text: str) -> list[str]:
    """The text without and with each of its marked parts."""
    pieces = _MARKED.split(text, maxsplit=MOST_PARTS)
    choices = [["", piece] if place % 2 else [piece] for place, piece in enumerate(pieces)]
    return ["".join(chosen) for chosen in product(*choices)]


def unmarked(text: str) -> str:
    return text.replace(OPENS, "(").replace(CLOSES, ")")
