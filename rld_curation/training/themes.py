"""The theme of each gold word, so that a run can hold whole themes out."""

from collections import Counter

from rld_curation.entries.outline import unsorted
from rld_curation.gold.models import Release
from rld_curation.gold.releases import SEPARATOR
from rld_curation.gold.standard import Word

LARGEST_SHARE = 0.2
"""Of the words: one fold."""


def themes_of(release: Release) -> dict[Word, str]:
    """The chapter that first prints each word. One too large for a fold, as chapter 6 is, counts as its sections."""
    paths: dict[Word, list[str]] = {}
    terms = release.terms.in_gold().order_by("level", "pk")
    for lemma, tag, sections in terms.values_list("lemma", "lemma_tag", "sections"):
        for section in sections.split(SEPARATOR):
            if path := _path(section):
                paths.setdefault((lemma, tag), path)
    sizes = Counter(name for path in paths.values() for name in path)
    largest = LARGEST_SHARE * len(paths)
    return {word: next((name for name in path if sizes[name] <= largest), path[-1]) for word, path in paths.items()}


def _path(section: str) -> list[str]:
    """From the chapter down: 6, 6.1 and 6.1.2. A heading without a number under a section, like "Noms", is no theme."""
    code = section.partition(" ")[0]
    if code in ("", unsorted().code):
        return []
    if not code[0].isdigit():
        return [section]
    parts = code.split(".")
    return [".".join(parts[:depth]) for depth in range(1, len(parts) + 1)]
