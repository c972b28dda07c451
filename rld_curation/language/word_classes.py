"""The parts of speech that a written word can be, for the rules that read a line by its grammar."""

from collections import defaultdict
from functools import lru_cache

from rld_curation.language.lexicon import GradedLexicon
from rld_curation.language.morphology import Morphology
from rld_curation.language.tags import OTHER

INFLECTING = ("NOM", "ADJ")
BARELY = 0.01  # The weight of a reading that only a dictionary knows.
MOSTLY = 0.6
WELL_KNOWN = 20  # Per million words.


class WordClasses:
    """Takes words in canonical typography and lower case."""

    def __init__(self, lexicon: GradedLexicon, morphology: Morphology) -> None:
        self.lexicon = lexicon
        self.morphology = morphology
        self.profile = morphology.profile
        self.shares = lru_cache(maxsize=50_000)(self._shares)

    def commonest(self, word: str) -> str:
        shares = self.shares(word)
        return max(shares, key=shares.__getitem__, default="")

    def are_alike(self, word: str, other: str) -> bool:
        """Whether the two can have one part of speech. An unknown word can have any."""
        own, theirs = self.shares(word), self.shares(other)
        return not (own and theirs) or bool(own.keys() & theirs.keys())

    def are_a_couple(self, word: str, other: str) -> bool:
        if {(word, other), (other, word)} & set(self.profile.couples):
            return True
        guesses = self.morphology.guesses(other)
        return any(guess.lemma == word and guess.feminine and not guess.participle for guess in guesses)

    def is_plain_noun(self, word: str) -> bool:
        """Not one that may qualify another, as a rare noun that is also a participle does: "café cortado"."""
        shares = self.shares(word)
        if shares.get("NOM", 0) < MOSTLY or "INT" in shares:
            return False
        verbs = (guess.lemma for guess in self.morphology.guesses(word) if guess.participle)
        is_participle = any(self.lexicon.get(verb, "VER") for verb in verbs)
        return not is_participle or any(row.total > WELL_KNOWN for row in self.lexicon.with_lemma(word))

    def is_ending(self, text: str, base: str) -> bool:
        """Whether the text, printed without a hyphen, fits the base as its feminine or plural ending."""
        return len(text) < 8 and bool(self.profile.bare_ending.fullmatch(f"{base[-8:]},{text}"))

    def is_word(self, word: str) -> bool:
        return bool(self.lexicon.with_lemma(word)) or self.morphology.knows(word)

    def _shares(self, word: str) -> dict[str, float]:
        """Each tag's part in the word's use. A participle counts as an adjective."""
        if self.profile.reflexive_infinitive.fullmatch(word):
            return {"VER": 1.0}
        if word in self.profile.irregular and not self.profile.is_function_word(word):
            word = self.profile.irregular[word]
        weights: dict[str, float] = defaultdict(float)
        for row in self.lexicon.with_lemma(word):
            weights[row.tag] += max(row.total, BARELY)
        for tag, weight in () if weights else self._as_a_form(word):
            weights[tag] += weight
        weights.pop(OTHER, None)
        return {tag: weight / sum(weights.values()) for tag, weight in weights.items()}

    def _as_a_form(self, word: str) -> list[tuple[str, float]]:
        readings = self.morphology.readings(word)
        if tagged := [each for each in readings if each.tag]:
            return [("ADJ" if each.participle else each.tag, each.frequency + BARELY) for each in tagged]
        found = []
        for guess in self.morphology.guesses(word):
            for row in self.lexicon.with_lemma(guess.lemma):
                if guess.participle and row.tag == "VER":
                    found.append(("ADJ", BARELY))
                elif not guess.participle and row.tag in INFLECTING:
                    found.append((row.tag, row.total + BARELY))
        return found
