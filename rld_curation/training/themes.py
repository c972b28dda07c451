"""The theme of each gold word, so that a run can hold whole themes out."""

from collections import Counter
from collections.abc import Iterable, Mapping
from operator import itemgetter
from typing import Any

from rld_curation.entries.models.structure import UNSORTED
from rld_curation.entries.outline import path_to
from rld_curation.gold.models import SEPARATOR, Release
from rld_curation.gold.releases import snapshot
from rld_curation.gold.senses import all_senses
from rld_curation.gold.standard import Word
from rld_curation.language.notation import Basis
from rld_curation.projects.models import Project

LARGEST_SHARE = 0.2
"""Of the words: one fold."""


def themes_of(release: Release) -> dict[Word, str]:
    implied = release.senses.filter(basis=Basis.IMPLIED).order_by("pk").values()
    return _themes(release.terms.order_by("pk").values(), implied)


def themes_today(project: Project) -> dict[Word, str]:
    implied = (sense.frozen for sense in all_senses(project) if sense.basis == Basis.IMPLIED)
    return _themes(snapshot(project), implied)


def _themes(terms: Iterable[Mapping[str, Any]], implied: Iterable[Mapping[str, Any]]) -> dict[Word, str]:
    """The chapter that first lists each word. One too large for a fold, as chapter 6 is, counts as its sections."""
    in_gold = sorted((term for term in terms if term["lemma"]), key=itemgetter("level", "sections"))
    listed = [
        ((term["lemma"], term["lemma_tag"]), code)
        for term in in_gold
        for code in term["section_codes"].split(SEPARATOR)
    ]
    listed += [((sense["lemma"], sense["tag"]), sense["section"]) for sense in implied]
    paths: dict[Word, list[str]] = {}
    for word, code in listed:
        if path := _path(code):
            paths.setdefault(word, path)
    sizes = Counter(name for path in paths.values() for name in path)
    largest = LARGEST_SHARE * len(paths)
    return {word: next((name for name in path if sizes[name] <= largest), path[-1]) for word, path in paths.items()}


def _path(code: str) -> list[str]:
    return [] if code in ("", UNSORTED) else path_to(code)
