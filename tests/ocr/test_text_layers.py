import codecs

import pytest

from rld_curation.ocr.page_reader import read_page
from rld_curation.ocr.pages import PageImage, open_page
from tests.ocr.printing import typeset_pdf
from tests.shared import shared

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


def test_a_typeset_pdf_is_read_column_by_column_from_its_layer(opened, frequency):
    (page,) = read_page(opened(typeset_pdf(PLACED)), "fr", frequency)
    assert [line.text for line in page.lines] == LEFT + RIGHT
    assert not any(line.doubtful for line in page.lines)


def test_a_layer_that_is_wrongly_encoded_is_not_trusted(opened, frequency):
    page = opened(typeset_pdf(PLACED))
    garbled = tuple(each._replace(text=codecs.encode(each.text, "rot13")) for each in page.characters)
    assert read_page(PageImage(page.image, garbled), "fr", frequency)[0].lines[0].text == LEFT[0]


def test_a_layer_that_leaves_out_much_of_the_print_is_not_trusted(opened, frequency):
    page = opened(typeset_pdf(PLACED))
    assert len(read_page(PageImage(page.image, page.characters[:12]), "fr", frequency)[0].lines) == len(PLACED)


def test_a_column_headed_by_a_part_of_speech_gives_it_to_its_words(opened, frequency):
    rows = [("3.1 Le corps", ""), ("Noms", "Verbes"), ("bras", "respirer"), ("genou", "se lever")]
    rows += [("3.2 La cuisine", ""), ("Noms", "Verbes"), ("four", "goûter")]
    placed = [(x, 230 - 16 * y, text) for y, row in enumerate(rows) for x, text in zip((40, 230), row, strict=True)]
    (page,) = read_page(opened(typeset_pdf(placed)), "fr", frequency)
    assert ", ".join(line.text if line.role == "entry" else line.role.upper() for line in page.lines) == (
        "SECTION, POS, bras, genou, POS, respirer, se lever, SECTION, POS, four, POS, goûter"
    )
    assert not any(line.doubtful for line in page.lines)


@pytest.mark.parametrize(("index", "number", "words"), [(0, 10, 43), (1, 12, 41)])
def test_each_word_of_a_real_table_is_followed_by_its_example(index, number, words):
    (page,) = read_page(open_page(shared("data/de-wordlist.pdf"), index), "de", lambda form: False)
    assert [line.role for line in page.lines if line.role in ("entry", "context")] == ["entry", "context"] * words
    assert page.number == number
    assert page.lines[0].in_margin
    assert not any(line.doubtful for line in page.lines)


def test_the_invisible_text_that_a_scanner_adds_is_ignored(opened):
    assert not opened(typeset_pdf(PLACED, mode=3)).characters
