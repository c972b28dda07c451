"""Noticing a section 4.10 that a spreadsheet has turned into 4.1."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from rld_curation.entries.outline import number

if TYPE_CHECKING:
    from .rows import FileRow

Code = tuple[int, ...]


def with_a_lost_zero(rows: Iterable[FileRow]) -> Iterator[FileRow]:
    """A number is suspect as soon as 4.1 follows 4.9. Text may be in any order, so it takes a 4.11 after it too."""
    books = defaultdict(list)
    for row in rows:
        books[row.level].append(row)
    for book in books.values():
        runs = [(number(section), list(run)) for section, run in groupby(book, lambda row: row.section)]
        codes: list[Code] = [(), *(code for code, _run in runs), ()]
        for before, (code, run), after in zip(codes, runs, codes[2:], strict=False):
            if len(code) != 2 or not (code < before[:2] < (with_zero := (code[0], code[1] * 10))):
                continue
            is_next = run[0].is_section_a_number and before[:2] == (code[0], with_zero[1] - 1)
            if is_next or (after[:1] == code[:1] and after[:2] > with_zero):
                yield from run
