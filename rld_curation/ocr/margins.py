"""What stands apart above and below the body of a page, and the page's number."""

import re
from collections.abc import Sequence

from rld_curation.language.profiles import pooled
from rld_curation.language.tags import parse_pos
from rld_curation.ocr.boxes import X_HEIGHT
from rld_curation.ocr.phrases import Fragment

MARGIN = 0.3  # of the image's height, which in a photo includes some of the desk
BARE_NUMBER = re.compile(r"\W*([1-9]\d{0,3})\W*")
NUMBER_AT_AN_END = re.compile(r"(\d{1,4}) [^\d]+|[^\d]+ (\d{1,4})(?: ?/ ?\d+)?")
HEADING_WORDS = frozenset(pooled(lambda profile: profile.heading_words))


def margin_row(phrases: Sequence[Fragment], edge: float, page_height: float) -> list[Fragment]:
    """The row nearest to this edge, if it stands apart. The headings of columns do not count."""
    inwards = sorted(phrases, key=lambda phrase: abs(phrase.box.middle - edge))
    depths = [abs(phrase.box.middle - inwards[0].box.middle) / X_HEIGHT for phrase in inwards]
    # A logo of several lines may share the row of the page's number.
    for count in range(1, min(len(inwards), 6)):
        row, apart = inwards[:count], depths[count] - depths[count - 1]
        is_numbered = any(BARE_NUMBER.fullmatch(phrase.text) for phrase in row)
        is_row = depths[count - 1] < (4 if edge and apart > 5 and find_number([], row)[1] else 1.5)
        spacing = next((depth - depths[count] for depth in depths if depth > depths[count] + 1.5), 0)
        if is_row and apart > (3 if is_numbered else max(5, min(1.3 * spacing, 8))):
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
            if match and not is_title:
                return int(match[match.lastindex or 0]), row
    return None, []
