"""The theme of each gold word, so that a run can hold whole themes out."""

from collections import Counter
from collections.abc import Iterable, Mapping
from operator import itemgetter
from typing import Any

from rld_curation.entries.outline import unsorted
from rld_curation.gold.models import SEPARATOR, Release
from rld_curation.gold.releases import section_code, snapshot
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
        ((term["lemma"], term["lemma_tag"]), name) for term in in_gold for name in term["sections"].split(SEPARATOR)
    ]
    listed += [((sense["lemma"], sense["tag"]), sense["section"]) for sense in implied]
    paths: dict[Word, list[str]] = {}
    for word, section in listed:
        if path := _path(section):
            paths.setdefault(word, path)
    sizes = Counter(name for path in paths.values() for name in path)
    largest = LARGEST_SHARE * len(paths)
    return {word: next((name for name in path if sizes[name] <= largest), path[-1]) for word, path in paths.items()}


def _path(section: str) -> list[str]:
    """From the chapter down: 6, 6.1 and 6.1.2. A heading without a number under a section, like "Noms", is no theme."""
    code = section_code(section)
    if code in ("", unsorted().code):
        return []
    if not code[0].isdigit():
        return [code]
    parts = code.split(".")
    return [".".join(parts[:depth]) for depth in range(1, len(parts) + 1)]
