"""The blocks of a Markdown page. Whatever text they are given stays text."""

import re
from collections.abc import Iterable, Sequence

from rld_curation.language.typography import tidy

# An underscore inside a word is no emphasis, and column names are full of them.
_MARKUP = re.compile(r"[\\`*\[\]<>|~#]|&(?=\S)|\b_|_\b|^[-+=]|(?<=^\d)[.)](?= )|(?<=^\d\d)[.)](?= )")


def paragraph(text: object) -> str:
    return _MARKUP.sub(r"\\\g<0>", tidy(str(text)))


def heading(text: object, depth: int = 2) -> str:
    return f"{'#' * depth} {paragraph(text)}"


def bullets(items: Iterable[object]) -> str:
    return "\n".join(f"- {paragraph(item)}" for item in items)


def quotation(text: str) -> str:
    return "\n>\n".join(f"> {paragraph(line)}" for line in text.splitlines() if line.strip())


def table(headers: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    def line(cells: Sequence[object]) -> str:
        return f"| {' | '.join(map(paragraph, cells))} |"

    return "\n".join([line(headers), "|---" * len(headers) + "|", *map(line, rows)])
