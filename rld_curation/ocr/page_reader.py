"""Reading a page: its sheets, their lines in reading order, and what each line is."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from PIL import Image

from rld_curation.ocr.boxes import X_HEIGHT
from rld_curation.ocr.columns import arrange
from rld_curation.ocr.lines import LineRole, ReadLine
from rld_curation.ocr.pages import PageImage
from rld_curation.ocr.phrases import Fragment, open_brackets
from rld_curation.ocr.proofreading import Proofreader
from rld_curation.ocr.roles import ADDRESS, BULLET, find_number, margin_row, propose_role, role_in_margin
from rld_curation.ocr.runs import spell
from rld_curation.ocr.sheets import Sheet, read_sheets
from rld_curation.ocr.spelling import Frequency
from rld_curation.ocr.text_layer import UNKNOWN
from rld_curation.ocr.wrapping import unwrap

DISPLAY_SIDE = 2400
Placed = tuple[Fragment, LineRole]


@dataclass(frozen=True)
class ReadPage:
    image: Image.Image  # upright and flat
    lines: list[ReadLine]
    number: int | None = None  # as printed
    defect: str = ""  # or "blurred", or "cut_off"


def read_page(page: PageImage, language: str, frequency: Frequency) -> list[ReadPage]:
    """One page, or the two of a spread, left first."""
    frequency = cache(frequency)
    return [_interpret(sheet, language, frequency) for sheet in read_sheets(page)]


def _interpret(sheet: Sheet, language: str, frequency: Frequency) -> ReadPage:
    phrases = list(_phrases(sheet, language, frequency))
    stamps = [phrase for phrase in phrases if ADDRESS.match(phrase.text)]
    phrases = [phrase for phrase in phrases if phrase not in stamps]
    height = len(sheet.image) * sheet.scale
    head = margin_row(phrases, 0, height)
    foot = margin_row([phrase for phrase in phrases if phrase not in head], height, height)
    number, numbered = find_number(head, foot)
    placed = [(phrase, role_in_margin(phrase, head is numbered)) for phrase in head]
    placed += _body([phrase for phrase in phrases if phrase not in head + foot], language, frequency)
    placed += [(phrase, role_in_margin(phrase, foot is numbered)) for phrase in foot]
    placed += [(phrase, LineRole.NOISE) for phrase in stamps]
    image = Image.fromarray(sheet.image)
    image.thumbnail((DISPLAY_SIDE, DISPLAY_SIDE))
    lines = _lines(placed, head + foot, image.height / height, image.size)
    return ReadPage(image, list(lines), number, sheet.defect)


def _phrases(sheet: Sheet, language: str, frequency: Frequency) -> Iterator[Fragment]:
    proofreader = Proofreader("\n".join(run.text for run in sheet.runs), language, frequency)
    for run in sheet.runs:
        text = BULLET.sub("", run.text)
        bulleted = text != run.text
        if not any(map(str.isalnum, text)):
            continue
        if sheet.is_typeset:
            text, doubtful = unicodedata.normalize("NFC", text), UNKNOWN in text
        else:
            start = next(index for index in range(len(run.glyphs)) if len(spell(run.glyphs[index:])) <= len(text))
            text, doubtful = proofreader.read(run.glyphs[start:])
        yield Fragment(text, run.box, run.style, doubtful, bulleted)


def _body(phrases: Sequence[Fragment], language: str, frequency: Frequency) -> list[Placed]:
    placed: list[Placed] = []
    for phrase in unwrap(arrange(phrases, frequency), language, frequency):
        role = propose_role(phrase, placed[-1] if placed else None)
        if open_brackets(phrase.text):
            phrase = replace(phrase, doubtful=True)
        if role == LineRole.CONTEXT and placed[-1][1] == LineRole.CONTEXT:
            phrase = placed.pop()[0].followed_by(phrase)
        placed.append((phrase, role))
    return placed


def _lines(
    placed: Sequence[Placed], margins: Sequence[Fragment], scale: float, size: tuple[int, int]
) -> Iterator[ReadLine]:
    block = 0
    for index, (phrase, role) in enumerate(placed):
        if index and _starts_block(phrase, role, *placed[index - 1]):
            block += 1
        left, top, right, bottom = map(int, phrase.box.scaled(scale).padded(0.7 * X_HEIGHT * scale, 2, within=size))
        doubtful = phrase.doubtful and role != LineRole.NOISE
        yield ReadLine(phrase.text, role, (left, top, right, bottom), block, doubtful, phrase in margins)


def _starts_block(phrase: Fragment, role: LineRole, previous: Fragment, previous_role: LineRole) -> bool:
    """A block is a heading and what follows it, as far as the next heading, blank line or column."""
    if LineRole.NOISE in (role, previous_role):
        return role != previous_role
    if previous_role in (LineRole.SECTION, LineRole.POS):
        return False
    is_adjacent = phrase.box.bottom > previous.box.top and phrase.box.top - previous.box.bottom < 2.5 * X_HEIGHT
    return role in (LineRole.SECTION, LineRole.POS) or not is_adjacent
