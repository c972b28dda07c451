import re
from collections import Counter

import pytest

from tests.ocr import printing
from tests.ocr.vocabulary import INVENTORY, TABLE, THEMES


@pytest.fixture(scope="session")
def frequency():
    """A lexicon of the words on the test pages."""
    text = repr((THEMES, TABLE, INVENTORY, printing.TITLE)).lower()
    return Counter(dict.fromkeys(re.findall(r"\w+", text), 50)).__getitem__


@pytest.fixture(scope="session")
def with_fonts():
    try:
        for name in (*printing.SANS, *printing.SERIF, *printing.NARROW, *printing.BOOK):
            printing.font(name, printing.SIZE)
    except OSError:
        pytest.skip(f"the font {name} is not installed")
