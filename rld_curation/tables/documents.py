"""A Word document as sheets: one for each table, and one for each stretch of paragraphs."""

import io
from collections.abc import Iterator
from itertools import count, groupby
from typing import Any

from .cells import HeadingCell, MergedCell, Sheet

HEADING_STYLES = ("Heading", "Title", "Subtitle")  # Word stores these names in English, whatever its language.


def passages(data: bytes) -> Iterator[Sheet]:
    from docx import Document
    from docx.table import Table

    document, numbers, parts = Document(io.BytesIO(data)), count(1), count(1)
    headings = {style.style_id for style in document.styles if (style.name or "").startswith(HEADING_STYLES)}
    # Each table is a group of its own.
    for table, blocks in groupby(document.iter_inner_content(), lambda each: isinstance(each, Table) and each):
        rows = _table(table) if table else (row for each in blocks for row in _paragraph(each, headings))
        if filled := [(next(numbers), row) for row in rows if any(map(str.strip, row))]:
            yield Sheet(f"§{next(parts)}", filled, is_passage=True)


def _paragraph(paragraph: Any, headings: set[str]) -> list[list[str]]:
    if paragraph._p.style in headings:  # `paragraph.style` searches all the styles each time.
        return [[HeadingCell(" ".join(paragraph.text.split()))]]
    return [line.strip("\t").split("\t") for line in paragraph.text.splitlines()]


def _table(table: Any) -> Iterator[list[str]]:
    above: list[Any] = []
    for row in table.rows:
        cells, texts = [cell._tc for cell in row.cells], [cell.text for cell in row.cells]
        if len(cells) > 1 and len(set(cells)) == 1:
            yield [HeadingCell(texts[0])]
        else:
            yield [
                "" if cell in cells[:place] else MergedCell(text) if cell in above else text
                for place, (cell, text) in enumerate(zip(cells, texts, strict=True))
            ]
        above = cells
