"""Lines read wrong by `read_page`, on a real page and on rendered ones."""

import csv
import random
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from PIL import Image
from rapidfuzz import fuzz, process

from rld_curation.language.typography import canonical
from rld_curation.ocr.lines import LineRole, ReadLine
from rld_curation.ocr.page_reader import read_page
from rld_curation.ocr.pages import PageImage
from rld_curation.ocr.spelling import Frequency
from tests.ocr import printing
from tests.ocr.camera import photographed
from tests.ocr.printing import BOOK, NARROW, SANS, SERIF, Columns, worn
from tests.ocr.vocabulary import INVENTORY, TABLE
from tests.shared import SHARED

# Left and right edges of the four columns of the real page, cut close.
SCAN_COLUMNS = ((0, 305), (322, 598), (618, 918), (938, 1236))


@dataclass(frozen=True)
class Sample:
    name: str
    image: Image.Image
    lines: Sequence[str]


def compare(frequency: Frequency) -> list[dict]:
    """One row for each page. A printed line counts as wrong unless it is read whole and exactly."""
    return [measure(sample, frequency) for sample in (*real_pages(), *rendered_pages(), *pages_of_real_lists())]


def measure(sample: Sample, frequency: Frequency) -> dict:
    started = time.perf_counter()
    pages = read_page(PageImage(sample.image), "fr", frequency)
    seconds = time.perf_counter() - started
    lines = [line for page in pages for line in page.lines if line.role != LineRole.NOISE]
    wrong = missed(sample.lines, (line.text for line in lines))
    return {
        "name": sample.name,
        "lines": len(sample.lines),
        "wrong": len(wrong),
        "wrong_flagged": sum(is_flagged(text, sample, lines) for text in wrong) / len(wrong) if wrong else 1.0,
        "flagged": sum(line.doubtful for line in lines) / max(len(lines), 1),
        "seconds": seconds,
    }


def missed(printed: Iterable[str], read: Iterable[str]) -> list[str]:
    return list((Counter(map(comparable, printed)) - Counter(map(comparable, read))).elements())


def comparable(text: str) -> str:
    """Spacing, bullets and the shapes of apostrophes and ellipses are not held against the reader."""
    return canonical(text).lstrip("•>»›*- ").replace("…", "...").replace(" ", "")


def is_flagged(printed: str, sample: Sample, lines: Sequence[ReadLine]) -> bool:
    """Whether the misread line that is most like a printed one carries a flag."""
    right = set(map(comparable, sample.lines))
    misread = {line: comparable(line.text) for line in lines if comparable(line.text) not in right}
    nearest = process.extractOne(printed, misread, scorer=fuzz.ratio, score_cutoff=40)
    return bool(nearest and nearest[2].doubtful)


def real_pages() -> Iterator[Sample]:
    """The shared scan, where it is present, and worse copies of it."""
    if not (SHARED / "data/fr-scan.jpg").exists():
        return
    scan = Image.open(SHARED / "data/fr-scan.jpg").convert("RGB")
    lines = (SHARED / "data/fr-scan-lines.txt").read_text(encoding="utf-8").splitlines()
    yield Sample("scan", scan, lines)
    yield Sample("scan at 80%, skewed", worn(scan, 0.8, angle=-2.5, quality=85), lines)
    yield Sample("scan at 70%, columns closer", worn(with_columns_closer(scan), 0.7, quality=85), lines)
    yield Sample("scan at 60%", worn(scan, 0.6, quality=85), lines)
    yield Sample("scan on its side, shaded", worn(scan, 1, angle=91, shade=0.45, grain=3), lines)
    yield from photos_of(scan, lines)


def photos_of(scan: Image.Image, lines: Sequence[str]) -> Iterator[Sample]:
    yield Sample("photo", photographed(scan), lines)
    yield Sample("photo, steep and upside down", photographed(scan, curve=0.02, tilt=0.12, angle=173), lines)
    yield Sample("photo, deeply curved, on its side", photographed(scan, curve=0.08, tilt=0.03, angle=274), lines)


def with_columns_closer(scan: Image.Image) -> Image.Image:
    closer = Image.new("RGB", (sum(right - left for left, right in SCAN_COLUMNS), scan.height))
    x = 0
    for left, right in SCAN_COLUMNS:
        closer.paste(scan.crop((left, 0, right, scan.height)), (x, 0))
        x += right - left
    return closer


def rendered_pages() -> Iterator[Sample]:
    pages = {
        "three columns, flush wraps": (Columns().print(), {"scale": 0.55, "angle": 0.8}),
        "four tight columns, low resolution": (
            Columns(NARROW, count=4, width=430, gutter=20, leading=1.15, height=1600, seed=1).print(),
            {"scale": 0.4, "blur": 0.6, "angle": -0.5},
        ),
        "serif, indented wraps, grainy": (
            Columns(SERIF, width=400, indent=28, seed=2).print(),
            {"scale": 0.65, "blur": 1, "grain": 10, "angle": 1.5},
        ),
        "photo of two bulleted columns": (
            Columns(BOOK, count=2, width=600, indent=30, bullet="• ", seed=3).print(),
            {"scale": 1.2, "blur": 1.2, "grain": 6, "shade": 0.55, "keystone": 0.04, "angle": -4},
        ),
        "ruled table": (printing.table(TABLE), {"scale": 0.7, "angle": 1.2, "grain": 4}),
        "numbered inventory": (printing.inventory(INVENTORY), {"scale": 0.6, "blur": 0.8}),
    }
    for name, (sheet, wear) in pages.items():
        yield Sample(name, worn(sheet.image, **wear), sheet.lines)


def pages_of_real_lists() -> Iterator[Sample]:
    """Passages of the shared lists, whose notation nobody here chose, printed and then scanned or photographed."""
    titles, chance = sorted(printing.THEMES), random.Random(0)
    for name, column in (("fr-exam-list", 0), ("fr-glossary-a1", 1)):
        with (SHARED / f"data/{name}.csv").open(encoding="utf-8") as file:
            lines = [" ".join(row[column].split()) for row in csv.reader(file)][1:]
        for family, indent in ((SANS, 0), (SERIF, 28)):
            starts = chance.sample(range(0, len(lines) - 14, 14), len(titles))
            themes = {title: lines[start : start + 14] for title, start in zip(titles, starts, strict=True)}
            sheet = Columns(family, indent=indent, themes=themes).print()
            scan = worn(sheet.image, 0.55, angle=0.6, blur=0.8, grain=3)
            yield Sample(f"{name} in {family[0]}", scan, sheet.lines)
            yield Sample(f"photo of {name} in {family[0]}", photographed(scan), sheet.lines)
