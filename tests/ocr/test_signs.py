import numpy as np
import pytest
from PIL import Image, ImageDraw

from rld_curation.ocr.engine import STRIP_HEIGHT, Glyph
from rld_curation.ocr.runs import spell
from rld_curation.ocr.signs import restore_signs
from tests.ocr import printing


@pytest.mark.parametrize(("printed", "read"), [("≠", ""), ("≠", "="), ("=", "="), ("+", "+")])
def test_the_ink_tells_unequal_from_the_signs_it_is_read_as(with_fonts, printed, read):
    strip = Image.new("L", (200, STRIP_HEIGHT))
    for x, text in ((40, "a"), (100, printed), (160, "o")):
        ImageDraw.Draw(strip).text((x, 35), text, 255, printing.font(printing.BOOK[0], 36), anchor="ms")
    glyphs = [Glyph("a", 40), *(Glyph(sign, 100) for sign in read), Glyph("o", 160)]
    restored = restore_signs(glyphs, np.asarray(strip) / 255, x_height=22)
    assert spell(restored).replace(" ", "") == f"a{printed}o"


def test_a_letter_that_was_read_a_little_to_the_side_is_not_taken_for_a_missed_sign(with_fonts):
    strip = Image.new("L", (200, STRIP_HEIGHT))
    for x, text in ((40, "a"), (100, "r"), (160, "o")):
        ImageDraw.Draw(strip).text((x, 35), text, 255, printing.font(printing.BOOK[0], 36), anchor="ms")
    glyphs = [Glyph("a", 40), Glyph("r", 114), Glyph("o", 160)]
    assert restore_signs(glyphs, np.asarray(strip) / 255, x_height=22) == glyphs
