"""The printed lines of an image, each followed along its own curve."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.polynomial import Polynomial

from rld_curation.ocr import engine

SURVEY_SIDE = 1024
REACH = 1.15  # how far print extends from the middle of its core, in thicknesses of the core
OVERHANG = 0.9  # and beyond its ends
STRETCH = 1.15  # condensed type reads better widened


@dataclass(frozen=True)
class Strip:
    left: float
    right: float
    middle: Polynomial  # y for each x
    thickness: float  # of the core, which is about an x-height

    @property
    def y(self) -> float:
        return float(self.middle((self.left + self.right) / 2))

    @property
    def step(self) -> float:
        """Pixels of the page for each row of the crop."""
        return 2 * REACH * self.thickness / engine.STRIP_HEIGHT

    def on_page(self, x: float) -> float:
        return self.left - OVERHANG * self.thickness + x * self.step / STRETCH

    def crop(self, image: np.ndarray) -> np.ndarray:
        """The line, straight, and as high as the engine wants it."""
        xs = np.arange(self.on_page(0), self.right + OVERHANG * self.thickness, self.step / STRETCH)
        ys = self.middle(xs) + (np.arange(engine.STRIP_HEIGHT)[:, None] - engine.STRIP_HEIGHT / 2 + 0.5) * self.step
        return resample(image, np.dstack(np.broadcast_arrays(xs, ys)).astype(np.float32))


def resample(image: np.ndarray, sources: np.ndarray) -> np.ndarray:
    """Each pixel is taken from the x and y in `sources`. In a small image, only Lanczos keeps thin strokes."""
    method = cv2.INTER_LANCZOS4 if max(image.shape) < 3000 else cv2.INTER_CUBIC
    return cv2.remap(image, sources[..., 0], sources[..., 1], method, borderMode=cv2.BORDER_REPLICATE)


def survey(image: np.ndarray) -> np.ndarray:
    """Where the print is: quickly, and well enough to tell how the page lies."""
    return engine.find_print(image, min(SURVEY_SIDE / max(image.shape), 1.5))


def find_cores(mask: np.ndarray) -> list[np.ndarray]:
    """The x and y of the pixels of each line."""
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8), connectivity=4)
    return [
        np.argwhere(labels[top : top + height, left : left + width] == label)[:, ::-1] + (left, top)
        for label, (left, top, width, height, area) in enumerate(boxes)
        if label and area > 20 and min(width, height) > 3
    ]


def trace(cores: Sequence[np.ndarray]) -> list[Strip]:
    """Sideways print, such as a printer's mark, is left out."""
    return [_follow(*core.T) for core in cores if np.ptp(core[:, 1]) < 2.5 * np.ptp(core[:, 0])]


def usual_thickness(strips: Sequence[Strip]) -> float:
    return float(np.median([strip.thickness for strip in strips]))


def _follow(x: np.ndarray, y: np.ndarray) -> Strip:
    length = np.ptp(x) + 1
    thickness = len(x) / length
    degree = int(np.digitize(length / thickness, (4, 14, 30)))
    return Strip(float(x.min()), float(x.max()), Polynomial.fit(x, y, degree), float(thickness))
