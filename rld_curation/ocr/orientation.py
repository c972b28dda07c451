"""Turning a picture the right way up, and parting a spread."""

from collections.abc import Sequence

import cv2
import numpy as np

from rld_curation.ocr import engine
from rld_curation.ocr.strips import Strip, find_cores, survey, trace

SAMPLE_SIZE = 5


def upright(image: np.ndarray) -> tuple[np.ndarray, list[Strip]]:
    mask = survey(image)
    if sum(core[:, 1].var() - core[:, 0].var() for core in find_cores(mask)) > 0:  # the lines run downwards
        image = cv2.rotate(image, cv2.ROTATE_90_CLOCKWISE)
        mask = survey(image)  # sideways lines are found less well
    strips = trace(find_cores(mask))
    if _is_upside_down(image, strips):
        return cv2.rotate(image, cv2.ROTATE_180), trace(find_cores(mask[::-1, ::-1]))
    return image, strips


def find_fold(image: np.ndarray, strips: Sequence[Strip]) -> tuple[float, float] | None:
    """Where the fold of a spread meets the top and the bottom of the picture."""
    height, width = image.shape[:2]
    if width < 1.1 * height or len(strips) < 8:
        return None
    gap, middle, lean = max(_widest_gap(strips, lean, width, height) for lean in np.linspace(-0.15, 0.15, 31))
    sides = [[strip for strip in strips if (strip.left < middle) == is_left] for is_left in (True, False)]
    if not gap or not all(sides):
        return None
    rows = np.arange(height // 5, height * 4 // 5, 4)[:, None]
    across = np.arange(middle - gap / 2, middle + gap / 2)
    columns = (across + lean * (rows - height / 2)).astype(int).clip(0, width - 1)
    light = np.median(image[rows, columns, 1], axis=0)
    darkest = int(light.argmin())
    # A table's rule is dark too, but a fold casts a shadow.
    is_valley = light[darkest] < 0.9 * min(light[: darkest + 1].max(), light[darkest:].max())
    if is_valley and (light < 0.95 * light.max()).sum() > 0.008 * width:
        middle = across[darkest]
    elif gap < 0.08 * width or not all(_fills_a_page(side, width, height) for side in sides):
        return None
    else:
        middle = np.clip(width / 2, middle - gap / 4, middle + gap / 4)
    return middle - lean * height / 2, middle + lean * height / 2


def _widest_gap(strips: Sequence[Strip], lean: float, width: int, height: int) -> tuple[float, float, float]:
    """The width and middle of the widest blank band, leaning so, that comes near the middle of the picture."""
    spans = np.array([(strip.left, strip.right, strip.y - height / 2) for strip in strips])
    spans = np.sort(spans[:, :2] - lean * spans[:, 2:], axis=0)
    starts, ends = spans[:-1, 1], spans[1:, 0]
    gaps = np.where((starts < 0.56 * width) & (ends > 0.44 * width), ends - starts, 0).clip(min=0)
    widest = gaps.argmax()
    return float(gaps[widest]), float(starts[widest] + ends[widest]) / 2, lean


def _fills_a_page(strips: Sequence[Strip], width: int, height: int) -> bool:
    across = max(strip.right for strip in strips) - min(strip.left for strip in strips)
    return bool(across > 0.25 * width and np.ptp([strip.y for strip in strips]) > 0.6 * height)


def _is_upside_down(image: np.ndarray, strips: Sequence[Strip]) -> bool:
    longer = sorted(strips, key=lambda strip: strip.right - strip.left)[len(strips) // 2 :]
    crops = [strip.crop(image)[:, :320] for strip in longer[:: len(longer) // SAMPLE_SIZE + 1]]
    return _legibility([crop[::-1, ::-1] for crop in crops]) > 1.1 * _legibility(crops)


def _legibility(crops: Sequence[np.ndarray]) -> float:
    return sum(glyph.confidence**4 for line in engine.read_strips(crops) for glyph in line if glyph.text.isalpha())
