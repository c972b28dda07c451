"""Proposing what each line is, from its place, its type and its wording, and which is the page's number."""

import re
from collections.abc import Sequence

from rld_curation.language.profiles import pooled
from rld_curation.language.tags import parse_pos
from rld_curation.ocr.boxes import X_HEIGHT
from rld_curation.ocr.lines import LineRole
from rld_curation.ocr.phrases import Fragment

ARTICLES = frozenset(pooled(lambda profile: profile.articles))
BULLET = re.compile(r"^(?:[^\w\s(\[«“„\"¿¡/≠=.…'~*+€$£%&-]+\s*|[-.)*]\s+)")
ADDRESS = re.compile(r"www\b|https?:|\S+\.(?:com|org|net)$|©|scanned (?:by|with)", re.IGNORECASE)
SECTION_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2})+\.?\s+\w|(?:\d{1,2}|[IVX]+)[.)]\s+[A-ZÀ-Ý]")
EXAMPLE_MARK = re.compile(r"(?:ex|ej|e\.g|exemple|ejemplo|example)\s?[.:]", re.IGNORECASE)
MARGIN = 0.3  # of the image's height, which in a photo includes some of the desk
BARE_NUMBER = re.compile(r"\W*([1-9]\d{0,3})\W*")
NUMBER_AT_AN_END = re.compile(r"(\d{1,4}) [^\d]+|[^\d]+ (\d{1,4})(?: ?/ ?\d+)?")
HEADING_WORDS = frozenset(pooled(lambda profile: profile.heading_words))


def is_heading(phrase: Fragment) -> bool:
    text = phrase.text
    return bool(phrase.style.prominent or SECTION_NUMBER.match(text) or (text.isupper() and len(text) > 6))


def names_pos(phrase: Fragment) -> bool:
    # "nom" and "le verbe" are also words that a list may teach.
    is_wordlike = re.fullmatch(r"[a-zà-ÿ]+", phrase.text) or phrase.text.split()[0].lower() in ARTICLES
    return bool(parse_pos(phrase.text)) and (not is_wordlike or phrase.style.prominent or phrase.style.italic)


def propose_role(phrase: Fragment, previous: tuple[Fragment, LineRole] | None) -> LineRole:
    follows_entry = previous is not None and previous[1] in (LineRole.ENTRY, LineRole.CONTEXT)
    if phrase.role:
        return LineRole.NOISE if phrase.role == LineRole.CONTEXT and not follows_entry else phrase.role
    if names_pos(phrase):
        return LineRole.POS
    if is_heading(phrase):
        return LineRole.SECTION
    if previous and follows_entry:
        indented = phrase.box.left - previous[0].box.left > 0.6 * X_HEIGHT
        indented &= phrase.box.bottom > previous[0].box.top  # and not at the top of the next column
        is_sentence = bool(re.fullmatch(r"[«“\"¿¡ ]*[A-ZÀ-Ý].* .*[.!?»”\"]", phrase.text))
        if EXAMPLE_MARK.match(phrase.text) or phrase.style.italic or (is_sentence and indented):
            return LineRole.CONTEXT
    return LineRole.ENTRY


def margin_row(phrases: Sequence[Fragment], edge: float, page_height: float) -> list[Fragment]:
    """The row nearest to this edge, if it stands apart. The headings of columns do not count."""
    inwards = sorted(phrases, key=lambda phrase: abs(phrase.box.middle - edge))
    depths = [abs(phrase.box.middle - inwards[0].box.middle) / X_HEIGHT for phrase in inwards]
    # The only number of a page needs no blank line above it, unlike the last of a list of numbers.
    number_gap = 1.8 if edge and sum(phrase.text.isdigit() for phrase in phrases) == 1 else 3
    # A logo of several lines may share the row of the page's number.
    for count in range(1, min(len(inwards), 6)):
        row, apart = inwards[:count], depths[count] - depths[count - 1]
        is_numbered = any(BARE_NUMBER.fullmatch(phrase.text) for phrase in row)
        is_row = depths[count - 1] < (4 if edge and apart > 5 and find_number([], row)[1] else 1.5)
        spacing = next((depth - depths[count] for depth in depths if depth > depths[count] + 1.5), 0)
        if is_row and apart > (number_gap if is_numbered else max(5, min(1.3 * spacing, 8))):
            is_outer = abs(row[0].box.middle - edge) < MARGIN * page_height
            is_margin = is_outer and not any(parse_pos(phrase.text) for phrase in row)
            return sorted(row, key=lambda phrase: phrase.box.left) if is_margin else []
    return []


def find_number(head: Sequence[Fragment], foot: Sequence[Fragment]) -> tuple[int | None, Sequence[Fragment]]:
    """The page's number and its row. Beside words, a number counts only at the foot, and not in "Lesson 3"."""
    for pattern, row in ((BARE_NUMBER, foot), (BARE_NUMBER, head), (NUMBER_AT_AN_END, foot)):
        for phrase in row:
            match = pattern.fullmatch(phrase.text)
            is_title = phrase.style.size > 1.6 or phrase.text.split()[0].lower() in HEADING_WORDS
            if match and not is_title and not (phrase.doubtful and len(row) > 2):  # part of a logo
                return int(match[match.lastindex or 0]), row
    return None, []


def role_in_margin(phrase: Fragment, is_numbered: bool) -> LineRole:
    """Small print is furniture. A heading or a word may be the page's own, until other pages repeat it."""
    if is_numbered and (phrase.style.size < 1.25 or BARE_NUMBER.fullmatch(phrase.text)):
        return LineRole.NOISE
    if is_heading(phrase):
        return LineRole.SECTION
    return LineRole.ENTRY if phrase.text[0].islower() and phrase.style.size > 0.85 else LineRole.NOISE
