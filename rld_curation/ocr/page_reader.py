"""Reading a page: straighten it, find its strips of print, read them, and put them in order."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain

from PIL import Image

from rld_curation.ocr import tesseract
from rld_curation.ocr.boxes import Box
from rld_curation.ocr.columns import arrange
from rld_curation.ocr.ink import X_HEIGHT, find_ink
from rld_curation.ocr.lines import LineRole, ReadLine
from rld_curation.ocr.pages import PageImage
from rld_curation.ocr.phrases import Fragment
from rld_curation.ocr.recognition import legibility, recognise
from rld_curation.ocr.repairs import open_brackets
from rld_curation.ocr.roles import find_noise, propose_role, without_bullet
from rld_curation.ocr.spelling import IsWord
from rld_curation.ocr.straightening import Pose, find_poses
from rld_curation.ocr.strips import Strip, find_strips
from rld_curation.ocr.styles import measure_styles
from rld_curation.ocr.text_layer import UNKNOWN, transcribe
from rld_curation.ocr.voting import Verdict
from rld_curation.ocr.wrapping import unwrap

DISPLAY_SIDE = 2400
CLEARLY_LEGIBLE = 0.8
CLEARLY_BETTER = 0.25
FIRST_GUESS_BONUS = 0.05


@dataclass(frozen=True)
class ReadPage:
    image: Image.Image  # upright and level
    lines: list[ReadLine] | None  # None if the page needs Tesseract, and it is missing


@dataclass(frozen=True)
class _Sheet:
    """A page in one pose, at the working scale."""

    pose: Pose
    image: Image.Image
    strips: list[Strip]
    rules: list[Box]

    @classmethod
    def of(cls, page: PageImage, pose: Pose) -> "_Sheet":
        image = pose.level(page.image, pose.working_scale(page.image))
        ink = find_ink(image)
        return cls(pose, image, find_strips(ink), ink.rules)


def read_page(page: PageImage, language: str, is_word: IsWord) -> ReadPage:
    is_word = cache(is_word)
    poses = find_poses(page.image)
    pose = next(poses)
    if page.characters and abs(pose.angle) < 2:
        pose = replace(pose, angle=0)  # typeset, so level already
    sheet = _Sheet.of(page, pose)
    verdicts = _from_text_layer(page, sheet, is_word)
    if verdicts is None and tesseract.is_installed(language):
        sheet = _upright(page, chain([sheet], (_Sheet.of(page, other) for other in poses)), language)
        verdicts = recognise(sheet.strips, language, is_word)
    image = sheet.pose.level(page.image, min(DISPLAY_SIDE / max(page.image.size), 1))
    image.thumbnail((DISPLAY_SIDE, DISPLAY_SIDE))
    if verdicts is None:
        return ReadPage(image, None)
    roles = _interpret(_phrases(sheet, verdicts), sheet, language, is_word)
    return ReadPage(image, list(_lines(roles, image.width / sheet.image.width, image.size)))


def _upright(page: PageImage, sheets: Iterable[_Sheet], language: str) -> _Sheet:
    """The first way up in which the page reads well, or else the one in which it reads best."""
    trials: list[tuple[float, _Sheet, int]] = []
    for sheet, turn in ((sheet, turn) for sheet in sheets for turn in (0, 180)):
        score = legibility(sheet.strips, language, turn)
        trials.append((score if trials else score + FIRST_GUESS_BONUS, sheet, turn))
        # On a poor scan no way up reads well, but the right one reads far better than its opposite.
        if score > CLEARLY_LEGIBLE or (turn and abs(score - trials[-2][0]) > CLEARLY_BETTER):
            break
    _, sheet, turn = max(trials, key=lambda trial: trial[0])
    return _Sheet.of(page, sheet.pose.upside_down()) if turn else sheet


def _from_text_layer(page: PageImage, sheet: _Sheet, is_word: IsWord) -> list[Verdict] | None:
    if sheet.pose.angle:
        return None
    boxes = [strip.box.scaled(page.image.width / sheet.image.width) for strip in sheet.strips]
    texts = transcribe(page.characters, boxes, is_word)
    if texts is None:
        return None
    # An unknown character at the start is a bullet from a font of symbols.
    return [Verdict(text, plausible=UNKNOWN not in text[1:]) for text in texts]


def _phrases(sheet: _Sheet, verdicts: Sequence[Verdict]) -> list[Fragment]:
    if not verdicts:
        return []
    styles = measure_styles(sheet.strips, [verdict.text for verdict in verdicts], sheet.image)
    phrases = (
        without_bullet(Fragment(verdict.text, strip.box, style, verdict.doubtful, strip.bulleted, verdict.legible))
        for strip, verdict, style in zip(sheet.strips, verdicts, styles, strict=True)
    )
    return [phrase for phrase in phrases if any(map(str.isalnum, phrase.text))]


def _interpret(
    phrases: list[Fragment], sheet: _Sheet, language: str, is_word: IsWord
) -> list[tuple[Fragment, LineRole]]:
    noise = find_noise(phrases, sheet.image.height) if phrases else []
    body: list[tuple[Fragment, LineRole]] = []
    columns = arrange([phrase for phrase in phrases if phrase not in noise], sheet.rules)
    for phrase in unwrap(columns, language, is_word):
        role = propose_role(phrase, body[-1] if body else None)
        body.append((replace(phrase, doubtful=True) if open_brackets(phrase.text) else phrase, role))
    heads = [phrase for phrase in noise if phrase.box.middle < sheet.image.height / 2]
    feet = [phrase for phrase in noise if phrase not in heads]
    return [(phrase, LineRole.NOISE) for phrase in heads] + body + [(phrase, LineRole.NOISE) for phrase in feet]


def _lines(roles: Sequence[tuple[Fragment, LineRole]], scale: float, size: tuple[int, int]) -> Iterator[ReadLine]:
    block = 0
    for index, (phrase, role) in enumerate(roles):
        if index and _starts_block(phrase, role, *roles[index - 1]):
            block += 1
        left, top, right, bottom = map(int, phrase.box.scaled(scale).padded(2, 2, within=size))
        yield ReadLine(phrase.text, role, (left, top, right, bottom), block, phrase.doubtful)


def _starts_block(phrase: Fragment, role: LineRole, previous: Fragment, previous_role: LineRole) -> bool:
    """A block is a heading and what follows it, as far as the next heading, blank line or column."""
    if LineRole.NOISE in (role, previous_role):
        return role != previous_role
    if previous_role in (LineRole.SECTION, LineRole.POS):
        return False
    is_adjacent = phrase.box.bottom > previous.box.top and phrase.box.top - previous.box.bottom < 2.5 * X_HEIGHT
    return role in (LineRole.SECTION, LineRole.POS) or not is_adjacent
