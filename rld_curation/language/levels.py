"""The six levels of the CEFR."""

import re

from rld_curation.language.typography import fold

LEVELS = ("A1", "A2", "B1", "B2", "C1", "C2")

_NAMES = {
    "A1": ("introductif", "decouverte", "introductif ou decouverte", "breakthrough"),
    "A2": ("intermediaire", "survie", "de survie", "intermediaire ou de survie", "waystage"),
    "B1": ("seuil", "threshold"),
    "B2": ("avance", "independant", "avance ou independant", "vantage"),
    "C1": ("autonome", "effective operational proficiency"),
    "C2": ("maitrise", "mastery"),
}
_BY_NAME = {name: level for level, names in _NAMES.items() for name in names}
_FILLER = re.compile(r"\b(?:niveau|niv|nivel|level|livre|book|cefr|cecrl?|mcer|delf|dalf)\b|[():]|(?<!\d)\.|-(?!\d)")
_CODE = re.compile(r"([abc])[ -]?([12])(?:[.-]\d)?\+?(?: (.+))?")


def parse_level(text: str) -> str:
    """The level that the text names ("Niveau A1", "b2.1", "seuil"), or "" if it is anything else."""
    if text in LEVELS:
        return text
    text = " ".join(_FILLER.sub(" ", fold(text).replace("_", " ")).split())
    if (code := _CODE.fullmatch(text)) and (code[3] is None or code[3] in _BY_NAME):
        return code[1].upper() + code[2]
    return _BY_NAME.get(text, "")
