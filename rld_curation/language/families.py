"""Word families (gros, grossir; heureux, malheureux), from spelling alone.

A word joins the family of another word of the list when a known affix leads from that one to it. The rules favour
precision: short stems and ambiguous affixes (French re-, dé-, -ette) would link more strangers than relatives.
"""

import unicodedata
from collections.abc import Iterator, Sequence

from rld_curation.language.profiles import profile_of
from rld_curation.language.profiles.profile import Derivations

SHORTEST_STEM = 4
SHORTEST_PREFIXED_BASE = 5
SHORTEST_LOOSE_STEM = 6


def families(lemmas: Sequence[str], language: str) -> list[list[str]]:
    """The families of two or more among `lemmas`, in alphabetical order. A language without rules has none."""
    spellings: dict[str, list[str]] = {}
    for lemma in sorted(set(lemmas)):
        if lemma.isalpha() and lemma.islower():
            spellings.setdefault(_unaccented(lemma), []).append(lemma)

    # Each word has one parent at most, so that a wrong link cannot chain two families together.
    rules = profile_of(language).derivations
    parent: dict[str, str] = {}

    def root(word: str) -> str:
        while word in parent:
            word = parent[word]
        return word

    for word in spellings:
        if base := next((base for base in _bases(word, rules) if base in spellings and root(base) != word), None):
            parent[word] = base
    members: dict[str, list[str]] = {}
    for word in spellings:
        members.setdefault(root(word), []).append(word)
    return sorted(
        sorted(lemma for word in words for lemma in spellings[word]) for words in members.values() if len(words) > 1
    )


def _bases(word: str, rules: Derivations) -> Iterator[str]:
    """The words that `word` could derive from, by its longest suffix first."""
    for cut in range(max(SHORTEST_STEM, len(word) - 8), len(word) - 1):
        if cut < SHORTEST_LOOSE_STEM and word[cut:] in rules.loose_suffixes:
            continue
        for ending in rules.suffixes.get(word[cut:], "").split():
            yield word[:cut] + ending.strip("-")
    negations = rules.negations if word.endswith(rules.adjective_endings) else ()
    for prefix in rules.prefixes + negations:
        if word.startswith(prefix) and len(word) - len(prefix) >= SHORTEST_PREFIXED_BASE:
            yield word.removeprefix(prefix)


def _unaccented(word: str) -> str:
    if word.isascii():
        return word
    letters = unicodedata.normalize("NFD", word.replace("ñ", "ny"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
