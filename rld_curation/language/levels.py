"""The six levels of the CEFR."""

import re
from functools import lru_cache

from rld_curation.language.profiles import PROFILES, any_of
from rld_curation.language.typography import fold

LEVELS = ("A1", "A2", "B1", "B2", "C1", "C2")

_BY_NAME = {
    name: level
    for profile in PROFILES.values()
    for level, names in profile.level_names.items()
    for name in names.split(", ")
}
_FILLER = re.compile(rf"\b{any_of(lambda profile: profile.level_words)}\b|[():]|(?<!\d)\.|-(?!\d)")
_CODE = re.compile(r"([abc])[ -]?([12])(?:[.-]\d)?\+?(?: (.+))?")


@lru_cache(maxsize=1024)
def parse_level(text: str) -> str:
    """The level that the text names ("Niveau A1", "b2.1", "seuil"), or "" if it is anything else."""
    if text in LEVELS:
        return text
    text = " ".join(_FILLER.sub(" ", fold(text).replace("_", " ")).split())
    if (code := _CODE.fullmatch(text)) and (code[3] is None or code[3] in _BY_NAME):
        return code[1].upper() + code[2]
    return _BY_NAME.get(text, "")
