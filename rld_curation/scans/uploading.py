"""Adding scans to a book, and reading their pages."""

import io
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from django.core.exceptions import PermissionDenied
from django.core.files.base import ContentFile, File
from django.db import transaction
from django.db.models import F

from rld_curation.entries.actions.lines import Edit, correct_lines
from rld_curation.entries.models import Book
from rld_curation.jobs import running
from rld_curation.language.typography import tidy
from rld_curation.lexicons.loaded import matcher_for
from rld_curation.ocr.limits import MAX_BYTES
from rld_curation.projects.history import record
from rld_curation.projects.models import Member, Project, Role
from rld_curation.projects.transaction import action
from rld_curation.projects.verbs import Verb
from rld_curation.refusal import Refusal
from rld_curation.tables.sheets import check_size

from .models import Page, Scan, ScanLine

if TYPE_CHECKING:
    from rld_curation.ocr.page_reader import ReadPage


def upload(by: Member, book: Book, files: Sequence[File], first_page: int | None) -> None:
    """Add files, in the order of their names, as consecutive pages. One bad file refuses them all."""
    from rld_curation.ocr.pages import count_pages

    scans: list[Scan] = []
    try:
        for file in sorted(files, key=lambda file: re.sub(r"\d+", lambda digits: digits[0].zfill(12), file.name or "")):
            check_size(file.size, MAX_BYTES)
            scans.append(
                scan := Scan(project=by.project, book=book, name=tidy(file.name or "")[-255:], first_page=first_page)
            )
            scan.file.save("scan", file, save=False)
            scan.page_count = count_pages(Path(scan.file.path))
            first_page = first_page and first_page + scan.page_count
    except Refusal:
        for scan in scans:
            scan.file.delete(save=False)
        raise
    start_reading(by, scans)


@action(Role.ANNOTATOR)
def start_reading(by: Member, scans: Sequence[Scan]) -> None:
    for scan in scans:
        if scan.pk is None:
            scan.save()
            record(by, Verb.SCAN_ADDED, scan.name, level=scan.book.level)
        scan.job = running.start(by, "read scan", scan=scan.pk)
        scan.save(update_fields=["job"])


def read_in_background(by: Member, progress: running.Progress, scan: int) -> None:
    """Read the pages that are not read yet, each stored as it is done."""
    stored = by.project.scans.filter(pk=scan).first()
    if stored is None:
        return
    done = set(stored.pages.filter(is_read=True).values_list("index", flat=True))
    for index in range(stored.page_count):
        progress(index / stored.page_count)
        if index not in done:
            _store(stored, index, read(by.project, Path(stored.file.path), index))


def read(project: Project, path: Path, index: int) -> "ReadPage":
    from rld_curation.ocr.page_reader import read_page
    from rld_curation.ocr.pages import open_page

    return read_page(open_page(path, index), project.language, matcher_for(project).is_word)


def _store(scan: Scan, index: int, reading: "ReadPage") -> None:
    width, height = reading.image.size
    page = Page(scan=scan, index=index, width=width, height=height, is_read=reading.lines is not None)
    reading.image.save(image := io.BytesIO(), "JPEG", quality=85)
    page.image.save("page.jpg", ContentFile(image.getvalue()), save=False)
    with transaction.atomic():
        current = Scan.objects.select_for_update(of=["self"]).filter(pk=scan.pk).first()
        if current is None or scan.pages.filter(index=index, is_read=True).exists():
            return
        scan.pages.filter(index=index).delete()
        previous = scan.pages.filter(index=index - 1).first()
        page.number = (
            previous.number + 1 if previous and previous.number else current.first_page and current.first_page + index
        )
        page.save()
        ScanLine.objects.bulk_create(
            ScanLine(
                page=page,
                position=position,
                text=line.text,
                role=line.role.value,
                block=line.block,
                is_doubtful=line.doubtful,
                left=line.box[0],
                top=line.box[1],
                width=line.box[2] - line.box[0],
                height=line.box[3] - line.box[1],
            )
            for position, line in enumerate(reading.lines or ())
        )


@action(Role.ANNOTATOR)
def number_pages(by: Member, page: Page, number: int) -> None:
    """Give a page its printed number, and the following pages theirs. Lines accepted from them follow."""
    pages = page.scan.pages.filter(index__gte=page.index)
    pages.update(number=F("index") + (number - page.index))
    if page.index == 0:
        Scan.objects.filter(pk=page.scan_id).update(first_page=number)
    numbers = dict(
        ScanLine.objects.filter(page__in=pages, role="entry").exclude(line=None).values_list("line", "page__number")
    )
    lines = by.project.lines.on_desk_of(by.user).present().filter(pk__in=numbers)
    correct_lines(by, {line.pk: Edit.of(line, page=numbers[line.pk]) for line in lines})
    record(by, Verb.PAGES_NUMBERED, page.scan.name, level=page.scan.book.level)


@action(Role.ANNOTATOR)
def remove_scan(by: Member, scan: Scan) -> None:
    if not (by.is_lead or (scan.job and scan.job.user_id == by.user_id)):
        raise PermissionDenied
    if ScanLine.objects.filter(page__scan=scan, line__is_deleted=False).exists():
        raise Refusal("Lines were accepted from this scan, so it cannot be removed.")
    if scan.job:
        running.cancel(by, scan.job)
    for file in (scan.file, *(page.image for page in scan.pages.all())):
        transaction.on_commit(partial(file.delete, save=False))
    scan.pages.update(image="")
    by.project.scans.filter(pk=scan.pk).update(is_removed=True, file="")
    record(by, Verb.SCAN_REMOVED, scan.name, level=scan.book.level)
