"""Signs that the engine drops or mistakes, found again in the ink."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import ndimage

from rld_curation.ocr.engine import Glyph

INKED = 0.4
STAND_INS = set("-=#+*±×≈≡￥¥")  # what ≠ is read as


def restore_signs(glyphs: Sequence[Glyph], depth: np.ndarray, x_height: float) -> list[Glyph]:
    """Put back ≠ between two words, and a bullet before the first."""
    restored = list(glyphs)
    for columns, shape in _lone_shapes(depth, x_height):
        printed = [glyph for glyph in restored if glyph.text != " "]
        read = [glyph for glyph in printed if columns.start - 3 < glyph.x < columns.stop + 3]
        if not printed or not {glyph.text for glyph in read} <= STAND_INS:
            continue
        middle = (columns.start + columns.stop) / 2
        is_apart = all(abs(glyph.x - middle) > 0.75 * x_height for glyph in printed if glyph not in read)
        if middle < printed[0].x and not read and (shape > INKED).mean() > 0.65:
            restored.insert(0, Glyph("•", middle))
        elif is_apart and printed[0].x < middle < printed[-1].x and _is_unequal(shape, bool(read)):
            sign = [Glyph(" ", columns.start), Glyph("≠", middle), Glyph(" ", columns.stop)]
            restored = sorted([glyph for glyph in restored if glyph not in read] + sign, key=lambda glyph: glyph.x)
    return restored


def _lone_shapes(depth: np.ndarray, x_height: float) -> Iterator[tuple[slice, np.ndarray]]:
    """What stands between spaces and is about as large as a small letter, cropped to its ink."""
    margin = max(round(len(depth) / 2 - 0.65 * x_height), 7)
    depth = depth[margin:-margin]  # clear of the lines above and below
    inked = ndimage.binary_closing(depth.max(axis=0) > INKED, np.ones(max(round(0.25 * x_height), 1)))
    for (columns,) in ndimage.find_objects(ndimage.label(inked)[0]):
        rows = np.flatnonzero(depth[:, columns].max(axis=1) > INKED)
        shape = depth[rows[0] : rows[-1] + 1, columns]
        if all(0.45 * x_height < side < 1.6 * x_height for side in shape.shape):
            yield columns, shape


def _is_unequal(shape: np.ndarray, was_read: bool) -> bool:
    """Like + and =, ≠ is the same upside down. Unlike them, it changes in a mirror. Unlike a bracket, it is wide."""
    ink = ndimage.gaussian_filter(shape, 1, mode="constant")
    turned, mirrored = (np.corrcoef(ink.ravel(), other.ravel())[0, 1] for other in (ink[::-1, ::-1], ink[:, ::-1]))
    return bool(turned > 0.6 and (mirrored < turned - 0.07 if was_read else shape.shape[1] > 0.6 * len(shape)))
