"""Proposing what each line is, from its place, its type and its wording."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rld_curation.language.tags import parse_pos
from rld_curation.ocr.ink import X_HEIGHT
from rld_curation.ocr.lines import LineRole
from rld_curation.ocr.phrases import Fragment

BULLET = re.compile(r"^(?:[^\w\s(\[«“\"¿¡/≠=.'-]+\s*|[-.]\s+)")
ADDRESS = re.compile(r"www\.|https?:|\S+\.(?:com|org|net)$|©|scanned (?:by|with)", re.IGNORECASE)
SECTION_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2})+\.?\s+\w|(?:\d{1,2}|[IVX]+)[.)]\s+[A-ZÀ-Ý]")
EXAMPLE_MARK = re.compile(r"(?:ex|ej|e\.g|exemple|ejemplo|example)\s?[.:]", re.IGNORECASE)
PAGE_NUMBER = re.compile(r"\W*(?:p\.|page)?\s*\d{1,4}\W*", re.IGNORECASE)
MARGIN = 0.2  # of the image's height, which in a photo includes some of the desk


def without_bullet(phrase: Fragment) -> Fragment:
    text = BULLET.sub("", phrase.text)
    if phrase.style.prominent:
        text = re.sub(r"^(?:[»«)]\s*|[a-z] (?=[A-ZÀ-Ý]))", "", text)
    return replace(phrase, text=text, bulleted=phrase.bulleted or text != phrase.text)


def find_noise(phrases: Sequence[Fragment], page_height: float) -> list[Fragment]:
    """Watermarks, smudges, and the small print that stands apart in the top or bottom margin."""
    noise = [phrase for phrase in phrases if ADDRESS.match(phrase.text) or _is_smudge(phrase, phrases)]
    body = sorted((phrase for phrase in phrases if phrase not in noise), key=lambda phrase: phrase.box.middle)
    for inwards in (body, body[::-1]):
        row = [phrase for phrase in inwards if abs(phrase.box.middle - inwards[0].box.middle) < 1.2 * X_HEIGHT]
        if len(row) == len(inwards) or MARGIN < row[0].box.middle / page_height < 1 - MARGIN:
            continue
        apart = abs(inwards[len(row)].box.middle - row[-1].box.middle) / X_HEIGHT
        numbers = [phrase for phrase in row if PAGE_NUMBER.fullmatch(phrase.text)]
        if numbers and apart > 3:
            noise += [phrase for phrase in row if phrase in numbers or phrase.style.size < 1.25]
        elif apart > 4.5:
            noise += [phrase for phrase in row if _could_be_running_head(phrase)]
    return noise


def _is_smudge(phrase: Fragment, phrases: Sequence[Fragment]) -> bool:
    """An illegible line within a list is still one of its lines, for someone to type."""
    return not phrase.legible and not any(
        other.legible
        and abs(other.box.left - phrase.box.left) < 3 * X_HEIGHT
        and abs(other.box.middle - phrase.box.middle) < 6 * X_HEIGHT
        for other in phrases
    )


def _could_be_running_head(phrase: Fragment) -> bool:
    is_heading = phrase.style.prominent or SECTION_NUMBER.match(phrase.text) or parse_pos(phrase.text)
    return not is_heading and (not phrase.text[0].islower() or phrase.style.size < 0.85)


def propose_role(phrase: Fragment, previous: tuple[Fragment, LineRole] | None) -> LineRole:
    text, style = phrase.text, phrase.style
    # "nom" and "le verbe" are also words that a list may teach.
    is_wordlike = re.fullmatch(r"[a-zà-ÿ]+|(?:[Ll][ea]s?|[Ll]os) .*", text) and not (style.prominent or style.italic)
    if parse_pos(text) and (phrase.labels_row or not is_wordlike):
        return LineRole.POS
    if style.prominent or SECTION_NUMBER.match(text) or (text.isupper() and len(text) > 6):
        return LineRole.SECTION
    if previous and previous[1] in (LineRole.ENTRY, LineRole.CONTEXT):
        indented = phrase.box.left - previous[0].box.left > 0.6 * X_HEIGHT
        indented &= phrase.box.bottom > previous[0].box.top  # and not at the top of the next column
        is_sentence = bool(re.fullmatch(r"[«“\"¿¡ ]*[A-ZÀ-Ý].* .*[.!?»”\"]", text))
        if EXAMPLE_MARK.match(text) or style.italic or (is_sentence and indented):
            return LineRole.CONTEXT
    return LineRole.ENTRY
