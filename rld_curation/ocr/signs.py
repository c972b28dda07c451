"""Signs that Tesseract's models lack, known by their symmetries."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
from scipy import ndimage

from rld_curation.ocr.ink import X_HEIGHT
from rld_curation.ocr.tesseract import SeenWord

INKED = 0.4
# What Tesseract gives for ≠: signs, whatever its confidence, and with little of it, some digits too.
STAND_IN = re.compile(r"[#*£¥æ%&+=»«<>“”\"zZxÀ]{1,2}")
HESITANT = 0.8
ORNAMENT = re.compile(r"[>»›*+°©®—-]{1,2}")
GRAMMAR_TERM = re.compile("inf|ind|sub|nom|adj|adv|verb|part|ger|gér|art")  # "il faut + infinitif"


def restore_signs(words: Sequence[SeenWord], unequal_signs: int) -> list[SeenWord]:
    """Put ≠ and bullets back. What Tesseract made of them says nothing about how well it read the line."""
    restored = list(words)
    for index, (text, confidence) in enumerate(words):
        is_hesitant = confidence < HESITANT
        if unequal_signs and (STAND_IN.fullmatch(text) or (is_hesitant and text in ("2", "4", "7"))):
            restored[index] = SeenWord("≠", 1)
        elif index == 0 and len(words) > 1 and ORNAMENT.fullmatch(text):
            restored[index] = SeenWord("•", 1)
        elif text == "+" and is_hesitant and not any(GRAMMAR_TERM.match(word.text) for word in words[index:]):
            restored[index] = SeenWord("≠", confidence)  # too worn to be known by its shape
    return restored


def bullet_end(depth: np.ndarray) -> int:
    """The column where a round or square bullet at the start of a strip ends, or 0."""
    for columns, glyph in _lone_glyphs(depth):
        height, width = glyph.shape
        is_compact = 0.3 * X_HEIGHT < width < 1.1 * X_HEIGHT and 0.7 < width / height < 1.4
        is_followed = depth[:, columns.stop :].max(initial=0) > INKED
        is_solid = (glyph > INKED).mean() > 0.7 and min(_symmetries(glyph)) > 0.85
        return columns.stop + 2 if is_compact and is_solid and is_followed else 0
    return 0


def count_unequal_signs(depth: np.ndarray) -> int:
    return sum(_is_unequal_sign(glyph) for _, glyph in _lone_glyphs(depth))


def _is_unequal_sign(glyph: np.ndarray) -> bool:
    """Like + and =, ≠ is the same upside down. Unlike them, it changes in a mirror."""
    height, width = glyph.shape
    if not (0.5 * X_HEIGHT < height < 1.22 * X_HEIGHT and 0.58 < width / height < 1.28):
        return False
    turned, mirrored = _symmetries(glyph)
    centre = glyph[height // 2 - 1 : height // 2 + 2, width // 2 - 1 : width // 2 + 2].mean()
    return bool(turned > 0.7 and mirrored < min(turned - 0.07, 0.8) and centre > INKED)


def _lone_glyphs(depth: np.ndarray) -> Iterator[tuple[slice, np.ndarray]]:
    """What stands between spaces, cropped to its ink."""
    inked = ndimage.binary_closing(depth.max(axis=0) > INKED, np.ones(4))
    for (columns,) in ndimage.find_objects(ndimage.label(inked)[0]):
        rows = np.flatnonzero(depth[:, columns].max(axis=1) > INKED)
        yield columns, depth[rows[0] : rows[-1] + 1, columns]


def _symmetries(glyph: np.ndarray) -> tuple[float, float]:
    """How like itself a glyph is when turned upside down, and in a mirror."""
    shape = ndimage.gaussian_filter(glyph, 0.7, mode="constant")
    shape -= shape.mean()
    energy = float(np.square(shape).sum()) or 1
    return float((shape * shape[::-1, ::-1]).sum()) / energy, float((shape * shape[:, ::-1]).sum()) / energy
