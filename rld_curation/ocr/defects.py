"""What calls for another picture of the page."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from rld_curation.ocr.boxes import Box
from rld_curation.ocr.engine import Glyph
from rld_curation.ocr.strips import Strip

MAX_HESITANT = 0.1


def is_cut_off(strips: Sequence[Strip], image: np.ndarray) -> bool:
    """Whether several lines run into the edge of the picture. One alone is often a watermark."""
    return sum(_touches_edge(strip, image[..., 1]) for strip in strips) >= 3


def _touches_edge(strip: Strip, grey: np.ndarray) -> bool:
    height, width = grey.shape
    box = Box(strip.left, strip.y, strip.right, strip.y).padded(1.5 * strip.thickness, strip.thickness, (width, height))
    patch = grey[box.slices()]
    edges = compress((patch[:, 0], patch[0], patch[:, -1], patch[-1]), np.equal(box, (0, 0, width, height)))
    return any(edge.min() < np.quantile(patch, (0.02, 0.7)).mean() for edge in edges)


def is_blurred(readings: Sequence[Sequence[Glyph]]) -> bool:
    """Blur is judged by its harm: soft print that reads well needs no second photo."""
    hesitant = [glyph.confidence < 0.8 for glyphs in readings for glyph in glyphs if glyph.text.isalpha()]
    unread = sum(not glyphs for glyphs in readings)
    return len(readings) >= 5 and (unread > len(readings) / 2 or bool(np.mean(hesitant or 1) > MAX_HESITANT))
