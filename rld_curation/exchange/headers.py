"""The names that people give to columns."""

import re
from operator import itemgetter

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from rld_curation.language.profiles import PROFILES, pooled
from rld_curation.language.typography import fold

from .fields import importable_columns

EXTRA = "extra"
"""The one meaning that several columns can have."""
HEADER_LABELS = {name: column.label for name, column in importable_columns().items()} | {
    EXTRA: _("Keep as an extra column")
}


def _key(header: str) -> str:
    """A header without case, accents, spacing, plural marks or a remark in brackets."""
    return "".join(
        word.removesuffix("s") for word in re.findall(r"[^\W_]+", re.sub(r"\(.*?\)", "", fold(header[:100])))
    )


def is_vague(header: str) -> bool:
    """Whether a header may name either the semantic or the grammatical category."""
    return _key(header) in pooled(lambda profile: profile.vague_headers)


def _claims() -> dict[str, tuple[int, str]]:
    """Each known header's rank and field. Where two columns of a file claim one field, the lower rank wins.

    A field's own name comes first. The interface's languages follow, by their groups of names, then the others.
    Vague names come last.
    """
    ranked = [
        (is_vague(name), profile.code not in dict(settings.LANGUAGES), group, name, field)
        for profile in PROFILES.values()
        for field, listed in profile.headers.items()
        for group, names in enumerate(listed.split("; "))
        for name in names.split(", ")
    ]
    ranked.sort(key=itemgetter(0, 1, 2))
    claims = {_key(field): (0, field) for field in HEADER_LABELS}
    for rank, (*_order, name, field) in enumerate(ranked, 1):
        claims.setdefault(_key(name), (rank, field))
    return claims


_FIELDS = _claims()


def is_extra(header: str) -> bool:
    """Whether a column is kept without anyone asking, as a gloss is."""
    return _FIELDS.get(_key(header), (0, ""))[1] == EXTRA


def recognise(headers: list[str]) -> dict[str, int]:
    """The column of each field that these headers name."""
    claims = sorted((*_FIELDS[key], index) for index, key in enumerate(map(_key, headers)) if key in _FIELDS)
    columns: dict[str, int] = {}
    for _rank, field, index in claims:
        if field != EXTRA:
            columns.setdefault(field, index)
    # A lexicon's own headers, in a file that has nothing else for the word.
    if "entry" not in columns and "lemma" in columns:
        columns["entry"] = columns.pop("lemma")
    if "lemma" not in columns and "tag" in columns:
        columns.setdefault("pos", columns.pop("tag"))
    return columns
