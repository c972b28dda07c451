"""What a phone makes of a page: a curve near the spine, perspective, a desk and a shadow."""

import cv2
import numpy as np
from PIL import Image, ImageOps

from tests.ocr.printing import worn

DESK = (90, 70, 55)


def curved(image, depth, spine_on_left=True):
    """The page sinks towards its spine, where its lines bend and its letters narrow."""
    x, y = np.meshgrid(np.arange(image.width, dtype=np.float32), np.arange(image.height, dtype=np.float32))
    sunk = np.exp(-5 * (x if spine_on_left else image.width - x) / image.width)
    across = x + (-1 if spine_on_left else 1) * depth * image.width * sunk
    down = y + depth * sunk * (y - 0.2 * image.height)
    pixels = cv2.remap(np.asarray(image), across, down, cv2.INTER_CUBIC, borderValue=(255, 255, 255))
    return Image.fromarray((pixels * (1 - 0.35 * sunk[..., None] ** 3)).astype(np.uint8))


def spread(left, right, depth=0.03):
    both = Image.new("RGB", (left.width + right.width, max(left.height, right.height)), "white")
    both.paste(curved(left, depth, spine_on_left=False))
    both.paste(curved(right, depth), (left.width, 0))
    return both


def photographed(image, curve=0.04, tilt=0.06, angle=2.0, scale=1.5, blur=0.6):
    page = ImageOps.expand(image, image.width // 16, "white")
    pixels = np.asarray(ImageOps.expand(curved(page, curve) if curve else page, image.width // 20, DESK))
    size = np.float32(pixels.shape[1::-1])
    corners = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)])
    seen = np.float32([(tilt, 0), (1 - tilt, tilt / 2), (1, 1 - tilt / 3), (0, 1)])
    view = cv2.getPerspectiveTransform(corners * size, seen * size)
    pixels = cv2.warpPerspective(pixels, view, pixels.shape[1::-1], flags=cv2.INTER_CUBIC, borderValue=DESK)
    y, x = np.indices(pixels.shape[:2])
    shadow = 1 - 0.4 / (1 + np.exp((1.2 - x / size[0] - y / size[1]) * 60))
    lit = Image.fromarray((pixels * shadow[..., None] * (0.95, 0.92, 0.85)).astype(np.uint8))
    return worn(lit.rotate(angle, Image.Resampling.BICUBIC, True, fillcolor=DESK), scale, blur=blur, grain=4)
