"""From a picture or a PDF's page to sheets: upright, flat single pages, with their print read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw

from rld_curation.ocr import engine
from rld_curation.ocr.boxes import X_HEIGHT, Box
from rld_curation.ocr.defects import is_blurred, is_cut_off
from rld_curation.ocr.flattening import flatten
from rld_curation.ocr.orientation import find_fold, upright
from rld_curation.ocr.pages import PageImage
from rld_curation.ocr.runs import Run, spell, split_at_tabs
from rld_curation.ocr.signs import restore_signs
from rld_curation.ocr.strips import Strip, find_cores, survey, trace, usual_thickness
from rld_curation.ocr.styles import Ink, measure_styles
from rld_curation.ocr.text_layer import TypesetLine, covers, typeset_lines

BEST_THICKNESS = 8  # pixels: the detector parts lines well at this size, and more only costs time
MAX_DETECTED_PIXELS = 1_600_000  # bounds its memory


@dataclass(frozen=True)
class Sheet:
    image: np.ndarray
    runs: Sequence[Run] = ()
    scale: float = 1  # from the image to the boxes of the runs, in which ordinary type is X_HEIGHT high
    defect: str = ""
    is_typeset: bool = False


def read_sheets(page: PageImage) -> list[Sheet]:
    image = np.asarray(page.image)
    lines = typeset_lines(page.characters)
    if lines and covers(page.characters, survey(image)) and _matches_print(lines, image):
        return list(_typeset_sheets(image, lines))
    image, strips = upright(image)
    if fold := find_fold(image, strips):
        return [_recognise(half, trace(find_cores(survey(half)))) for half in _halves(image, *fold)]
    return [_recognise(image, strips)]


def _matches_print(lines: Sequence[TypesetLine], image: np.ndarray) -> bool:
    """A layer may be wrongly encoded, so a few of its lines are read to compare."""
    sample = lines[:: len(lines) // 8 + 1]
    readings = engine.read_strips([strip.crop(image) for strip, _ in sample])
    typeset = [word for _, glyphs in sample for word in spell(glyphs).split()]
    seen = {word for glyphs in readings for word in spell(glyphs).split()}
    return sum(word in seen for word in typeset) > len(typeset) / 2


def _typeset_sheets(image: np.ndarray, lines: Sequence[TypesetLine]) -> Iterator[Sheet]:
    fold = find_fold(image, [strip for strip, _ in lines])
    middle = round(sum(fold) / 2) if fold else image.shape[1]
    for left, right in ((0, middle), (middle, image.shape[1]))[: 2 if fold else 1]:
        own = [(strip, glyphs) for strip, glyphs in lines if left <= strip.left < right]
        inks = [Ink.of(strip, strip.crop(image)) for strip, _ in own]
        yield Sheet(image[:, left:right], *_measure(own, inks, left), is_typeset=True)


def _halves(image: np.ndarray, top: float, bottom: float) -> Iterator[np.ndarray]:
    """Where the fold leans, each half has a wedge of the other, which is painted out."""
    height, width = image.shape[:2]
    paper = tuple(int(level) for level in np.median(image[::20, ::20], axis=(0, 1)))
    for left, right, other_edge in ((0, max(top, bottom), width), (min(top, bottom), width, 0)):
        half = Image.fromarray(image)
        ImageDraw.Draw(half).polygon([(top, 0), (bottom, height), (other_edge, height), (other_edge, 0)], paper)
        yield np.asarray(half.crop((max(left, 0), 0, min(right, width), height)))


def _recognise(image: np.ndarray, rough: Sequence[Strip]) -> Sheet:
    if not rough:
        return Sheet(image, defect="blurred" if is_blurred([], image) else "")
    defect = "cut_off" if is_cut_off(rough, image) else ""
    image = flatten(image, rough)
    scale = min(BEST_THICKNESS / usual_thickness(rough), (MAX_DETECTED_PIXELS / image[..., 0].size) ** 0.5)
    strips = trace(find_cores(engine.find_print(image, scale)))
    crops = [strip.crop(image) for strip in strips]
    readings = engine.read_strips(crops)
    inks = [Ink.of(strip, crop) for strip, crop in zip(strips, crops, strict=True)]
    lines = []
    for strip, glyphs, ink in zip(strips, readings, inks, strict=True):
        restored = restore_signs(glyphs, ink.depth, ink.x_height / strip.step)
        lines.append((strip, [glyph._replace(x=strip.on_page(glyph.x)) for glyph in restored]))
    return Sheet(image, *_measure(lines, inks), "blurred" if is_blurred(readings, image) else defect)


def _measure(lines: Sequence[TypesetLine], inks: Sequence[Ink], origin: float = 0) -> tuple[list[Run], float]:
    if not lines:
        return [], 1
    x_height = float(np.median([ink.x_height for ink in inks]))
    scale = X_HEIGHT / x_height
    styles = measure_styles(inks, [spell(glyphs) for _, glyphs in lines])
    runs = []
    for (strip, glyphs), ink, style in zip(lines, inks, styles, strict=True):
        reach = x_height * max(style.size, 1)
        box = Box(strip.left - origin, ink.y - reach, strip.right - origin, ink.y + reach).scaled(scale)
        runs.append(Run([glyph._replace(x=(glyph.x - origin) * scale) for glyph in glyphs], box, style))
    printed = [run for run in runs if run.text]
    return [part for run in printed for part in split_at_tabs(run, printed)], scale
