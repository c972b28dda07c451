"""A PDF's own text, where it can be trusted."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
from numpy.polynomial import Polynomial

from rld_curation.ocr.boxes import Box
from rld_curation.ocr.engine import SAME_SIGN, Glyph
from rld_curation.ocr.strips import Strip

HYPHENS = str.maketrans("\x02\N{SOFT HYPHEN}", "--")  # PDFium reports the first at the end of a line
UNKNOWN = "\N{REPLACEMENT CHARACTER}"
LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
MIN_COVERAGE = 0.85


class Character(NamedTuple):
    text: str  # with a space in front where it starts a word
    box: Box  # as high as its font


TypesetLine = tuple[Strip, list[Glyph]]


def extract_characters(page: pdfium.PdfPage, bitmap: pdfium.PdfBitmap) -> tuple[Character, ...]:
    """The visible, upright characters. Invisible ones are a scanner's own reading, whose errors nothing would flag."""
    layer = page.get_textpage()
    to_bitmap = bitmap.get_posconv(page).to_bitmap
    characters = []
    space = ""
    for index in range(layer.count_chars()):
        text = chr(min(pdfium.raw.FPDFText_GetUnicode(layer, index), 0x10FFFF)).translate(HYPHENS | SAME_SIGN)
        angle = pdfium.raw.FPDFText_GetCharAngle(layer, index) + np.radians(page.get_rotation())
        if text.isspace():
            space = " "
        elif _is_visible(layer, index) and np.cos(angle) > 0.9:
            left, bottom, right, top = layer.get_charbox(index, loose=True)
            box = Box.around(Box(*corner, *corner) for corner in (to_bitmap(left, top), to_bitmap(right, bottom)))
            if box.height > 3 and 0 <= box.left < bitmap.width and 0 <= box.middle < bitmap.height:
                characters.append(
                    Character(space + (text.translate(LIGATURES) if text.isprintable() else UNKNOWN), box)
                )
            space = ""
    return tuple(characters)


def typeset_lines(characters: Sequence[Character]) -> list[TypesetLine]:
    lines: list[list[Character]] = []
    for character in characters:
        line = next((line for line in reversed(lines) if _follows(line[-1].box, character.box)), [])
        if not line:
            lines.append(line)
        line.append(character)
    return [_as_read(line) for line in lines]


def covers(characters: Sequence[Character], mask: np.ndarray) -> bool:
    """Whether the layer has most of the print. It may be a mere stamp on a scan."""
    covered = np.zeros_like(mask)
    for _, box in characters:
        covered[box.padded(box.height / 3, 0, within=(mask.shape[1], mask.shape[0])).slices()] = True
    return bool((mask & covered).sum() >= MIN_COVERAGE * mask.sum())


def _follows(last: Box, box: Box) -> bool:
    return last.is_level_with(box) and last.left <= box.left + 1 < last.right + 0.9 * box.height


def _as_read(line: Sequence[Character]) -> TypesetLine:
    middle, height = np.median([(box.middle, box.height) for _, box in line], axis=0)
    strip = Strip(line[0].box.left, line[-1].box.right, Polynomial([middle]), 0.48 * float(height))
    return strip, [Glyph(letter, (box.left + box.right) / 2) for text, box in line for letter in text]


def _is_visible(layer: pdfium.PdfTextPage, index: int) -> bool:
    text_object = pdfium.raw.FPDFText_GetTextObject(layer, index)
    return pdfium.raw.FPDFTextObj_GetTextRenderMode(text_object) != pdfium.raw.FPDF_TEXTRENDERMODE_INVISIBLE
