"""Making one text of several readings, and saying how far to trust it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from rld_curation.ocr.repairs import looks_misread, repair
from rld_curation.ocr.spelling import IsWord, respell, unknown_words
from rld_curation.ocr.tesseract import Word

NON_WORD_COST = 1.6  # in misread letters
SURE = 0.85
UNSURE = 0.6
MIN_AGREEMENT = 0.7


@dataclass(frozen=True)
class Verdict:
    text: str
    confidence: float = 1  # Tesseract's, in the weakest word
    agreement: float = 1  # the share of readings that gave this text
    plausible: bool = True  # made of real words and ordinary punctuation

    @property
    def settled(self) -> bool:
        return self.plausible and self.agreement == 1 and self.confidence >= SURE

    @property
    def doubtful(self) -> bool:
        return not self.plausible or self.agreement < MIN_AGREEMENT or self.confidence < UNSURE


def vote(readings: Sequence[Sequence[Word]], language: str, is_word: IsWord) -> Verdict:
    texts = [repair(" ".join(word.text for word in words), language, is_word) for words in readings]
    confidences = [min((word.confidence for word in words), default=0) for words in readings]
    weights = [0.5 + confidence for confidence in confidences]
    if len(set(texts)) == 1 and max(confidences) >= SURE:
        text = texts[0]  # even if the lexicon lacks it: rare words and names are printed too
    else:
        chosen = "".join(_choose(versions, weights, is_word) for versions in _split_alike(texts, weights))
        text = repair(chosen, language, is_word)
    agreeing = [confidence for other, confidence in zip(texts, confidences, strict=True) if other == text]
    return Verdict(
        text,
        confidence=max(agreeing or confidences),
        agreement=len(agreeing) / len(texts),
        plausible=not unknown_words(text, is_word) and not looks_misread(text),
    )


def _distance(text: str, others: Sequence[str], weights: Sequence[float]) -> float:
    return sum(Levenshtein.distance(text, other) * w for other, w in zip(others, weights, strict=True)) / sum(weights)


def _align(pivot: str, text: str) -> list[str]:
    """What the text has in place of each character of the pivot, and then after its end."""
    cells = [*pivot, ""]
    for operation, at, source in reversed(Levenshtein.editops(pivot, text).as_list()):
        if operation == "insert":
            cells[at] = text[source] + cells[at]
        else:
            cells[at] = text[source] if operation == "replace" else ""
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
        return _distance(text, versions, weights) + NON_WORD_COST * bool(unknown_words(text, is_word))

    return min(candidates, key=cost)


def _letter_by_letter(pivot: str, versions: Sequence[str]) -> str:
    columns = zip(*(_align(pivot, version) for version in versions), strict=True)
    return "".join(Counter(column).most_common(1)[0][0] for column in columns)
