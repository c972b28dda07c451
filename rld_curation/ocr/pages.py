"""Opening an uploaded file, whatever it is called, as pages."""

import struct
import threading
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from rld_curation.ocr import limits
from rld_curation.ocr.text_layer import Character, extract_characters
from rld_curation.refusal import Refusal

LONGEST_SIDE = 3600  # A4 at 300 dpi: more pixels only cost time
PDF_SCALE = 300 / 72
LARGEST_THUMBNAIL = 520

register_heif_opener(thumbnails=False)
_pdfium_lock = threading.Lock()  # PDFium is not thread-safe, even across documents


@dataclass(frozen=True)
class PageImage:
    image: Image.Image  # RGB
    characters: tuple[Character, ...] = ()  # a PDF's own text, placed in pixels of the image


def count_pages(path: Path) -> int:
    if path.stat().st_size > limits.MAX_BYTES:
        raise Refusal("This file is larger than %(limit)s MB. Split it.", limit=limits.MAX_BYTES // 1024**2)
    if _is_pdf(path):
        with _opened_pdf(path) as document:
            return _checked_count(len(document))
    with _opened_image(path) as image:
        for frame in (frames := _page_frames(image)):
            _seek(image, frame)
        image.draft("L", (1, 1))
        image.load()  # only decoding its last page shows that a file was cut short
        return len(frames)


def open_page(path: Path, index: int) -> PageImage:
    """The page at an index counted from 0."""
    if _is_pdf(path):
        with _opened_pdf(path) as document:
            return _render(document[index])
    with _opened_image(path) as image:
        _seek(image, _page_frames(image)[index])
        picture = _reduced(image)
    picture.info.clear()  # a photo's metadata says where it was taken
    return PageImage(picture)


def _is_pdf(path: Path) -> bool:
    with path.open("rb") as file:
        return b"%PDF-" in file.read(1024)


def _checked_count(count: int) -> int:
    if count > limits.MAX_PAGES:
        raise Refusal("This file has more than %(limit)s pages. Split it.", limit=limits.MAX_PAGES)
    return count


def _damaged() -> Refusal:
    return Refusal("This file is damaged. Scan or export it again.")


def _too_many_pixels() -> Refusal:
    return Refusal("This image has more than %(limit)s megapixels. Reduce it.", limit=limits.MAX_MEGAPIXELS)


@contextmanager
def _opened_pdf(path: Path) -> Iterator[pdfium.PdfDocument]:
    try:
        with _pdfium_lock, closing(pdfium.PdfDocument(path)) as document:
            yield document
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise Refusal("This PDF is protected by a password. Save a copy without one.") from error
        raise _damaged() from error


def _render(page: pdfium.PdfPage) -> PageImage:
    bitmap = page.render(scale=min(PDF_SCALE, LONGEST_SIDE / max(page.get_size())))
    return PageImage(bitmap.to_pil().convert("RGB"), extract_characters(page, bitmap))


@contextmanager
def _opened_image(path: Path) -> Iterator[Image.Image]:
    try:
        # Pillow warns from a size below our own limit.
        with (
            warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
            path.open("rb") as file,  # given a path, Pillow maps a turned grey TIFF into memory, and scrambles it
            Image.open(file, formats=("JPEG", "PNG", "TIFF", "HEIF")) as image,
        ):
            yield image
    except UnidentifiedImageError as error:
        raise Refusal("This file is not a PDF, JPEG, HEIC, PNG or TIFF.") from error
    except Image.DecompressionBombError as error:
        raise _too_many_pixels() from error
    except (OSError, EOFError, RuntimeError, SyntaxError, TypeError, ValueError, struct.error) as error:
        raise _damaged() from error


def _page_frames(image: Image.Image) -> list[int]:
    # The other frames of a phone's photo are previews and depth maps, not pages.
    if image.format != "TIFF":
        return [image.tell()]
    sides = {}
    for frame in range(getattr(image, "n_frames", 1)):
        image.seek(frame)
        is_reduced = image.getexif().get(ExifTags.Base.NewSubfileType, 0) & 1
        sides[frame] = 0 if is_reduced else max(image.size)
    # Not every scanner marks its thumbnails.
    pages = [frame for frame, side in sides.items() if side >= min(max(sides.values()) / 3, LARGEST_THUMBNAIL)]
    _checked_count(len(pages))
    return pages


def _reduced(image: Image.Image) -> Image.Image:
    """Upright and no larger than is useful. It is reduced first, so that a huge photo is never copied whole."""
    scale = min(LONGEST_SIDE / max(image.size), 1)
    image.draft(None, (max(round(image.width * scale), 1), max(round(image.height * scale), 1)))
    image.load()
    factor = max(image.size) // LONGEST_SIDE
    if factor > 1:
        image = _in_bands(image, factor)
    picture = _as_rgb(ImageOps.exif_transpose(image))
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
    return picture


def _in_bands(image: Image.Image, factor: int) -> Image.Image:
    mode = "F" if image.mode.startswith(("I", "F")) else "RGBA" if image.has_transparency_data else "RGB"
    small = Image.new(mode, (-(-image.width // factor), -(-image.height // factor)))
    for top in range(0, image.height, 256 * factor):
        band = image.crop((0, top, image.width, min(top + 256 * factor, image.height)))
        small.paste(band.convert(mode).reduce(factor), (0, top // factor))
    small.info = image.info
    image.close()
    return small


def _seek(image: Image.Image, index: int) -> None:
    image.seek(index)
    if image.width * image.height > limits.MAX_MEGAPIXELS * 10**6:
        raise _too_many_pixels()


def _as_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        # Pillow would clip deep greys to white instead of scaling them.
        levels = np.asarray(image, dtype=np.float32).clip(min=0)
        image = Image.fromarray((levels * (255 / (levels.max() or 1))).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")
