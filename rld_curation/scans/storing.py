"""Reading a scan's pages in the background, and storing each as it is done."""

import io
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from django.core.files.base import ContentFile
from django.db.models import F, Q

from rld_curation.entries.printed import MAX_PAGE
from rld_curation.jobs import running
from rld_curation.projects.models import Member, Project, Role
from rld_curation.projects.transaction import action

from . import reader
from .across_pages import join_wrapped_entry, lines_of, mark_running_heads
from .filing import BookOrder, refiling
from .models import Page, Scan, ScanLine

if TYPE_CHECKING:
    from rld_curation.ocr.page_reader import ReadPage


def read_in_background(by: Member, progress: running.Progress, scan: int) -> None:
    """Read the pages that are not read yet, each stored as it is done."""
    stored = by.project.scans.filter(pk=scan).first()
    if stored is None:
        return
    done = set(stored.pages.filter(is_read=True).values_list("index", flat=True))
    for index in range(stored.page_count):
        progress(index / stored.page_count)
        if index not in done:
            halves = enumerate(reader.read(by.project, Path(stored.file.path), index))
            _store(
                by, stored.pk, index, [(_page_of(stored, index, half, each), lines_of(each)) for half, each in halves]
            )


def _page_of(scan: Scan, index: int, half: int, reading: ReadPage) -> Page:
    width, height = reading.image.size
    page = Page(scan=scan, index=index, half=half, width=width, height=height, is_read=True)
    page.number, page.defect = reading.number, reading.defect
    reading.image.save(image := io.BytesIO(), "JPEG", quality=85)
    page.image.save("page.jpg", ContentFile(image.getvalue()), save=False)
    return page


@action(Role.ANNOTATOR)
def _store(by: Member, scan_id: int, index: int, pages: Sequence[tuple[Page, list[ScanLine]]]) -> None:
    scan = by.project.scans.filter(pk=scan_id).first()
    if scan is None or scan.pages.filter(index=index, is_read=True).exists():
        return
    with refiling(by, scan.book_id):
        scan.pages.filter(index=index).delete()
        for page, lines in pages:
            page.number = _proposed_number(scan, page)
            page.save()
            for line in lines:
                line.page = page
            ScanLine.objects.bulk_create(lines)
            _look_across_pages(by.project, scan.book_id, page)
        if len(pages) > 1 and scan.first_page:  # The later files of its upload were numbered for one page here.
            later = by.project.scans.filter(
                book=scan.book_id, pk__gt=scan.pk, pages=None, first_page__gt=scan.first_page
            )
            later.update(first_page=F("first_page") + 1)


def _proposed_number(scan: Scan, page: Page) -> int | None:
    """The number that a person gave prevails over the one that was read, and that over counting on."""
    previous = scan.pages.filter(index__lte=page.index).last()
    counted = previous.number + 1 if previous and previous.number else None
    if scan.first_page:
        return counted or scan.first_page + page.index
    return page.number if page.number and page.number <= MAX_PAGE else counted


def _look_across_pages(project: Project, book: int, page: Page) -> None:
    # Two pictures of one page count once, and one with a defect may have been taken again.
    compared = Page.objects.current().filter(Q(defect="") | Q(pk=page.pk), scan__book=book)
    margins = defaultdict(list)
    for line in ScanLine.objects.filter(page__in=compared, in_margin=True).select_related("page"):
        margins[line.page.number or line.page].append(line)
    ScanLine.objects.bulk_update(mark_running_heads(margins.values()), ["role", "is_doubtful"])
    for later, earlier in BookOrder(project, book).previous.items():
        if page.pk in (earlier, later):
            before, after = (list(ScanLine.objects.filter(page=each)) for each in (earlier, later))
            ScanLine.objects.bulk_update(join_wrapped_entry(before, after, project), ["text", "role", "is_doubtful"])
