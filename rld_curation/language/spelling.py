"""Rows of a lexicon that are spelt nearly like a form: accepted variants, other accents, and slips of the keyboard."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import OSA, Hamming

from rld_curation.language.lexicon import GradedLexicon, Row
from rld_curation.language.profiles.profile import Profile
from rld_curation.language.typography import canonical, fold

_JOINTS = re.compile(r"[-' ]")
_PLURAL_MARKS = re.compile(r"(?<=\w\w)[sx]\b")


class Speller:
    """Takes forms in canonical typography and lower case, and gives rows by falling frequency."""

    def __init__(self, lexicon: GradedLexicon, profile: Profile) -> None:
        self.lexicon = lexicon
        self.profile = profile

    def variants(self, form: str) -> list[Row]:
        """The same word with or without hyphens, or before or after a spelling reform."""
        return [row for row in self._by_variant.get(self._variant_key(form), ()) if canonical(row.lemma) != form]

    def compounds(self, form: str) -> list[Row]:
        """The same compound with other plural marks: "pommes de terre", "sèche-cheveu"."""
        return self._by_compound.get(compound_key(form), []) if _JOINTS.search(form) else []

    def reaccented(self, form: str) -> list[Row]:
        return [row for row in self._by_letters.get(fold(form), ()) if canonical(row.lemma) != form]

    def neighbours(self, form: str, most: int) -> list[tuple[int, Row]]:
        """Rows within so many slips of the form, nearest first."""
        near = process.extract(fold(form), self._spellings, scorer=OSA.distance, score_cutoff=most, limit=12)
        found = [(int(distance), row) for letters, distance, _ in near for row in self._by_letters[letters]]
        return sorted(found, key=lambda pair: (pair[0], -pair[1].total))

    def _variant_key(self, form: str) -> str:
        for pattern, replacement in self.profile.respellings:
            form = pattern.sub(replacement, form)
        return _JOINTS.sub("", form)

    def _index(self, key: Callable[[str], str]) -> dict[str, list[Row]]:
        index = defaultdict(list)
        for row in sorted(self.lexicon.rows, key=lambda row: -row.total):
            index[key(canonical(row.lemma).lower())].append(row)
        return dict(index)

    @cached_property
    def _by_variant(self) -> dict[str, list[Row]]:
        return self._index(self._variant_key)

    @cached_property
    def _by_compound(self) -> dict[str, list[Row]]:
        return self._index(compound_key)

    @cached_property
    def _by_letters(self) -> dict[str, list[Row]]:
        return self._index(fold)

    @cached_property
    def _spellings(self) -> list[str]:
        return list(self._by_letters)


def slips(form: str, lemma: str) -> int:
    """Letters added, lost, changed or swapped. Accents are not counted."""
    return OSA.distance(fold(form), fold(lemma))


def is_substitution(form: str, lemma: str) -> bool:
    return len(fold(form)) == len(fold(lemma)) and Hamming.distance(fold(form), fold(lemma)) == 1


def compound_key(form: str) -> str:
    """What a compound keeps whatever its hyphens and its plural marks."""
    return _JOINTS.sub(" ", _PLURAL_MARKS.sub("", form))
