"""Telling print from paper, under uneven light and on coloured bands."""

from dataclasses import dataclass

import numpy as np
from PIL import Image
from scipy import ndimage

from rld_curation.ocr.boxes import Box

X_HEIGHT = 14  # pages are scaled to about this size of type, the unit of every distance in the layout
EIGHT_WAYS = np.ones((3, 3), bool)
FAINTEST_INK = 0.1
FAINTEST_STROKE = 0.18


@dataclass(frozen=True)
class Ink:
    depth: np.ndarray  # how much darker than its paper each pixel is, from 0 to 1
    mask: np.ndarray  # the pixels that are print
    rules: list[Box]  # the horizontal rules, which are no longer in the other two


def find_ink(image: Image.Image) -> Ink:
    """The print on a straight page whose type is `X_HEIGHT` high."""
    grey = _with_plates_inverted(np.asarray(image.convert("L")))
    depth = _depth(grey, 2 * X_HEIGHT + 1)
    mask = _mask(depth, 2 * X_HEIGHT + 1)
    across = _long_runs(mask, (1, 6 * X_HEIGHT + 1))
    ruled = ndimage.maximum_filter(across | _long_runs(mask, (5 * X_HEIGHT + 1, 1)), 3)
    depth[ruled] = 0
    return Ink(depth, mask & ~ruled, [Box(*edges) for edges in label_blots(across)[1].tolist()])


def rough_mask(image: Image.Image) -> np.ndarray:
    """The letter-sized print on a page whose size of type is not known yet."""
    window = max(max(image.size) // 120, 7) * 2 + 1
    labels, boxes = label_blots(_mask(_depth(np.asarray(image.convert("L")), window), window))
    extent = (boxes[:, 2:] - boxes[:, :2]).max(axis=1)
    return np.r_[False, (extent >= 4) & (extent < max(5 * window, 150))][labels]


def estimate_x_height(mask: np.ndarray) -> float:
    boxes = label_blots(mask)[1]
    if not len(boxes):
        return X_HEIGHT
    widths, heights = (boxes[:, 2:] - boxes[:, :2]).T
    # Weighted so that neither dust, nor dashes, nor a large title outweighs the text.
    return float(np.quantile(heights, 0.35, weights=np.minimum(widths, heights), method="inverted_cdf"))


def label_blots(mask: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each connected blot numbered from 1, and a row of left, top, right and bottom for each."""
    labels, _ = ndimage.label(mask, EIGHT_WAYS)
    return labels, np.array([Box.of_slices(*where) for where in ndimage.find_objects(labels)], int).reshape(-1, 4)


def _depth(grey: np.ndarray, window: int) -> np.ndarray:
    # Closing wipes out strokes thinner than the window, and keeps the edges of bands and shadows.
    # On a smoothed copy it is not lifted by grain, but there it blurs those edges: so take the darker of the two.
    closed = [ndimage.grey_closing(copy, window) for copy in (grey, ndimage.uniform_filter(grey, 3))]
    paper = np.minimum(*closed).astype(np.float32)
    # What is much darker than the page is the desk under it, whose grain must not be magnified.
    depth = (paper - grey) / np.maximum(paper, 0.7 * np.quantile(paper[::5, ::5], 0.9) + 1)
    grain = np.median(depth[::5, ::5])
    return (depth - grain).clip(0, 1)


def _mask(depth: np.ndarray, window: int) -> np.ndarray:
    """Ink is judged against the darkest stroke nearby, which keeps pale type and drops show-through."""
    peak = ndimage.maximum_filter(depth, window)
    grain = 3 * np.quantile(depth[::5, ::5], 0.7)
    floor = max(FAINTEST_INK, grain)
    strokes = depth[depth > floor]
    if not strokes.size:
        return np.zeros(depth.shape, bool)
    return (depth > np.maximum(0.38 * peak, floor)) & (peak > max(0.4 * np.quantile(strokes, 0.85), FAINTEST_STROKE))


def _long_runs(mask: np.ndarray, shape: tuple[int, int]) -> np.ndarray:
    """Rules: unbroken for longer than any letter, and thin, unlike a word whose letters have run together."""
    runs = ndimage.grey_opening(mask, shape)
    sideways = (X_HEIGHT // 2, 1) if shape[0] == 1 else (1, X_HEIGHT // 2)
    crowded = ndimage.uniform_filter(mask.astype(np.float32), np.maximum(shape, np.multiply(sideways, 2))) > 0.55
    return runs & ~crowded


def _with_plates_inverted(grey: np.ndarray) -> np.ndarray:
    """Turn light lettering on a dark plate into dark lettering on paper."""
    paper = ndimage.grey_closing(grey, 10 * X_HEIGHT + 1)
    labels, boxes = label_blots(grey < 0.75 * paper)
    result = grey.copy()
    for number, edges in enumerate(boxes.tolist(), 1):
        box = Box(*edges)
        if box.height < 1.8 * X_HEIGHT or box.width < 3 * X_HEIGHT:
            continue
        where = box.slices()
        dark = labels[where] == number
        if dark.mean() < 0.55:
            continue
        plate = ndimage.binary_fill_holes(dark)
        darkest, tone, lightest = np.quantile(grey[where][plate], (0.01, 0.5, 0.99))
        if lightest - tone > max(tone - darkest, 30):
            lettering = ((grey[where] - tone) / (lightest - tone)).clip(0, 1)
            lettering *= ndimage.binary_erosion(plate, iterations=2)
            around = box.padded(3, 3, within=grey.shape[::-1]).slices()
            result[around] = paper[around]
            result[where] = paper[where] * (1 - 0.8 * lettering)
    return result
