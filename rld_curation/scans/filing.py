"""Where each scanned entry belongs: under the headings before it in its book, in whatever order it is checked."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from django.db.models import Q, QuerySet

from rld_curation.bulk import update_rows
from rld_curation.entries.actions.lines import Edit, correct_lines
from rld_curation.entries.actions.structure import add_sections, remove_unused
from rld_curation.entries.models import Line, Section
from rld_curation.entries.outline import MAX_NAME, SectionFinder, unsorted
from rld_curation.entries.printed import Place
from rld_curation.language.tags import parse_pos
from rld_curation.ocr.lines import LineRole
from rld_curation.projects.models import Member, Project

from .models import Page, ScanLine, ScanLineState

Spot = tuple[int, int]
"""A page's rank in its book, and a line's position on it."""


class Filing(NamedTuple):
    section: Section | None = None
    pos: str = ""


class _Marker(NamedTuple):
    """A scanned line at which the section or the POS may change. A book has thousands, so it is no model."""

    page_id: int
    position: int
    text: str
    role: str
    state: str
    section_id: int | None
    pos: str | None
    made_section_id: int | None


class BookOrder:
    """The scanned pages of a book, and what is in force at each of their lines."""

    def __init__(self, project: Project, book: int) -> None:
        self._sections = project.sections.known().in_bulk()
        self._find = cache(SectionFinder(self._sections.values()).find)
        pages = _in_order(Page.objects.current().filter(scan__book=book))
        self.ranks = {page.pk: rank for rank, page in enumerate(pages)}
        self.previous = {page.pk: before.pk for before, page in pairwise(pages) if _is_next(before, page)}
        marking = Q(role__in=[LineRole.SECTION, LineRole.POS]) | Q(section__isnull=False) | Q(pos__isnull=False)
        markers = defaultdict(list)
        lines = ScanLine.objects.filter(marking, page__scan__book=book)
        for marker in map(_Marker._make, lines.values_list(*_Marker._fields)):
            markers[marker.page_id].append(marker)
        self.changes: dict[Spot, Filing] = {(-1, 0): Filing()}
        filing = at_top = Filing()
        for rank, page in enumerate(pages):
            if rank and _is_gap(pages[rank - 1], page):  # A heading may be on a page that is missing.
                filing = self.changes[rank, -1] = Filing()
            elif rank and _is_taken_again(pages[rank - 1], page):
                filing = self.changes[rank, -1] = at_top
            at_top = filing
            for marker in markers[page.pk]:
                filing = self.changes[rank, marker.position] = self._after(marker, filing)
        self._spots = list(self.changes)

    def spot(self, page: int, position: int) -> Spot:
        return self.ranks[page], position

    def at(self, page: int, position: int) -> Filing:
        return self.changes[self._spots[bisect_right(self._spots, self.spot(page, position)) - 1]]

    def named(self, text: str, current: Section | None) -> Section | None:
        if not 0 < len(text) <= MAX_NAME:
            return None
        return self._find(text, current.chapter if current else "")

    def named_by(self, heading: ScanLine) -> Section | None:
        return self.named(heading.text, self.at(heading.page_id, heading.position - 1).section)

    def _after(self, marker: _Marker, filing: Filing) -> Filing:
        """A heading that nobody has checked yet counts too, as far as the tree has it."""
        is_pending = marker.state == ScanLineState.PENDING
        if is_pending and marker.role == LineRole.SECTION:
            named = self.named(marker.text, filing.section)
            filing = Filing(None if named and named.pk == marker.made_section_id else named)
        elif is_pending and marker.role == LineRole.POS:
            filing = filing._replace(pos=parse_pos(marker.text))
        if section := self._sections.get(marker.section_id):
            filing = filing._replace(section=section)
        return filing if marker.pos is None else filing._replace(pos=marker.pos)


def _in_order(pages: QuerySet[Page]) -> list[Page]:
    """By printed number. A page that has none follows the one that was uploaded before it."""
    keys: dict[Page, tuple[int, int]] = {}
    number = 0
    for page in pages.order_by("scan", "index", "half"):
        number = page.number or number
        keys[page] = number, len(keys)
    return sorted(keys, key=keys.__getitem__)


def _is_gap(before: Page, page: Page) -> bool:
    is_next_in_its_file = before.scan_id == page.scan_id and page.index - before.index <= 1
    return bool(before.number and page.number and page.number > before.number + 1 and not is_next_in_its_file)


def _is_next(before: Page, page: Page) -> bool:
    return not (_is_taken_again(before, page) or _is_gap(before, page))


def _is_taken_again(before: Page, page: Page) -> bool:
    return bool(page.number and page.number == before.number and page.scan_id != before.scan_id)


def section_for(by: Member, filing: Filing) -> int:
    return (filing.section or add_sections(by, [unsorted()])[unsorted().key]).current_id


@contextmanager
def refiling(by: Member, book: int) -> Iterator[BookOrder]:
    """Have accepted entries follow what the block does to headings and pages. One that a person has moved stays."""
    before = BookOrder(by.project, book)
    yield before
    after = BookOrder(by.project, book)
    if (before.ranks, before.changes) == (after.ranks, after.changes):
        return
    entries = _accepted(book).filter(page__in=before.ranks.keys() & after.ranks.keys())
    filings = {
        line: (before.at(page, position), after.at(page, position))
        for line, page, position in entries.values_list("line", "page", "position")
    }
    lines = by.project.lines.counted().in_bulk([line for line, (old, new) in filings.items() if old != new])
    edits = {pk: _refiled(by, line, *filings[pk]) for pk, line in lines.items()}
    correct_lines(by, edits)
    is_reordered = [pk for pk in after.ranks if pk in before.ranks] != [pk for pk in before.ranks if pk in after.ranks]
    reordered = entries.order_by().values_list("line__section", flat=True).distinct() if is_reordered else ()
    put_in_order(after, {*(edit.wanted.place for edit in edits.values()), *(Place(book, each) for each in reordered)})
    _remove_emptied(by, book, left={line.section_id for line in lines.values()})


def _refiled(by: Member, line: Line, old: Filing, new: Filing) -> Edit:
    was_there = line.section_id == old.section.current_id if old.section else line.section.key == unsorted().key
    return Edit.of(
        line,
        section_id=section_for(by, new) if was_there else line.section_id,
        pos=new.pos if parse_pos(line.pos) == old.pos != new.pos else line.pos,
    )


def put_in_order(order: BookOrder, places: Iterable[Place]) -> None:
    """Sort the scanned lines of these sections among the positions that they have, which leaves typed ones be."""
    for place in places:
        entries = _accepted(place.book_id).filter(line__section=place.section_id, page__in=order.ranks)
        rows = entries.values_list("line", "line__position", "page", "position")
        spots = {line: order.spot(page, position) for line, _now, page, position in rows}
        current = {line: now for line, now, _page, _position in rows}
        positions = zip(sorted(spots, key=spots.__getitem__), sorted(current.values()), strict=True)
        update_rows(Line, {line: {"position": new} for line, new in positions if new != current[line]})


def _accepted(book: int) -> QuerySet[ScanLine]:
    return ScanLine.objects.filter(role=LineRole.ENTRY, line__book=book, line__is_deleted=False)


def _remove_emptied(by: Member, book: int, left: set[int]) -> None:
    """The sections that checking added, and that no heading names any more, with their untitled chapters."""
    lines = ScanLine.objects.filter(page__scan__project=by.project)
    made = set(lines.filter(page__scan__book=book).values_list("made_section", flat=True).order_by().distinct())
    made |= set(by.project.sections.filter(pk__in=left, code=unsorted().code).values_list("pk", flat=True))
    if unnamed := made - {None, *lines.exclude(section=None).values_list("section", flat=True)}:
        chapters = by.project.sections.filter(pk__in=unnamed).values("chapter")
        untitled = by.project.sections.filter(code__in=chapters, title="").values_list("pk", flat=True)
        remove_unused(by, sections={*unnamed, *untitled}, levels=(), despite_deleted=True)
