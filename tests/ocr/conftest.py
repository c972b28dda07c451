import re

import pytest

from tests.ocr import printing
from tests.ocr.vocabulary import INVENTORY, TABLE, THEMES


@pytest.fixture(scope="session")
def is_word():
    """A lexicon of the words on the test pages."""
    text = repr((THEMES, TABLE, INVENTORY, printing.TITLE)).lower()
    return set(re.findall(r"\w+", text)).__contains__


@pytest.fixture(scope="session")
def with_fonts():
    try:
        for name in (*printing.SANS, *printing.SERIF, *printing.NARROW, *printing.BOOK):
            printing.font(name, printing.SIZE)
    except OSError:
        pytest.skip(f"the font {name} is not installed")
