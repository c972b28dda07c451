"""What only shows from one page to the next. Only unchecked lines are changed, and those are returned."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rld_curation.language.profiles import profile_of
from rld_curation.language.typography import fold
from rld_curation.ocr.lines import LineRole

from .models import ScanLine, ScanLineState

if TYPE_CHECKING:
    from rld_curation.ocr.page_reader import ReadPage

Lines = Sequence[ScanLine]
_PAGE_NUMBER = re.compile(r"^\d+ (?=\D)| \d+$")


def lines_of(page: "ReadPage") -> list[ScanLine]:
    return [
        ScanLine(
            position=position,
            text=line.text,
            role=line.role.value,
            block=line.block,
            is_doubtful=line.doubtful,
            in_margin=line.in_margin,
            left=line.box[0],
            top=line.box[1],
            width=line.box[2] - line.box[0],
            height=line.box[3] - line.box[1],
        )
        for position, line in enumerate(page.lines)
    ]


def mark_running_heads(pages: Sequence[Lines]) -> list[ScanLine]:
    """A line that recurs in the margin of several pages is not vocabulary. "Noms" may well head several."""
    recurring: dict[str, dict[int, ScanLine]] = defaultdict(dict)
    for number, lines in enumerate(pages):
        for line in lines:
            if line.in_margin and line.role != LineRole.POS:
                recurring[_PAGE_NUMBER.sub("", fold(line.text))][number] = line
    heads = [line for on_pages in recurring.values() if len(on_pages) > 1 for line in on_pages.values()]
    changed = [line for line in heads if line.state == ScanLineState.PENDING and line.role != LineRole.NOISE]
    for line in changed:
        line.role, line.is_doubtful = LineRole.NOISE.value, False
    return changed


def join_wrapped_entry(before: Lines, after: Lines, language: str) -> list[ScanLine]:
    from rld_curation.ocr.wrapping import EntryEdges

    last = next((line for line in reversed(before) if line.role != LineRole.NOISE), None)
    first = next((line for line in after if line.role != LineRole.NOISE), None)
    if not (last and first and last.role == first.role == LineRole.ENTRY):
        return []
    if not EntryEdges(profile_of(language).wrap_words).continues(last.text, first.text):
        return []
    first.is_doubtful = True
    if last.state != ScanLineState.PENDING:  # It is too late to join them, so the person is left to.
        return [first]
    gap = "" if re.search(r"\S[/'-]$", last.text) else " "
    last.text, last.is_doubtful, first.role = last.text + gap + first.text, True, LineRole.NOISE.value
    return [last, first]
