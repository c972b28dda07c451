import numpy as np
import pytest
from PIL import Image, TiffImagePlugin

from rld_curation.ocr import limits, pages
from rld_curation.ocr.pages import count_pages, open_page
from rld_curation.refusal import Refusal
from tests.ocr.printing import typeset_pdf

ORIENTATION = 0x0112


def save_three_pages(path, kind):
    first, *others = (Image.new("L", (60, 40), level) for level in (0, 120, 250))
    first.save(path, kind, save_all=True, append_images=others)


@pytest.fixture
def upload(tmp_path):
    return tmp_path / "upload"


@pytest.mark.parametrize("kind", ["PDF", "TIFF"])
def test_each_page_of_a_book_is_opened_by_its_index(upload, kind):
    save_three_pages(upload, kind)
    assert count_pages(upload) == 3
    assert open_page(upload, 1).image.getpixel((20, 20)) == pytest.approx((120, 120, 120), abs=3)


@pytest.mark.parametrize("tags", [{254: 1}, {}], ids=["marked", "unmarked"])
def test_the_thumbnails_of_a_tiff_are_not_pages(upload, tags):
    with TiffImagePlugin.AppendingTiffWriter(upload, new=True) as file:
        for level in (0, 200):
            for size, info in (((600, 800), {}), ((60, 80), tags)):
                Image.new("L", size, level).save(file, "TIFF", tiffinfo=info)
                file.newFrame()
    assert count_pages(upload) == 2
    assert open_page(upload, 1).image.getpixel((599, 799)) == (200, 200, 200)


@pytest.mark.parametrize("side", [3600, 20], ids=["whole", "reduced"])
@pytest.mark.parametrize("kind", ["TIFF", "HEIF", "JPEG", "PNG"])
def test_a_grey_picture_is_turned_once_by_its_orientation(upload, monkeypatch, kind, side):
    monkeypatch.setattr(pages, "LONGEST_SIDE", side)
    image, exif = Image.new("L", (120, 80), 255), Image.Exif()
    image.paste(0, (0, 0, 60, 40))
    exif[ORIENTATION] = 6
    image.save(upload, kind, exif=exif.tobytes())
    assert count_pages(upload) == 1
    opened = open_page(upload, 0).image
    assert opened.height > opened.width
    assert (np.asarray(opened.convert("L").resize((2, 2))) < 128).tolist() == [[False, True], [False, False]]


def test_the_extra_frames_of_a_phone_photo_are_not_pages(upload):
    save_three_pages(upload, "MPO")
    assert count_pages(upload) == 1


def test_a_photo_is_turned_as_the_phone_was_held_and_loses_its_metadata(upload):
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    Image.new("L", (60, 40)).save(upload, "JPEG", exif=exif)
    image = open_page(upload, 0).image
    assert image.size == (40, 60)
    assert not image.info


@pytest.mark.parametrize(
    ("image", "kind", "colour"),
    [
        (Image.new("RGBA", (2, 2), (0, 0, 0, 0)), "PNG", (255, 255, 255)),
        (Image.new("CMYK", (2, 2), (0, 255, 255, 0)), "JPEG", (255, 0, 0)),
        (Image.new("1", (2, 2), 1), "TIFF", (255, 255, 255)),
        (Image.fromarray(np.array([[0x4000, 0xFFFF]], np.uint16)), "PNG", (64, 64, 64)),
    ],
    ids=["transparent", "cmyk", "bilevel", "16-bit"],
)
def test_every_kind_of_pixel_keeps_its_look(upload, image, kind, colour):
    image.save(upload, kind)
    assert open_page(upload, 0).image.getpixel((0, 0)) == pytest.approx(colour, abs=2)


@pytest.mark.parametrize("content", [b"", b"word;tag\n", b"GIF89a\x01\x00\x01\x00"])
def test_other_files_are_refused(upload, content):
    upload.write_bytes(content)
    with pytest.raises(Refusal, match="not a PDF, JPEG, HEIC, PNG or TIFF"):
        count_pages(upload)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "PDF", "TIFF"])
def test_a_file_cut_short_is_refused(upload, kind):
    Image.effect_noise((300, 300), 60).save(upload, kind)
    upload.write_bytes(upload.read_bytes()[:9000])
    with pytest.raises(Refusal, match="damaged"):
        count_pages(upload)


def test_a_pdf_with_a_password_is_refused(upload):
    key = b"<" + b"ab" * 32 + b">"
    upload.write_bytes(typeset_pdf([], trailer=b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O%s/U%s>>" % (key, key)))
    with pytest.raises(Refusal, match="password"):
        count_pages(upload)


@pytest.mark.parametrize(
    ("limit", "unit"), [("MAX_BYTES", "MB"), ("MAX_PAGES", "pages"), ("MAX_MEGAPIXELS", "megapixels")]
)
def test_a_file_past_a_limit_is_refused(upload, monkeypatch, limit, unit):
    save_three_pages(upload, "TIFF")
    monkeypatch.setattr(limits, limit, 0)
    with pytest.raises(Refusal, match=unit):
        count_pages(upload)
