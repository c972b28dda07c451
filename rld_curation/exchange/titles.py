"""What the name of a sheet or a column, or a heading, says of a level or a part of speech."""

import re
from functools import lru_cache
from typing import NamedTuple

from rld_curation.language.levels import parse_level
from rld_curation.language.profiles import any_of, pooled
from rld_curation.language.tags import parse_pos
from rld_curation.language.typography import fold, tidy

from .headers import is_extra, recognise

LONGEST_HEADER = 60
LEVEL_CODE = re.compile(r"\b[abc][12]\b", re.IGNORECASE)
_LEVEL_WORD = rf"\b{any_of(lambda profile: profile.level_words)}[sx]?\b\.?(?: ?:)? ?"
_LEVEL = re.compile(rf"(?P<word>{_LEVEL_WORD}){{0,3}}{LEVEL_CODE.pattern}(?:\.\d|\+)?", re.IGNORECASE)
_REMARK = re.compile(r"\([^()]*\)")
_UNTAGGED = tuple(pooled(lambda profile: profile.untagged))
_GRAMMAR_WORD = re.compile("|".join(pooled(lambda profile: profile.pos_qualifiers)))


class Across(NamedTuple):
    """A column headed by a level, a part of speech or both. It holds words, or ticks beside a column of words."""

    level: str = ""
    pos: str = ""

    def __str__(self) -> str:
        return ":".join(("across", *self))


@lru_cache(maxsize=1024)
def across_of(header: str) -> Across:
    """Of "A1 noms", "Mots A1" or "A1 (débutant)", but not of "Exemple A1"."""
    if level := coded_level(header):
        return Across(level=level)
    if len(header) >= LONGEST_HEADER:
        return Across()
    level, rest = split_level(header)
    if (len(rest) > 2 or "." in rest) and (tag := parse_pos(rest) or (level and parse_pos(without_remarks(rest)))):
        return Across(level, tag)
    rest = rest.strip("()")
    is_remark = level and _LEVEL.match(tidy(header)) and not (recognise([rest]) or is_extra(rest))
    return Across(level=level) if level and (is_remark or names_entries(rest)) else Across()


def coded_level(text: str) -> str:
    """The level of "Niveau A1", but not of "seuil", which is also a word to learn."""
    return parse_level(text) if len(text) < LONGEST_HEADER and LEVEL_CODE.search(text.replace("_", " ")) else ""


def split_level(text: str) -> tuple[str, str]:
    """The level in a text, and the rest of it. Several come as "C1/C2", which a person then has to map."""
    if not (codes := LEVEL_CODE.findall(text)):
        return "", tidy(text)
    rest = tidy(_LEVEL.sub(" ", tidy(text))).replace("( )", "")
    return "/".join(dict.fromkeys(map(str.upper, codes))), rest.strip(" -–—:/,")


def announces_level(text: str) -> bool:
    """Whether a text's code is plainly a level, as it is not in "Vitamine B1"."""
    found = _LEVEL.search(text)
    return bool(found and (found["word"] or not found.start() or names_entries(text.split()[0])))


def without_remarks(text: str) -> str:
    return _REMARK.sub("", text).strip(" -–—:")


def names_entries(text: str) -> bool:
    return "entry" in recognise([text])


def names_phrases(text: str) -> bool:
    """Whether it stands among parts of speech and gives no tag, as "Expressions" does."""
    word = fold(text)
    return word.startswith(_UNTAGGED) and bool(_GRAMMAR_WORD.fullmatch(word))


def is_plural(text: str) -> bool:
    """A list that capitalises its words may well have "Nom" or "Article" among them."""
    return text.strip().partition(" ")[0].lower().endswith("s") or text.isupper()


def of_sheet_name(name: str) -> dict[str, str]:
    """The level and part of speech in "Vocabulaire A2" or "B1 noms"."""
    level, rest = split_level(name.replace("_", " "))
    tag = parse_pos(rest) if len(rest) > 3 and is_plural(rest) else ""
    given = {"level": parse_level(name) or ("" if "/" in level else level), "pos": tag}
    return {field: value for field, value in given.items() if value}
