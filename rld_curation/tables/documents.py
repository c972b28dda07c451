"""A Word document as sheets: one for each table, and one for each stretch of paragraphs."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import count, groupby
from typing import Any

from .cells import HeadingCell, MergedCell, Sheet

HEADING_STYLES = ("Heading", "Title", "Subtitle")  # Word stores these names in English, whatever its language.
BOLD_HEADINGS_IN_A_ROW = 3
LONGEST_BOLD_HEADING = 80


def passages(data: bytes) -> Iterator[Sheet]:
    from docx import Document
    from docx.table import Table

    document, numbers, parts = Document(io.BytesIO(data)), count(1), count(1)
    headings = {style.style_id for style in document.styles if (style.name or "").startswith(HEADING_STYLES)}
    # Each table is a group of its own.
    for table, blocks in groupby(document.iter_inner_content(), lambda each: isinstance(each, Table) and each):
        rows = _table(table) if table else _paragraphs(blocks, headings)
        if filled := [(next(numbers), row) for row in rows if any(map(str.strip, row))]:
            yield Sheet(f"§{next(parts)}", filled, is_passage=True)


def _paragraphs(paragraphs: Iterable[Any], headings: set[str]) -> Iterator[list[str]]:
    """Many bold paragraphs together are a list in bold. Tabs only line the columns up, however many there are."""
    texts = ((each, text) for each in paragraphs if (text := each.text).strip())
    for is_bold, group in groupby(texts, lambda each: _looks_like_a_heading(*each)):
        stretch = list(group)
        for paragraph, text in stretch:
            # `paragraph.style` searches all the styles each time.
            if paragraph._p.style in headings or (is_bold and len(stretch) <= BOLD_HEADINGS_IN_A_ROW):
                yield [HeadingCell(" ".join(text.split()))]
            else:
                yield from (re.split(r"\t[\t ]*", line.strip("\t")) for line in text.splitlines())


def _looks_like_a_heading(paragraph: Any, text: str) -> bool:
    """Short, all in bold, with a capital or a number, and no item of a list."""
    text = text.strip()
    if len(text) > LONGEST_BOLD_HEADING or not (text[0].isupper() or text[0].isdigit()) or {"\t", "\n"} & set(text):
        return False
    runs = [run for run in paragraph.runs if run.text.strip()]
    return bool(runs) and all(run.bold for run in runs) and not (paragraph._p.style or "").startswith("List")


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
