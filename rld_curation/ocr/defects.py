"""What calls for another picture of the page."""

from collections.abc import Sequence
from itertools import compress

import cv2
import numpy as np

from rld_curation.ocr.boxes import Box
from rld_curation.ocr.engine import Glyph
from rld_curation.ocr.strips import Strip

MAX_HESITANT = 0.04  # of the letters. Past this, about one line in five is flagged


def is_cut_off(strips: Sequence[Strip], image: np.ndarray) -> bool:
    """Whether lines run into the edge of the picture. One or two that stand apart are often a watermark."""
    cut = [strip for strip in strips if _touches_edge(strip, image[..., 1])]
    stacked = ((one, other) for one in cut for other in strips if other.left < one.right and one.left < other.right)
    return len(cut) >= 3 or any(0 < abs(one.y - other.y) < 4 * other.thickness for one, other in stacked)


def _touches_edge(strip: Strip, grey: np.ndarray) -> bool:
    height, width = grey.shape
    reach = 1.5 * strip.thickness, 3.5 * strip.thickness  # as far as the next line, which is not found if it is cut
    box = Box(strip.left, strip.y, strip.right, strip.y).padded(*reach, (width, height))
    patch = grey[box.slices()]
    edges = compress((patch[:, 0], patch[0], patch[:, -1], patch[-1]), np.equal(box, (0, 0, width, height)))
    return any(edge.min() < np.quantile(patch, (0.02, 0.7)).mean() for edge in edges)


def is_blurred(readings: Sequence[Sequence[Glyph]], image: np.ndarray) -> bool:
    """Blur is judged by its harm: soft print that reads well needs no second photo."""
    hesitant = [glyph.confidence < 0.95 for glyphs in readings for glyph in glyphs if glyph.text.isalpha()]
    if len(hesitant) >= 30:
        return bool(np.mean(hesitant) > MAX_HESITANT)
    # Next to nothing was read: the page is blank, unless it is covered with smudges.
    small = cv2.resize(image[..., 1], (300, 300), interpolation=cv2.INTER_AREA)
    return bool((small < 0.94 * cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((9, 9)))).mean() > 0.015)
