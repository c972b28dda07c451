"""Having Tesseract read each strip several times, prepared differently, so that its errors differ."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np
from PIL import Image
from scipy import ndimage

from rld_curation.ocr import tesseract
from rld_curation.ocr.ink import X_HEIGHT
from rld_curation.ocr.repairs import first_word, lower_stray_capital
from rld_curation.ocr.signs import count_unequal_signs, restore_signs
from rld_curation.ocr.spelling import IsWord
from rld_curation.ocr.strips import Strip
from rld_curation.ocr.tesseract import SeenWord
from rld_curation.ocr.voting import Verdict, vote

MODEL_HEIGHT = 48
SAMPLE_SIZE = 8


@dataclass(frozen=True)
class Preparation:
    margin: float  # above and below, in x-heights
    stretch: float  # condensed type reads better widened
    gamma: float  # below 1 thickens faint strokes, above 1 opens clogged ones
    blur: float = 0

    def apply(self, strip: Strip) -> Image.Image:
        depth = ndimage.gaussian_filter(strip.depth, self.blur) if self.blur else strip.depth
        rows, columns = np.nonzero(strip.depth >= 0.35 * strip.depth.max())
        # In a wider margin at either end, Tesseract imagines punctuation.
        left, right = columns.min() - 0.15 * X_HEIGHT, columns.max() + 1 + 0.15 * X_HEIGHT
        # Room for ascenders and descenders even in a line that has none, or its letters pass for capitals.
        top = min(rows.min(), strip.baseline - 1.35 * X_HEIGHT) - self.margin * X_HEIGHT
        bottom = max(rows.max() + 1, strip.baseline + 0.35 * X_HEIGHT) + self.margin * X_HEIGHT
        size = max(round((right - left) * self.stretch * MODEL_HEIGHT / (bottom - top)), 8), MODEL_HEIGHT
        grey = Image.fromarray((255 * (1 - depth**self.gamma)).astype(np.uint8))
        extent = (left, top, right, bottom)
        return grey.transform(size, Image.Transform.EXTENT, extent, Image.Resampling.BICUBIC, fillcolor=255)


FIRST_READINGS = (Preparation(0.15, 1.05, 0.9, 0.7), Preparation(0.3, 1.2, 0.8, 0.8))
FURTHER_READINGS = (Preparation(0.45, 1.15, 1.2, 0.7), Preparation(0.15, 1.2, 0.8), Preparation(0.5, 1.1, 0.8, 0.6))
MAX_READ_FURTHER = 150  # bounds the time spent on a dense and poor page


def recognise(strips: Sequence[Strip], language: str, is_word: IsWord) -> list[Verdict]:
    readings = _read(strips, FIRST_READINGS, language)
    verdicts = [_decide(strip, reading, language, is_word) for strip, reading in zip(strips, readings, strict=True)]
    unsettled = [index for index, verdict in enumerate(verdicts) if not verdict.settled]
    unsettled = sorted(unsettled, key=lambda index: not verdicts[index].doubtful)[:MAX_READ_FURTHER]
    further = _read([strips[index] for index in unsettled], FURTHER_READINGS, language)
    for index, more in zip(unsettled, further, strict=True):
        verdicts[index] = _decide(strips[index], readings[index] + more, language, is_word)
    openings = Counter(first_word(verdict.text) for verdict in verdicts)
    return [replace(verdict, text=lower_stray_capital(verdict.text, openings)) for verdict in verdicts]


def _decide(strip: Strip, readings: Sequence[list[SeenWord]], language: str, is_word: IsWord) -> Verdict:
    unequal_signs = count_unequal_signs(strip.depth)
    verdict = vote([restore_signs(words, unequal_signs) for words in readings], language, is_word)
    return verdict if verdict.text.count("≠") == unequal_signs else replace(verdict, plausible=False)


def legibility(strips: Sequence[Strip], language: str, turn: int = 0) -> float:
    """Tesseract's confidence in a few of the longer strips, turned by so many degrees."""
    wider = sorted(strips, key=lambda strip: strip.box.width)[len(strips) // 2 :]
    sample = [FIRST_READINGS[0].apply(strip).rotate(turn) for strip in wider[:: len(wider) // SAMPLE_SIZE + 1]]
    return fmean([word.confidence for line in tesseract.read_lines(sample, language) for word in line] or [0])


def _read(strips: Sequence[Strip], preparations: Sequence[Preparation], language: str) -> list[list[list[SeenWord]]]:
    images = [preparation.apply(strip) for strip in strips for preparation in preparations]
    lines = tesseract.read_lines(images, language)
    return [lines[start : start + len(preparations)] for start in range(0, len(lines), len(preparations))]
