"""How the type of a strip looks, beside the page's ordinary text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image

from rld_curation.ocr.strips import Strip

ITALIC_SLANT = 0.2


@dataclass(frozen=True)
class Style:
    size: float = 1  # 1 for ordinary text
    weight: float = 1  # likewise, the thickness of its strokes
    coloured: bool = False
    italic: bool = False

    @property
    def prominent(self) -> bool:
        """Size and weight are measured too roughly for a little of either to be enough."""
        emphasis = 0.7 * (self.size - 1) + (self.weight - 1) + 0.32 * self.coloured
        return emphasis > 0.34


def measure_styles(strips: Sequence[Strip], texts: Sequence[str], image: Image.Image) -> list[Style]:
    sizes = np.array([strip.box.height / _extent(text) for strip, text in zip(strips, texts, strict=True)])
    weights = np.array([_stroke_width(strip.depth) for strip in strips])
    tints = np.array([_tint(image.crop(strip.box)) for strip in strips])
    coloured = np.linalg.norm(tints - np.median(tints, axis=0), axis=1) > 0.17
    sizes, weights = sizes / np.median(sizes), weights / np.median(weights)
    return [
        Style(float(size), float(weight), bool(in_colour), _is_italic(strip.depth))
        for size, weight, in_colour, strip in zip(sizes, weights, coloured, strips, strict=True)
    ]


def _extent(text: str) -> float:
    """How many x-heights the text takes, from its highest letter to its lowest."""
    rises = bool(re.search(r"[^acegmnopqrsuvwxyzçœ\s.,;:-]", text))
    descends = bool(re.search(r"[gjpqyç()\[\]]", text))
    return 1 + 0.4 * rises + 0.36 * descends


def _stroke_width(depth: np.ndarray) -> float:
    """Area over half the outline."""
    return float(2 * depth.sum() / max(np.hypot(*np.gradient(depth)).sum(), 1))


def _tint(crop: Image.Image) -> np.ndarray:
    """The share of each primary in the light that the ink takes from the paper."""
    pixels = np.asarray(crop, dtype=np.float32).reshape(-1, 3)
    lightness = pixels.sum(axis=1)
    dark, light = np.quantile(lightness, (0.15, 0.6))
    absorbed = 1 - pixels[lightness <= dark].mean(axis=0) / (pixels[lightness >= light].mean(axis=0) + 1)
    return absorbed / max(float(np.linalg.norm(absorbed)), 0.01)


def _is_italic(depth: np.ndarray) -> bool:
    """Whether both halves lean, since an upright entry may end in an example in italics."""
    return all(_sharpness(half, ITALIC_SLANT) > _sharpness(half, 0) for half in np.array_split(depth, 2, axis=1))


def _sharpness(depth: np.ndarray, slant: float) -> float:
    y, x = np.indices(depth.shape)
    return float(np.square(np.bincount((x + slant * y).astype(int).ravel(), depth.ravel())).sum())
