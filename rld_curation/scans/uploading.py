"""Adding scans to a book, and numbering, moving and removing them."""

import hashlib
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from django.core.exceptions import PermissionDenied
from django.core.files.base import File
from django.db import transaction
from django.db.models import QuerySet

from rld_curation.bulk import update_rows
from rld_curation.entries.actions.lines import Edit, correct_lines
from rld_curation.entries.models import Book
from rld_curation.jobs import running
from rld_curation.language.typography import tidy
from rld_curation.ocr.limits import MAX_BYTES
from rld_curation.ocr.lines import LineRole
from rld_curation.projects.history import record
from rld_curation.projects.models import Member, Role
from rld_curation.projects.transaction import action
from rld_curation.projects.verbs import Verb
from rld_curation.refusal import Refusal
from rld_curation.tables.sheets import check_size

from . import reader
from .filing import BookOrder, put_in_order, refiling
from .models import Page, Scan, ScanLine


def upload(by: Member, book: Book, files: Sequence[File], first_page: int | None) -> None:
    """Add files, in the order of their names, as consecutive pages. One bad file refuses them all."""
    scans: list[Scan] = []
    try:
        for file in sorted(files, key=lambda file: re.sub(r"\d+", lambda digits: digits[0].zfill(12), file.name or "")):
            scans.append(
                scan := Scan(project=by.project, book=book, name=tidy(file.name or "")[-255:], first_page=first_page)
            )
            _store_file(scan, file)
            _require_new(scan, scans)
            first_page = first_page and first_page + scan.page_count
    except Refusal:
        for scan in scans:
            scan.file.delete(save=False)
        raise
    start_reading(by, scans)


def _store_file(scan: Scan, file: File) -> None:
    try:
        check_size(file.size, MAX_BYTES)
        scan.file.save("scan", file, save=False)
        scan.page_count = reader.count_pages(Path(scan.file.path))
    except Refusal as cause:
        raise Refusal("Nothing was uploaded, because of “%(name)s”. %(cause)s", name=scan.name, cause=cause) from cause


def _require_new(scan: Scan, uploaded: Sequence[Scan]) -> None:
    with Path(scan.file.path).open("rb") as file:
        scan.checksum = hashlib.file_digest(file, "sha256").hexdigest()
    twins = [each for each in uploaded if each is not scan and each.checksum == scan.checksum]
    if twin := next(iter(twins), None) or scan.project.scans.filter(checksum=scan.checksum).first():
        raise Refusal(
            "“%(name)s” is the same file as “%(other)s”, in the %(level)s book.",
            name=scan.name,
            other=twin.name,
            level=twin.book.level,
        )


@action(Role.ANNOTATOR)
def start_reading(by: Member, scans: Sequence[Scan]) -> None:
    for scan in scans:
        if scan.pk is None:
            scan.save()
            record(by, Verb.SCAN_ADDED, scan.name, level=scan.book.level)
        scan.job = running.start(by, "read scan", scan=scan.pk)
        scan.save(update_fields=["job"])


@action(Role.ANNOTATOR)
def number_pages(by: Member, page: Page, number: int) -> None:
    """Give a page its printed number, and the following pages theirs. Lines accepted from them follow."""
    pages = list(page.scan.pages.all())
    numbers = {each.pk: number + place for place, each in enumerate(pages[pages.index(page) :])}
    with refiling(by, page.scan.book_id):
        update_rows(Page, {pk: {"number": each} for pk, each in numbers.items()})
    if page == pages[0]:
        Scan.objects.filter(pk=page.scan_id).update(first_page=number)
    pages_of = dict(_entries(page.scan).filter(page__in=numbers).values_list("line", "page"))
    lines = by.project.lines.on_desk_of(by.user).present().filter(pk__in=pages_of)
    correct_lines(by, {line.pk: Edit.of(line, page=numbers[pages_of[line.pk]]) for line in lines})
    record(by, Verb.PAGES_NUMBERED, page.scan.name, level=page.scan.book.level)


def _entries(scan: Scan) -> QuerySet[ScanLine]:
    return ScanLine.objects.filter(page__scan=scan, role=LineRole.ENTRY).exclude(line=None)


@action(Role.ANNOTATOR)
def move_scan(by: Member, scan: Scan, book: Book) -> None:
    """Put a scan in another book, with the lines that were accepted from it."""
    scan = by.project.scans.get(pk=scan.pk)
    if scan.book == book:
        return
    lines = by.project.lines.present().filter(pk__in=_entries(scan).values("line"), book=scan.book_id)
    with refiling(by, scan.book_id), refiling(by, book.pk):
        by.project.scans.filter(pk=scan.pk).update(book=book)
        edits = {line.pk: Edit.of(line, book_id=book.pk) for line in lines.in_printed_order()}
        correct_lines(by, edits)
    put_in_order(BookOrder(by.project, book.pk), {edit.wanted.place for edit in edits.values()})
    record(by, Verb.SCAN_MOVED, scan.name, level=book.level)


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
    with refiling(by, scan.book_id):
        by.project.scans.filter(pk=scan.pk).update(is_removed=True, file="")
    record(by, Verb.SCAN_REMOVED, scan.name, level=scan.book.level)
