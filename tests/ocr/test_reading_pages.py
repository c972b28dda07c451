import pytest
from PIL import Image, ImageOps

from rld_curation.language.lexicon import read_graded_lexicon
from rld_curation.language.lexique import read_lexique
from rld_curation.language.matcher import Matcher
from rld_curation.ocr.lines import LineRole
from rld_curation.ocr.page_reader import read_page
from rld_curation.ocr.pages import PageImage, open_page
from tests.ocr import printing
from tests.ocr.camera import photographed, spread
from tests.ocr.printing import BOOK, NARROW, SERIF, Columns, worn
from tests.ocr.samples import Sample, comparable, is_flagged, missed
from tests.ocr.vocabulary import INVENTORY, TABLE
from tests.shared import shared


@pytest.fixture
def read(frequency, with_fonts):
    return lambda image: read_page(PageImage(image), "fr", frequency)[0]


def body(reading):
    return [line for line in reading.lines if line.role != LineRole.NOISE]


@pytest.mark.parametrize(
    ("layout", "wear"),
    [
        (Columns(NARROW, width=430, gutter=20, leading=1.15, height=900), {"scale": 0.42, "angle": -0.7}),
        (Columns(SERIF, count=2, width=400, indent=28, height=1000), {"blur": 1, "grain": 10, "angle": 3}),
        (Columns(BOOK, count=2, width=600, bullet="• ", height=900), {"shade": 0.5, "keystone": 0.03, "grain": 5}),
    ],
    ids=["narrow gutters at low resolution", "indented wraps, skewed and grainy", "photo of a bulleted list"],
)
def test_worn_columns_are_read_in_order_with_their_errors_flagged(read, layout, wear):
    sheet = layout.print()
    sample = Sample("", worn(sheet.image, **wear), sheet.lines)
    lines = body(read(sample.image))
    wrong = missed(sheet.lines, (line.text for line in lines))
    assert len(wrong) <= 0.1 * len(sheet.lines)
    assert all(is_flagged(text, sample, lines) for text in wrong)
    order = [sheet.lines.index(line.text) for line in lines if line.text in sheet.lines]
    assert order == sorted(order)
    assert (lines[0].text, lines[0].role) == (printing.TITLE, LineRole.SECTION)


@pytest.mark.parametrize("ruled", [True, False])
def test_a_table_is_read_row_by_row_with_the_part_of_speech_first(read, ruled):
    sheet = printing.table(TABLE[:5], ruled=ruled)
    lines = read(worn(sheet.image, 0.7, angle=1)).lines
    assert [comparable(line.text) for line in lines] == list(map(comparable, sheet.lines))
    assert [line.role for line in lines] == [LineRole.POS, LineRole.ENTRY, LineRole.CONTEXT] * 5


def test_headings_examples_and_page_furniture_get_their_roles_and_blocks(read):
    lines = read(worn(printing.inventory(INVENTORY).image)).lines
    assert [(line.role, line.text) for line in lines] == [
        ("noise", "Vocabulaire du quotidien"),
        *INVENTORY,
        ("noise", "127"),
    ]
    assert [line.block for line in lines] == [0] + [1] * 6 + [2] * 4 + [3] * 5 + [4]


@pytest.mark.parametrize("angle", [90, 180, 268])
def test_a_turned_page_comes_back_upright(read, angle):
    sheet = printing.inventory(INVENTORY[:6])
    reading = read(worn(sheet.image, angle=angle))
    assert [line.text for line in body(reading)] == sheet.lines
    assert reading.image.width > reading.image.height


def test_the_box_of_a_wrapped_line_covers_both_its_rows(read):
    sheet = printing.Sheet(700, 400)
    for index, row in enumerate(["un vélo", "prendre (le train, le tramway,", "le métro)", "monter ≠ descendre"]):
        sheet.put(100, 100 + 42 * index, row)
    _, wrapped, last = read(sheet.image).lines
    assert wrapped.box == pytest.approx((100, 146, 508, 220), abs=8)
    assert last.text == "monter ≠ descendre"


def test_the_desk_around_a_photographed_page_is_not_read(read):
    sheet = printing.inventory(INVENTORY)
    photo = worn(ImageOps.expand(sheet.image, 60, (70, 50, 40)), angle=5, grain=5)
    assert [line.text for line in body(read(photo))] == sheet.lines


@pytest.mark.parametrize("size", [(1, 1), (600, 800), (2480, 3508)])
@pytest.mark.parametrize(("grain", "shade"), [(0, 0), (6, 0), (6, 0.3)])
def test_a_blank_page_has_no_lines(read, size, grain, shade):
    page = read(worn(Image.new("RGB", size, "white"), 1, grain=grain, shade=shade))
    assert (page.lines, page.defect) == ([], "")


def test_a_photo_of_a_curved_table_keeps_its_rows(read):
    sheet = printing.table(TABLE, ruled=False)
    page = read(photographed(sheet.image, curve=0.06, scale=0.8))
    assert [comparable(line.text) for line in page.lines] == list(map(comparable, sheet.lines))
    assert not page.defect


def test_a_spread_becomes_two_numbered_pages(frequency, with_fonts):
    left, right = printing.inventory(INVENTORY[:10]), printing.inventory(INVENTORY[5:])
    photo = photographed(spread(left.image, right.image), curve=0, tilt=0.03, scale=0.7)
    pages = read_page(PageImage(photo), "fr", frequency)
    assert [[line.text for line in body(page)] for page in pages] == [left.lines, right.lines]
    assert [page.number for page in pages] == [127, 127]


def test_a_blurred_or_cut_off_page_is_noticed(read):
    image = printing.inventory(INVENTORY).image
    assert [read(worn(image, blur=blur)).defect for blur in (1.5, 5, 9)] == ["", "blurred", "blurred"]
    assert read(image.crop((printing.MARGIN + 25, 0, *image.size))).defect == "cut_off"
    assert read(image.crop((0, 0, image.width, printing.MARGIN + 46 * 9 + 25))).defect == "cut_off"


def test_faint_small_type_in_a_photo_calls_for_another(read):
    image = Columns(NARROW, count=2, height=700).print().image.point(lambda level: 110 + level * 0.57)
    assert [read(photographed(worn(image, scale))).defect for scale in (0.5, 0.27)] == ["", "blurred"]


@pytest.mark.parametrize(
    ("rows", "number"), [(["un vélo", "le métro", "le train", "198"], 198), (["10", "dix", "vingt", "20"], None)]
)
def test_a_number_close_under_the_text_is_the_pages_unless_it_ends_a_list_of_numbers(read, rows, number):
    sheet = printing.Sheet(700, 500)
    for index, row in enumerate(rows):
        sheet.put(100, 280 + 42 * index, row)
    page = read(sheet.image)
    assert page.number == number
    assert (page.lines[-1].role == LineRole.NOISE) == bool(number)


def test_what_was_read_rightly_is_left_alone(read):
    sheet = printing.Sheet(700, 400)
    for index, row in enumerate(["l'exercice (1)", "la lettre z majuscule", "1 + 1 = 2", "un œuf", "le maïs"]):
        sheet.line(100, 100 + 42 * index, row)
    assert [comparable(line.text) for line in read(sheet.image).lines] == list(map(comparable, sheet.lines))


def test_a_real_page_has_few_errors_and_they_are_flagged():
    lexicon = read_graded_lexicon(shared("data/FleLex_TT.csv").read_bytes())
    matcher = Matcher("fr", lexicon, read_lexique(shared("data/Lexique383.txt.gz").read_bytes()))
    page = open_page(shared("data/fr-scan.jpg"), 0)
    sample = Sample("", page.image, shared("data/fr-scan-lines.txt").read_text(encoding="utf-8").splitlines())
    lines = body(read_page(page, "fr", matcher.frequency)[0])
    wrong = missed(sample.lines, (line.text for line in lines))
    assert len(wrong) <= 0.03 * len(sample.lines)
    assert all(is_flagged(text, sample, lines) for text in wrong)
    assert sum(line.doubtful for line in lines) < 0.15 * len(lines)
