"""Undoing tilt, perspective and the curve near the spine, from the print alone: a page's edges may not show."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.polynomial import polynomial

from rld_curation.ocr.strips import Strip, resample, usual_thickness

STIFFNESS = np.array([[0.01, 0.5], [0.5, 0.5], [0.7, 0.7], [0.7, 0.7], [0.7, 0.7]])  # what each term of a bend costs
GRID = 16


def flatten(image: np.ndarray, strips: Sequence[Strip]) -> np.ndarray:
    """The page with level lines and upright columns."""
    height, width = image.shape[:2]
    centre, radius = np.array([width, height]) / 2, max(width, height) / 2
    bend, unit = _fit_bend(strips, centre, radius), usual_thickness(strips) / radius
    # Each line's start, then its end. Straightening may push them out of the frame, which then grows.
    x, y = ((np.array([(x, each.middle(x)) for each in strips for x in (each.left, each.right)]) - centre) / radius).T
    v = y
    for _ in range(4):  # converges on the height of each before it sank
        v = y - polynomial.polyval2d(x, v, bend)
    lean, fan = _fit_lean(x[::2], v[::2], unit)
    u, margin = (x - lean * v) / (1 + fan * v), 3 * unit
    low = np.minimum(-centre / radius, (u.min() - margin, v.min() - margin))
    high = np.maximum(centre / radius, (u.max() + margin, v.max() + margin))
    size = np.minimum((high - low) * radius, 3 * radius).round().astype(int)
    steps = size // GRID + 2
    u, v = np.meshgrid(*(a + (b - a) * (np.arange(n) + 0.5) / n for a, b, n in zip(low, high, steps, strict=True)))
    x = u * (1 + fan * v) + lean * v
    y = v + polynomial.polyval2d(x, v, bend)
    sources = (np.dstack((x, y)) * radius + centre - 0.5).astype(np.float32)
    return resample(image, cv2.resize(sources, size.tolist()))


def _fit_bend(strips: Sequence[Strip], centre: np.ndarray, radius: float) -> np.ndarray:
    """How far each line has sunk at each x, as a polynomial whose slope is that of the strips."""
    samples: list[tuple[float, float, float]] = []
    for strip in strips:
        pieces = int((strip.right - strip.left) / (5 * strip.thickness))
        xs = np.linspace(strip.left, strip.right, pieces + 1)
        ys = strip.middle(xs)
        samples += zip((xs[1:] + xs[:-1]) / 2, (ys[1:] + ys[:-1]) / 2, np.diff(ys) / np.diff(xs), strict=True)
    if not samples:
        return np.zeros((1, 1))
    x, y, slopes = np.array(samples).T
    degrees = [count - 1 for count in STIFFNESS.shape]  # across and down
    terms = polynomial.polyvander2d((x - centre[0]) / radius, (y - centre[1]) / radius, degrees)
    weights = np.ones(len(slopes))
    for _ in range(6):  # least squares, in which the samples that miss come to count for little
        weighted = terms.T * weights
        fitted = np.linalg.solve(weighted @ terms + np.diag((0.3 * STIFFNESS.ravel()) ** 2), weighted @ slopes)
        weights = 1 / (1 + ((terms @ fitted - slopes) / 0.03) ** 2)
    return polynomial.polyint(fitted.reshape(STIFFNESS.shape), axis=0)


def _fit_lean(x: np.ndarray, y: np.ndarray, unit: float) -> tuple[float, float]:
    """How the left edges of columns lean, and fan out: the pair that lines up the most starts of lines."""
    above, below = np.nonzero((y - y[:, None] > unit) & (y - y[:, None] < 40 * unit))
    near = abs(x[below] - x[above]) < 0.5 * (y[below] - y[above]) + unit
    above, below = (each[near][:: near.sum() // 1500 + 1] for each in (above, below))
    if len(above) < 6:
        return 0, 0
    slopes, drops = (x[below] - x[above]) / (y[below] - y[above]), y[below] - y[above]
    lean, fan = (each.reshape(-1, 1) for each in np.meshgrid(np.linspace(-0.5, 0.5, 101), np.linspace(-0.24, 0.24, 25)))
    misses = (slopes - lean - fan * (x[above] - lean * y[above]) / (1 + fan * y[above])) * drops / (0.4 * unit)
    best = (np.exp(-(misses**2)).mean(axis=1) * (1 - 0.5 * abs(fan[:, 0]) - 0.1 * abs(lean[:, 0]))).argmax()
    return float(lean[best, 0]), float(fan[best, 0])
