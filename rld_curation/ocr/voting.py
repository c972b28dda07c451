"""Making one text of several readings, and saying how far to trust it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from rld_curation.ocr.repairs import SAME_SHAPE_IN_CAPITALS, looks_misread, repair
from rld_curation.ocr.spelling import WORD, IsWord, respell, unknown_words
from rld_curation.ocr.tesseract import SeenWord

ODDITY_COST = 1.6  # in misread letters
SURE = 0.85
UNSURE = 0.7
MIN_AGREEMENT = 0.6


@dataclass(frozen=True)
class Verdict:
    text: str
    confidence: float = 1  # Tesseract's, in the weakest word
    agreement: float = 1  # the share of readings that gave this text
    plausible: bool = True  # made of real words and ordinary punctuation
    contested: bool = False  # another reading, as plausible, has other words

    @property
    def settled(self) -> bool:
        return self.plausible and self.agreement == 1 and self.confidence >= SURE

    @property
    def legible(self) -> bool:
        """Whether this is text at all. Any smudge can pass for a letter or two."""
        return (self.plausible or self.confidence >= UNSURE) if len(self.text) > 3 else not self.doubtful

    @property
    def doubtful(self) -> bool:
        is_weak = self.agreement < MIN_AGREEMENT or self.confidence < UNSURE
        return is_weak or self.contested or not self.plausible


def vote(readings: Sequence[Sequence[SeenWord]], language: str, is_word: IsWord) -> Verdict:
    texts = [repair(" ".join(word.text for word in words), language, is_word) for words in readings]
    texts = [_in_small_letters(text, texts) for text in texts]
    confidences = [min((word.confidence for word in words), default=0) for words in readings]
    weights = [0.5 + confidence for confidence in confidences]
    if len(set(texts)) == 1 and max(confidences) >= SURE:
        # Rare words and names are printed too. Only a long one is unlikely to be a letter from another by chance.
        text = respell(texts[0], is_word, shortest=9)
    else:
        chosen = "".join(_choose(versions, weights, is_word) for versions in _split_alike(texts, weights))
        text = repair(chosen, language, is_word)

    def is_plausible(reading: str) -> bool:
        return not unknown_words(reading, is_word) and not looks_misread(reading)

    agreeing = [confidence for other, confidence in zip(texts, confidences, strict=True) if other == text]
    rivals = [other for other in texts if WORD.findall(other) != WORD.findall(text) and is_plausible(other)]
    return Verdict(text, max(agreeing or confidences), len(agreeing) / len(texts), is_plausible(text), bool(rivals))


def _in_small_letters(text: str, readings: Sequence[str]) -> str:
    """Tesseract often takes a small s, c or u for a capital, and seldom the reverse."""
    seen = {word[0] for reading in readings for word in re.finditer(r"\w+", reading)}
    capitalised = rf"\b[{SAME_SHAPE_IN_CAPITALS}][a-zà-ÿ]+"
    return re.sub(capitalised, lambda word: word[0].lower() if word[0].lower() in seen else word[0], text)


def _distance(text: str, others: Sequence[str], weights: Sequence[float]) -> float:
    return sum(Levenshtein.distance(text, other) * w for other, w in zip(others, weights, strict=True)) / sum(weights)


def _align(pivot: str, text: str) -> list[str]:
    """What the text has in place of each character of the pivot, and then after its end."""
    cells = [*pivot, ""]
    for edit in reversed(list(Levenshtein.editops(pivot, text))):
        at, source = edit.src_pos, edit.dest_pos
        if edit.tag == "insert":
            cells[at] = text[source] + cells[at]
        else:
            cells[at] = text[source] if edit.tag == "replace" else ""
    return cells


def _split_alike(texts: Sequence[str], weights: Sequence[float]) -> list[list[str]]:
    """For each word of the most central reading, every reading's version of it."""
    pivot = min(texts, key=lambda text: _distance(text, texts, weights))
    aligned = [_align(pivot, text) for text in texts]
    cuts = [0, *(space.end() for space in re.finditer("[ /]", pivot)), len(pivot) + 1]
    return [["".join(cells[start:end]) for cells in aligned] for start, end in pairwise(cuts)]


def _choose(versions: Sequence[str], weights: Sequence[float], is_word: IsWord) -> str:
    """The version closest to all the others. Being a real word counts; being a common one does not."""
    seen = [*dict.fromkeys(versions)]
    seen.append(_letter_by_letter(min(seen, key=lambda text: _distance(text, versions, weights)), versions))
    candidates = seen + [respell(version, is_word) for version in seen]

    def cost(text: str) -> float:
        # Dots are often lost, and never made up three at a time.
        lost_dots = "..." not in text and any("..." in version for version in versions)
        oddities = bool(unknown_words(text, is_word)) + 2 * lost_dots
        return _distance(text, versions, weights) + ODDITY_COST * oddities

    return min(candidates, key=cost)


def _letter_by_letter(pivot: str, versions: Sequence[str]) -> str:
    columns = zip(*(_align(pivot, version) for version in versions), strict=True)
    return "".join(Counter(column).most_common(1)[0][0] for column in columns)
