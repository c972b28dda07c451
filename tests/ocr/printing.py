"""A small printing press: pages of known text, in several layouts, fonts and states of wear."""

import io
import random
import re
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from tests.ocr.vocabulary import THEMES

# Regular, bold and italic.
SANS = ("LiberationSans-Regular", "LiberationSans-Bold", "LiberationSans-Italic")
SERIF = ("LiberationSerif-Regular", "LiberationSerif-Bold", "LiberationSerif-Italic")
NARROW = ("DejaVuSansCondensed", "DejaVuSansCondensed-Bold", "DejaVuSansCondensed-Oblique")
BOOK = ("DejaVuSerif", "DejaVuSerif-Bold", "DejaVuSerif-Italic")
TITLE = "Les mots de tous les jours"
SIZE = 32
MARGIN = 130
INK, RED, BLUE, PINK = (45, 45, 45), (225, 85, 75), (30, 80, 160), (250, 222, 222)


@cache
def font(name, size):
    return ImageFont.truetype(f"{name}.ttf", round(size))


class Sheet:
    """A page being printed. `lines` is what a perfect reader would give for it, less the noise."""

    def __init__(self, width, height, family=SANS):
        self.image = Image.new("RGB", (width, height), "white")
        self.draw = ImageDraw.Draw(self.image)
        self.regular, self.bold, self.italic = family
        self.lines = []

    def put(self, x, y, text, face=None, size=SIZE, colour=INK):
        self.draw.text((x, y), text, font=font(face or self.regular, size), fill=colour)

    def line(self, x, y, text, **style):
        self.put(x, y, text, **style)
        self.lines.append(text)

    def fold(self, text, width, indent=0):
        rows = [""]
        for word in re.split("(?<=[ /])", text):
            room = width - (indent if len(rows) > 1 else 0)
            if rows[-1] and font(self.regular, SIZE).getlength((rows[-1] + word).rstrip()) > room:
                rows.append("")
            rows[-1] += word
        return rows

    def furnish(self):
        self.put(MARGIN, 30, "Vocabulaire du quotidien", size=0.75 * SIZE)
        self.put(self.image.width / 2, self.image.height - 60, "127", size=0.8 * SIZE)


@dataclass(frozen=True)
class Columns:
    family: tuple = SANS
    count: int = 3
    width: int = 440
    gutter: int = 40
    leading: float = 1.25
    indent: int = 0
    bullet: str = ""
    height: int = 1900
    seed: int = 0
    themes: dict = field(default_factory=THEMES.copy)

    def print(self):
        sheet = Sheet(2 * MARGIN + self.count * (self.width + self.gutter) - self.gutter, self.height, self.family)
        sheet.furnish()
        sheet.draw.rectangle((MARGIN, MARGIN, sheet.image.width - MARGIN, MARGIN + 70), fill=BLUE)
        sheet.line(MARGIN + 20, MARGIN + 10, TITLE, face=sheet.bold, size=44, colour="white")
        column, top = 0, MARGIN + 110
        y, step = top, self.leading * SIZE
        for title, entries in random.Random(self.seed).sample(sorted(self.themes.items()), len(self.themes)):
            for text in (title, *entries):
                rows = sheet.fold(self.bullet + text, self.width, self.indent)
                if y + step * (4 if text == title else len(rows)) > self.height - MARGIN:
                    column, y = column + 1, top
                if column == self.count:
                    return sheet
                x = MARGIN + column * (self.width + self.gutter)
                if text == title:
                    y += 0.6 * step
                    sheet.draw.rectangle((x - 8, y - 4, x + self.width, y + 1.3 * SIZE), fill=PINK)
                    sheet.line(x, y, title, face=sheet.bold, size=1.12 * SIZE, colour=RED)
                    y += 1.3 * step
                    continue
                sheet.lines.append(text)
                for index, row in enumerate(rows):
                    sheet.put(x + (self.indent if index else 0), y, row)
                    y += step
        return sheet


def table(rows, family=SERIF, ruled=True):
    """Rows of a word, its part of speech and an example."""
    step, edges = 64, (MARGIN, 520, 720, 1500)
    sheet = Sheet(edges[-1] + MARGIN, 2 * MARGIN + step * len(rows), family)
    for index, (word, pos, example) in enumerate(rows):
        y = MARGIN + index * step
        for left, right in pairwise(edges) if ruled else ():
            sheet.draw.rectangle((left, y, right, y + step), outline=INK, width=2)
        sheet.line(edges[1] + 14, y + 14, pos)
        sheet.line(edges[0] + 14, y + 14, word)
        sheet.line(edges[2] + 14, y + 14, example, face=sheet.italic)
    return sheet


def inventory(rows, family=SERIF):
    """One column of (role, text): numbered headings, parts of speech, words, and examples set in."""
    sheet = Sheet(1300, 2 * MARGIN + 46 * (len(rows) + 2), family)
    sheet.furnish()
    faces = {"section": sheet.bold, "pos": sheet.bold, "context": sheet.italic}
    for index, (role, text) in enumerate(rows, 1):
        sheet.line(MARGIN + (60 if role == "context" else 0), MARGIN + 46 * index, text, face=faces.get(role))
    return sheet


def worn(image, scale=0.6, angle=0.0, blur=0.0, grain=0, shade=0.0, keystone=0.0, quality=75):
    """The page as a scanner or a phone gives it back."""
    width, height = image.size
    if keystone:
        corners = (-keystone * width, 0, 0, height, width, height, (1 + keystone) * width, 0)
        image = image.transform(image.size, Image.Transform.QUAD, corners, Image.Resampling.BICUBIC, fillcolor="white")
    image = image.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    image = image.filter(ImageFilter.GaussianBlur(blur))
    image = image.resize((round(image.width * scale), round(image.height * scale)), Image.Resampling.LANCZOS)
    light = 1 - shade * np.linspace(0, 1, image.width)[None, :, None] ** 2
    noise = np.random.default_rng(0).normal(0, grain, (image.height, image.width, 1))
    jpeg = io.BytesIO()
    Image.fromarray((np.asarray(image) * light + noise).clip(0, 255).astype(np.uint8)).save(
        jpeg, "JPEG", quality=quality
    )
    return Image.open(jpeg).convert("RGB")


def typeset_pdf(placed, mode=0, trailer=b""):
    """A PDF with real text, from (x, y, text) in points. Mode 3 is invisible. Readers rebuild the missing index."""
    shown = (
        b"BT /F 11 Tf %d Tr %d %d Td <%s> Tj ET" % (mode, x, y, text.encode("cp1252").hex().encode())
        for x, y, text in placed
    )
    stream = b"\n".join(shown)
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 420 300]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
        b"<</Length %d>>stream\n%s\nendstream" % (len(stream), stream),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % numbered for numbered in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer\n<</Root 1 0 R" + trailer + b">>\n%%EOF"
