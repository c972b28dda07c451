import pytest

from rld_curation.ocr.page_reader import read_page
from rld_curation.ocr.pages import open_page
from tests.ocr.printing import typeset_pdf

LEFT = ["une casserole", "un œuf", "l'huile (f.)", "éplucher (des carottes...)"]
RIGHT = ["le quai", "un(e) conducteur(trice)", "à pied", "Comment allez-vous ?"]
# Written row by row, as some programs do.
PLACED = [
    (x, 200 - 15 * row, text)
    for row, texts in enumerate(zip(LEFT, RIGHT, strict=True))
    for x, text in zip((40, 230), texts, strict=True)
]


@pytest.fixture
def opened(tmp_path):
    def open_pdf(content):
        (tmp_path / "book.pdf").write_bytes(content)
        return open_page(tmp_path / "book.pdf", 0)

    return open_pdf


def test_a_typeset_pdf_is_read_column_by_column_without_tesseract(opened, is_word, without_tesseract):
    lines = read_page(opened(typeset_pdf(PLACED)), "fr", is_word).lines
    assert [line.text for line in lines] == LEFT + RIGHT
    assert not any(line.doubtful for line in lines)


def test_a_layer_that_is_not_made_of_words_is_not_trusted(opened, without_tesseract):
    assert read_page(opened(typeset_pdf(PLACED)), "fr", lambda form: False).lines is None


def test_a_layer_that_leaves_out_much_of_the_print_is_not_trusted(opened, is_word, without_tesseract):
    page = opened(typeset_pdf(PLACED))
    stamped = type(page)(page.image, page.characters[:12])
    assert read_page(stamped, "fr", is_word).lines is None


def test_the_invisible_text_that_a_scanner_adds_is_ignored(opened):
    assert not opened(typeset_pdf(PLACED, mode=3)).characters
