"""The names that people give to columns."""

import re

from rld_curation.language.profiles import PROFILES, pooled
from rld_curation.language.typography import fold

from .fields import importable_columns

FIELD_LABELS = {name: column.label for name, column in importable_columns().items()}


def _key(header: str) -> str:
    """A header without case, accents, spacing, plural marks or a remark in brackets."""
    return "".join(
        word.removesuffix("s") for word in re.findall(r"[^\W_]+", re.sub(r"\(.*?\)", "", fold(header[:100])))
    )


def _claims() -> dict[str, tuple[float, str]]:
    """Each known header's rank and field. A field's own name comes first, and the last of a profile's names last."""
    claims = {_key(field): (0.0, field) for field in FIELD_LABELS}
    for profile in PROFILES.values():
        for field, listed in profile.headers.items():
            names = listed.split(", ")
            for place, name in enumerate(names, 1):
                claims.setdefault(_key(name), (place / (len(names) + 1), field))
    return claims


_FIELDS = _claims()
_VAGUE = pooled(lambda profile: profile.vague_headers)


def recognise(headers: list[str]) -> dict[str, int]:
    """The column of each field that these headers name."""
    claims = sorted((*_FIELDS[key], index) for index, key in enumerate(map(_key, headers)) if key in _FIELDS)
    columns: dict[str, int] = {}
    for _rank, field, index in claims:
        columns.setdefault(field, index)
    # A lexicon's own headers, in a file that has nothing else for the word.
    if "entry" not in columns and "lemma" in columns:
        columns["entry"] = columns.pop("lemma")
    if "lemma" not in columns and "tag" in columns:
        columns.setdefault("pos", columns.pop("tag"))
    return columns


def is_vague(header: str) -> bool:
    """Whether a header may name either the semantic or the grammatical category."""
    return _key(header) in _VAGUE
