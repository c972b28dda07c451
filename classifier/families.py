"""Word families (gros, grossir; heureux, malheureux), from spelling alone.

A word joins the family of another word of the list when a known affix leads from that one to it. The rules favour
precision: short stems and ambiguous affixes (French re-, dé-, -ette) would link more strangers than relatives.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

SHORTEST_STEM = 4
SHORTEST_PREFIXED_BASE = 5
# After a short stem, these are often a coincidence: coupable, escalier, ramener, camarero.
LOOSE_SUFFIXES = frozenset({"able", "al", "ero", "eria", "ier", "iste", "ite", "ner"})
SHORTEST_LOOSE_STEM = 6


@dataclass(frozen=True)
class Derivations:
    """Without accents. `suffixes` maps each suffix to the endings that it replaces, "-" standing for none."""

    suffixes: dict[str, str]
    prefixes: tuple[str, ...]
    negations: tuple[str, ...]
    adjective_endings: tuple[str, ...]


DERIVATIONS = {
    "fr": Derivations(
        suffixes={
            "er": "e -", "ir": "e -", "sir": "-", "ement": "er e -", "ment": "-", "issement": "ir", "eusement": "eux",
            "ivement": "if", "ellement": "el", "amment": "ant", "emment": "ent", "ation": "er", "ateur": "er ation",
            "eur": "er e -", "euse": "eur", "trice": "teur", "age": "er", "issage": "ir", "able": "er", "ant": "er",
            "ance": "ant", "ence": "ent", "ite": "e -", "bilite": "ble", "ivite": "if", "esse": "e -", "eux": "e -",
            "iste": "e isme -", "isme": "e -", "ique": "ie e iste", "iser": "e -", "ier": "e -", "iere": "ier",
            "erie": "er ier e", "el": "e", "al": "e -", "nel": "-", "ner": "-", "tif": "tion", "teur": "tion",
        },
        prefixes=("mal", "anti", "auto", "super"),
        negations=("in", "im", "ir", "il", "des", "me"),
        adjective_endings=("ble", "ent", "ant", "el", "al", "ile", "ier", "ique", "ite", "ait", "u", "ete", "ain"),
    ),
    "es": Derivations(
        suffixes={
            "ar": "o a e -", "ear": "o a e", "ecer": "o e", "amente": "o", "mente": "-", "acion": "ar", "icion": "ir",
            "amiento": "ar", "imiento": "er ir", "ador": "ar", "edor": "er", "idor": "ir", "adora": "ar", "able": "ar",
            "ible": "er ir", "ante": "ar", "ancia": "ante", "encia": "ente", "idad": "o e -", "bilidad": "ble",
            "eza": "o e", "oso": "o a e -", "ista": "o a e ismo -", "ismo": "o a e -", "ico": "ia", "izar": "o a -",
            "ero": "o a e -", "eria": "o a e ero", "al": "o a e -", "tivo": "cion", "ado": "ar", "ido": "er ir",
            "arse": "ar", "erse": "er", "irse": "ir",
        },
        prefixes=("mal", "anti", "auto", "super"),
        negations=("in", "im", "ir", "des"),
        adjective_endings=("ble", "ente", "al", "il", "ico", "ivo", "ado", "idad", "iz", "sto", "uro"),
    ),
}  # fmt: skip


def families(lemmas: Sequence[str], language: str) -> list[list[str]]:
    """The families of two or more among `lemmas`, in alphabetical order. A language without rules has none."""
    if language not in DERIVATIONS:
        return []
    spellings: dict[str, list[str]] = {}
    for lemma in sorted(set(lemmas)):
        if lemma.isalpha() and lemma.islower():
            spellings.setdefault(_unaccented(lemma), []).append(lemma)

    # Each word has one parent at most, so that a wrong link cannot chain two families together.
    rules = DERIVATIONS[language]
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
        if cut < SHORTEST_LOOSE_STEM and word[cut:] in LOOSE_SUFFIXES:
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
