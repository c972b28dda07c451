import pytest

from rld_curation.ocr.boxes import Box
from rld_curation.ocr.lines import LineRole
from rld_curation.ocr.phrases import Fragment
from rld_curation.ocr.roles import role_in_margin
from rld_curation.ocr.styles import Style


@pytest.mark.parametrize(
    ("text", "role"), [("33", LineRole.NOISE), ("— 33 —", LineRole.NOISE), ("Les transports", LineRole.SECTION)]
)
def test_large_type_in_the_row_of_the_pages_number_is_a_heading_unless_it_is_that_number(text, role):
    phrase = Fragment(text, Box(0, 0, 100, 30), Style(size=1.35, weight=1.25))
    assert role_in_margin(phrase, is_numbered=True) == role
