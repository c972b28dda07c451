import re

import pytest

from rld_curation.ocr import tesseract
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


@pytest.fixture(scope="session")
def with_tesseract():
    if not tesseract.is_installed("fr"):
        pytest.skip("Tesseract and its French model are not installed")


@pytest.fixture
def without_tesseract(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
