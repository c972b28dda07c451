"""What only shows from one page to the next. Only unchecked lines are changed, and those are returned."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from statistics import median_low
from typing import TYPE_CHECKING

from rld_curation.language.typography import fold
from rld_curation.lexicons.loaded import matcher_for
from rld_curation.ocr.lines import LineRole
from rld_curation.projects.models import Project

from .models import ScanLine, ScanLineState

if TYPE_CHECKING:
    from rld_curation.ocr.page_reader import ReadPage

Lines = Sequence[ScanLine]
TITLE_SIZE = 1.3
_PAGE_NUMBER = re.compile(r"^\d+ (?=\D)| \d+$")


def lines_of(page: ReadPage) -> list[ScanLine]:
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


def mark_running_heads(pages: Iterable[Lines]) -> list[ScanLine]:
    """A line that recurs in the margin of several pages is not vocabulary. "Noms" may well head several."""
    recurring: dict[str, dict[int, list[ScanLine]]] = defaultdict(lambda: defaultdict(list))
    for number, lines in enumerate(pages):
        for line in lines:
            if line.in_margin and line.role != LineRole.POS:
                recurring[_without_page_number(line)][number].append(line)
    changed = []
    for on_pages in (each for each in recurring.values() if len(each) > 1):
        heads = list(chain(*on_pages.values()))
        usual_height = median_low(line.height for line in heads)
        for line in heads:
            is_title = line.height > TITLE_SIZE * usual_height  # which the next pages repeat in small type
            if line.state == ScanLineState.PENDING and line.role != LineRole.NOISE and not is_title:
                # Twice may be chance, and a heading that is dropped misfiles all that follows it.
                line.is_doubtful = line.role == LineRole.SECTION and len(on_pages) == 2
                line.role = LineRole.NOISE.value
                changed.append(line)
    return changed


def _without_page_number(line: ScanLine) -> str:
    """The number of a heading, as in "Lesson 3", is its own."""
    return fold(line.text) if line.role == LineRole.SECTION else _PAGE_NUMBER.sub("", fold(line.text))


def join_wrapped_entry(before: Lines, after: Lines, project: Project) -> list[ScanLine]:
    from rld_curation.ocr.phrases import join
    from rld_curation.ocr.wrapping import EntryEdges

    last = next((line for line in reversed(before) if line.role != LineRole.NOISE), None)
    first = next((line for line in after if line.role != LineRole.NOISE or _was_joined(line)), None)
    if not (last and first and last.role == LineRole.ENTRY and (first.role == LineRole.ENTRY or _was_joined(first))):
        return []
    edges = EntryEdges.of(project.language, [line.text for line in (*before, *after)])
    if not edges.continues(last.text, first.text):
        return []
    pending = [line for line in (last, first) if line.state == ScanLineState.PENDING]
    for line in pending:
        line.is_doubtful = True
    if len(pending) == 2:  # Or else it is too late to join them, and the person is left to.
        last.text, first.role = join(last.text, first.text, matcher_for(project).frequency), LineRole.NOISE.value
    return pending


def _was_joined(line: ScanLine) -> bool:
    """To an earlier picture of the page before."""
    return line.role == LineRole.NOISE and line.is_doubtful and not line.in_margin
