"""A PDF's own text, where it can be trusted."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium

from rld_curation.ocr.boxes import Box
from rld_curation.ocr.spelling import IsWord, share_of_real_words

LINE_END_HYPHEN = "\x02"  # as PDFium reports it
UNKNOWN = "\N{REPLACEMENT CHARACTER}"
LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
MIN_COVERAGE = 0.85
MIN_REAL_WORDS = 0.5


class Character(NamedTuple):
    text: str  # with a space in front where it starts a word
    x: float
    y: float


def extract_characters(page: pdfium.PdfPage, bitmap: pdfium.PdfBitmap) -> tuple[Character, ...]:
    """The visible characters. Invisible ones are a scanner's own reading, whose errors nothing would flag."""
    layer = page.get_textpage()
    to_bitmap = bitmap.get_posconv(page).to_bitmap
    characters = []
    space = ""
    for index in range(layer.count_chars()):
        text = chr(min(pdfium.raw.FPDFText_GetUnicode(layer, index), 0x10FFFF)).replace(LINE_END_HYPHEN, "-")
        if text.isspace():
            space = " "
        elif _is_visible(layer, index):
            left, bottom, right, top = layer.get_charbox(index)
            x, y = to_bitmap((left + right) / 2, (top + bottom) / 2)
            characters.append(Character(space + _printable(text), x, y))
            space = ""
    return tuple(characters)


def transcribe(characters: Sequence[Character], boxes: Sequence[Box], is_word: IsWord) -> list[str] | None:
    """The text in each box, or None if the layer misses much of the ink or is wrongly encoded."""
    if not characters or not boxes:
        return None
    left, top, right, bottom = np.array(boxes).T
    texts = [""] * len(boxes)
    for text, x, y in characters:
        outside = np.maximum(left - x, x - right).clip(min=0) + 4 * np.maximum(top - y, y - bottom).clip(min=0)
        nearest = int(outside.argmin())
        if outside[nearest] < boxes[nearest].height:
            texts[nearest] += text
    coverage = np.average([bool(text) for text in texts], weights=right - left)
    if coverage < MIN_COVERAGE or share_of_real_words(" ".join(texts), is_word) < MIN_REAL_WORDS:
        return None
    return [unicodedata.normalize("NFC", text.strip()) for text in texts]


def _is_visible(layer: pdfium.PdfTextPage, index: int) -> bool:
    text_object = pdfium.raw.FPDFText_GetTextObject(layer, index)
    return pdfium.raw.FPDFTextObj_GetTextRenderMode(text_object) != pdfium.raw.FPDF_TEXTRENDERMODE_INVISIBLE


def _printable(character: str) -> str:
    if character == "\N{SOFT HYPHEN}":
        return "-"
    return character.translate(LIGATURES) if character.isprintable() else UNKNOWN
