"""How the type of a strip looks, beside the ordinary text around it."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from rld_curation.ocr.strips import STRETCH, Strip

ITALIC_SLANT = 0.2 * STRETCH
NEIGHBOURS = 25


@dataclass(frozen=True)
class Style:
    size: float = 1  # 1 for ordinary text
    weight: float = 1  # likewise, the thickness of its strokes
    coloured: bool = False
    italic: bool = False

    @property
    def prominent(self) -> bool:
        """Size and weight are measured too roughly for a little of either to be enough."""
        return 0.7 * (self.size - 1) + (self.weight - 1) + 0.32 * self.coloured > 0.34


@dataclass(frozen=True)
class Ink:
    """The print of one strip. Lengths are in pixels of the page."""

    depth: np.ndarray  # of each pixel of the crop, from 0 for paper to 1
    tint: np.ndarray  # the share of each primary in the light that it takes from the paper
    x: float
    y: float
    x_height: float
    stroke: float

    @classmethod
    def of(cls, strip: Strip, crop: np.ndarray) -> Ink:
        unshaded = crop[..., 1] - cv2.blur(crop[..., 1].astype(np.float32), (len(crop), 2 * len(crop)))
        dark, usual, light = np.quantile(unshaded, (0.03, 0.5, 0.97))
        if light - usual > 1.5 * (usual - dark):
            crop = 255 - crop  # light lettering on a plate
        # Closing wipes out strokes and keeps shadows.
        paper = cv2.morphologyEx(crop, cv2.MORPH_CLOSE, np.ones((21, 21), np.uint8))
        absorbed = 1 - (crop + np.float32(1)) / (paper + np.float32(1))
        depth = absorbed @ np.full(3, 1 / 3, np.float32)
        grain, inked, full = np.quantile(depth, (0.3, 0.9, 0.98))
        tint = absorbed[depth >= inked].mean(axis=0)
        depth = ((depth - grain) / max(full - grain, 0.02)).clip(0, 1)
        rows = depth.sum(axis=1)
        body = np.flatnonzero(rows >= 0.55 * np.quantile(rows, 0.85))
        y = strip.y + (np.median(body) + 0.5 - len(rows) / 2) * strip.step
        stroke = 2 * depth.sum() / max(np.hypot(*np.gradient(depth)).sum(), 1)  # area over half the outline
        tint = tint / max(float(np.linalg.norm(tint)), 0.01)
        return cls(depth, tint, strip.left, float(y), len(body) * strip.step, float(stroke * strip.step))


def measure_styles(inks: Sequence[Ink], texts: Sequence[str]) -> list[Style]:
    """In a photo, size, sharpness and light change across the page, so each line is compared with those near it."""
    places = np.array([(ink.x, ink.y) for ink in inks])
    sizes = np.array([ink.x_height / (1 + 0.4 * _is_tall(text)) for ink, text in zip(inks, texts, strict=True)])
    strokes, tints = np.array([ink.stroke for ink in inks]), np.array([ink.tint for ink in inks])
    styles = []
    for ink, size, place in zip(inks, sizes, places, strict=True):
        near = np.linalg.norm(places - place, axis=1).argsort()[:NEIGHBOURS]
        coloured = bool(np.linalg.norm(ink.tint - np.median(tints[near], axis=0)) > 0.17)
        weight = ink.stroke / (np.median(strokes[near]) or 1)
        styles.append(Style(float(size / np.median(sizes[near])), float(weight), coloured, _is_italic(ink.depth)))
    return styles


def _is_tall(text: str) -> bool:
    """Whether most of its characters rise above the small letters."""
    return sum(each.isupper() or each.isdigit() or each in "bdfhkl()" for each in text) > 0.5 * len(text)


def _is_italic(depth: np.ndarray) -> bool:
    """Whether both halves lean, since an upright entry may end in an example in italics."""
    return all(_sharpness(half, ITALIC_SLANT) > _sharpness(half, 0) for half in np.array_split(depth, 2, axis=1))


def _sharpness(depth: np.ndarray, slant: float) -> float:
    y, x = np.indices(depth.shape)
    return float(np.square(np.bincount((x + slant * y).astype(int).ravel(), depth.ravel())).sum())
