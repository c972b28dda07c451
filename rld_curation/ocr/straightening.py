"""Turning a page so that its lines run level, and scaling it to a known size of type."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from PIL import Image
from scipy import ndimage

from rld_curation.ocr.ink import X_HEIGHT, estimate_x_height, label_blots, rough_mask

MAX_SKEW = 15  # degrees
SURVEY_SIDE = 2000
MAX_WORKING_PIXELS = 9_000_000
SMALLEST_TYPE = 5  # x-height in pixels; anything smaller is grain


@dataclass(frozen=True)
class Pose:
    angle: float  # degrees anticlockwise that level the lines, though perhaps upside down
    x_height: float

    def upside_down(self) -> "Pose":
        return Pose(self.angle + 180, self.x_height)

    def level(self, image: Image.Image, scale: float) -> Image.Image:
        size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
        scaled = image.resize(size, Image.Resampling.LANCZOS)
        return scaled.rotate(self.angle, Image.Resampling.BICUBIC, expand=True, fillcolor=_border_colour(scaled))

    def working_scale(self, image: Image.Image) -> float:
        largest = (MAX_WORKING_PIXELS / (image.width * image.height)) ** 0.5
        return min(X_HEIGHT / max(self.x_height, SMALLEST_TYPE), largest)


def find_poses(image: Image.Image) -> Iterator[Pose]:
    """The pose for lines that run across the image and the pose for lines that run down it, the likelier first."""
    reduction = -(-max(image.size) // SURVEY_SIDE)
    mask = rough_mask(image.reduce(reduction))
    if not mask.any():
        yield Pose(0, X_HEIGHT)
        return
    for turn in (90, 0) if _runs_downwards(mask) else (0, 90):
        turned = np.rot90(mask, turn // 90)
        x_height = estimate_x_height(turned)
        yield Pose(turn + _skew(turned, x_height), x_height * reduction)


def _runs_downwards(mask: np.ndarray) -> bool:
    """Letters are closer to their neighbours in the word than to the next line, so smearing along it merges more."""
    reach = max(round(min(estimate_x_height(mask), estimate_x_height(mask.T)) / 2), 2) + 1
    across, downwards = (len(label_blots(ndimage.maximum_filter1d(mask, reach, axis))[1]) for axis in (1, 0))
    return downwards < 0.9 * across


def _skew(mask: np.ndarray, x_height: float) -> float:
    """The angle at which ink piles up in the sharpest rows."""
    step = max(int(mask.sum()) // 60_000, 1)
    whole_y, x = (axis[::step] for axis in np.nonzero(mask))
    y = whole_y + np.random.default_rng(0).random(len(x))  # or the pixel grid itself would favour an angle of 0
    # Upright slices are judged apart, since neighbouring columns need not share baselines.
    slices = (x // (25 * x_height)).astype(int)

    def sharpness(angle: float) -> float:
        rows = (y - x * np.tan(np.radians(angle))) / max(x_height / 6, 1)
        rows = (rows - rows.min()).astype(int)
        return float(np.square(np.diff(np.bincount(slices * (rows.max() + 2) + rows))).sum())

    rough = max(np.arange(-MAX_SKEW, MAX_SKEW + 0.1, 0.5), key=sharpness)
    angle = float(max(rough + np.arange(-0.5, 0.51, 0.05), key=sharpness))
    return angle if abs(angle) > 0.12 else 0


def _border_colour(image: Image.Image) -> tuple[int, ...]:
    pixels = np.asarray(image)
    border = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    return tuple(int(level) for level in np.median(border, axis=0))
