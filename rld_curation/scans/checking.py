"""Accepting and dismissing what was read. Each action is safe to send twice."""

from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple
from uuid import uuid4

from rld_curation.entries.actions.lines import Edit, add_lines, correct_lines, delete_lines
from rld_curation.entries.actions.structure import add_sections, retitle_section
from rld_curation.entries.models import Line, Section
from rld_curation.entries.outline import heading
from rld_curation.entries.printed import Printed
from rld_curation.language.tags import parse_pos
from rld_curation.language.typography import tidy
from rld_curation.ocr.lines import LineRole
from rld_curation.projects.models import Member, Role
from rld_curation.projects.transaction import action
from rld_curation.refusal import Refusal, Stale

from .filing import BookOrder, put_in_order, refiling, section_for
from .models import ScanLine, ScanLineState

HEADINGS = (LineRole.SECTION, LineRole.POS)


class Version(NamedTuple):
    """What a person sees of a scanned line, and may change."""

    text: str
    role: str


@action(Role.ANNOTATOR)
def accept(by: Member, pk: int, text: str, role: str, seen: Version | None = None) -> ScanLine:
    """Accept a line with this text and role, or correct an accepted one. Noise is dismissed."""
    read, text = scan_line(by, pk), tidy(text)
    is_checked, is_reworded = read.state != ScanLineState.PENDING, read.stored_text != text
    is_kept = is_checked and read.role == role and not read.is_deleted
    if is_kept and not is_reworded:
        return read
    if is_checked or is_reworded:
        _require_as_seen(read, seen)
    if is_kept and read.line:
        return _correct(by, read, read.line, text)
    if seen:
        _require_nothing_added(read)
    with _following(by, read, role):
        if is_checked:
            _take_back(by, read)
        _take(by, read, text, role)
        if is_reworded and role == LineRole.SECTION:
            _retitle(by, read)
    return read


@action(Role.ANNOTATOR)
def reopen(by: Member, pk: int, before: Version | None = None, seen: Version | None = None) -> ScanLine:
    """Take back the acceptance or dismissal of a line, and give it the text and role that it had `before`."""
    read = scan_line(by, pk)
    if read.state != ScanLineState.PENDING:
        _require_as_seen(read, seen)
    if seen:
        _require_nothing_added(read)
    with _following(by, read, before.role if before else ""):
        _take_back(by, read)
        if before:
            read.text, read.role = tidy(before.text), before.role
            read.save()
    return read


@action(Role.ANNOTATOR)
def set_place(by: Member, pk: int, section: Section | None, pos: str | None) -> ScanLine:
    """Choose the section and the POS of the entries from this line on. With None, the page's headings decide."""
    read = scan_line(by, pk)
    with refiling(by, read.page.scan.book_id):
        read.section, read.pos = section, pos
        if read.state == ScanLineState.ACCEPTED:
            _apply_heading(by, read)
        read.save()
    return read


def _require_as_seen(read: ScanLine, seen: Version | None) -> None:
    """While a line waits, reading the next page may join it to another, or change its proposed role."""
    if seen and read.state == ScanLineState.PENDING and read.text != seen.text:
        raise Stale("This line now reads “%(text)s”.", text=read.text)
    if seen and read.state != ScanLineState.PENDING and Version(read.stored_text, read.role) != seen:
        raise Stale("Someone has checked this line in the meantime. It reads “%(text)s”.", text=read.stored_text)


def _require_nothing_added(read: ScanLine) -> None:
    """Taking back an entry deletes its line, with whatever it was given elsewhere."""
    if read.line and read.role == LineRole.ENTRY and not read.is_deleted:
        examples = ScanLine.objects.filter(line=read.line, role=LineRole.CONTEXT).values_list("text", flat=True)
        if sorted(read.line.context.split()) != sorted(" ".join(examples).split()) or read.line.read_as:
            raise Stale("This entry has since been given a context or a reading, which would be deleted with it.")


def _following(by: Member, read: ScanLine, role: str = "") -> AbstractContextManager[object]:
    """Only a heading can move other lines."""
    is_heading = read.role in HEADINGS or role in HEADINGS
    return refiling(by, read.page.scan.book_id) if is_heading else nullcontext()


def _take(by: Member, read: ScanLine, text: str, role: str) -> None:
    read.text, read.role = text, role
    read.state = ScanLineState.DISMISSED if role == LineRole.NOISE else ScanLineState.ACCEPTED
    read.save()
    if role == LineRole.ENTRY:
        _add_entry(by, read)
    elif role == LineRole.POS and not parse_pos(text):
        raise Refusal("“%(text)s” does not name a part of speech.", text=text)
    elif role == LineRole.CONTEXT:
        read.line = above = _entry_above(by, read)
        _set_context(by, above, f"{above.context} {text}")
    _apply_heading(by, read)
    read.save()


def _apply_heading(by: Member, read: ScanLine) -> None:
    """A heading gives the section or the POS that it names, unless a person has chosen another."""
    if read.role == LineRole.SECTION:
        read.section = read.section or _section_named(by, read)
    if read.role in HEADINGS and read.pos is None:
        read.pos = _pos_named(read)


def chosen_place(read: ScanLine, order: BookOrder) -> tuple[Section | None, str | None]:
    """The section and the POS that a person chose on this line, as opposed to those that it names."""
    if read.state != ScanLineState.ACCEPTED or read.role not in HEADINGS:
        return read.section, read.pos
    named = order.named_by(read) if read.role == LineRole.SECTION else None
    is_its_own = read.section == named or read.section_id == read.made_section_id
    return None if is_its_own else read.section, None if read.pos == _pos_named(read) else read.pos


def _pos_named(read: ScanLine) -> str:
    """A new section starts with none."""
    return parse_pos(read.text) if read.role == LineRole.POS else ""


def _take_back(by: Member, read: ScanLine) -> None:
    if read.line and read.role == LineRole.ENTRY:
        delete_lines(by, [read.line.pk])
        ScanLine.objects.filter(line=read.line).update(state=ScanLineState.PENDING, line=None)  # Its contexts too.
    elif read.line and not read.line.is_removed:
        _set_context(by, read.line, read.line.context.replace(read.text, "", 1))
    elif read.role in HEADINGS:
        read.section, read.pos = chosen_place(read, BookOrder(by.project, read.page.scan.book_id))
    read.state, read.line = ScanLineState.PENDING, None
    read.save()


def _correct(by: Member, read: ScanLine, line: Line, text: str) -> ScanLine:
    if read.role == LineRole.ENTRY:
        correct_lines(by, {line.pk: Edit.of(line, text=text)})
        line.refresh_from_db()
    else:
        _set_context(by, line, line.context.replace(read.text, text, 1))
    read.text = text
    read.save(update_fields=["text"])
    return read


def _add_entry(by: Member, read: ScanLine) -> None:
    book = read.page.scan.book_id
    order = BookOrder(by.project, book)
    filing = order.at(read.page_id, read.position)
    printed = Printed(
        book_id=book, section_id=section_for(by, filing), text=read.text, pos=filing.pos, page=read.page.number
    )
    read.line_id = add_lines(by, {uuid4(): printed})[0]
    read.save(update_fields=["line"])
    put_in_order(order, [printed.place])


def _entry_above(by: Member, read: ScanLine) -> Line:
    """The entry just before a context, on its page or at the foot of the page before."""
    before = BookOrder(by.project, read.page.scan.book_id).previous.get(read.page_id)
    entries = ScanLine.objects.filter(role=LineRole.ENTRY)
    above = entries.filter(page=read.page, position__lt=read.position).last() or entries.filter(page=before).last()
    if not (above and above.line) or above.line.is_removed:
        raise Refusal("A context needs an accepted entry above it.")
    return above.line


def _section_named(by: Member, read: ScanLine) -> Section:
    """The section that a heading names, which is created if it is new."""
    if named := BookOrder(by.project, read.page.scan.book_id).named_by(read):
        return named
    read.made_section = add_sections(by, [new := heading(read.text)])[new.key]
    return read.made_section


def _retitle(by: Member, read: ScanLine) -> None:
    """A numbered heading finds its section by that number, so a corrected title would be lost."""
    if read.section and read.section_id == read.made_section_id and (title := heading(read.text).title):
        retitle_section(by, read.section, title)


def _set_context(by: Member, line: Line, context: str) -> None:
    correct_lines(by, {line.pk: Edit.of(line, context=context)})


def scan_line(by: Member, pk: int) -> ScanLine:
    read = ScanLine.objects.filter(pk=pk, page__scan__in=by.project.scans.all()).select_related("page__scan").first()
    if read is None:
        raise Refusal("This line no longer exists.")
    return read
