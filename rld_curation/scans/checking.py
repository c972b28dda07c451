"""Accepting and dismissing what was read. Each action is safe to send twice."""

from dataclasses import replace
from uuid import uuid4

from django.db.models import Exists, OuterRef, Q, QuerySet

from rld_curation.entries.actions.lines import Edit, add_lines, correct_lines, delete_lines
from rld_curation.entries.actions.structure import add_sections
from rld_curation.entries.models import Line, Section
from rld_curation.entries.outline import find_section, heading, unsorted
from rld_curation.entries.printed import Printed
from rld_curation.language.tags import parse_pos
from rld_curation.language.typography import tidy
from rld_curation.ocr.lines import LineRole
from rld_curation.projects.models import Member, Role
from rld_curation.projects.transaction import action
from rld_curation.refusal import Refusal, Stale

from .models import Page, ScanLine, ScanLineState


@action(Role.ANNOTATOR)
def accept(by: Member, pk: int, text: str, role: str, seen: str = "") -> ScanLine:
    """Accept a line with this text and role, or correct an accepted entry that read `seen`. Noise is dismissed."""
    read, text = _scan_line(by, pk), tidy(text)
    if read.state != ScanLineState.PENDING:
        if read.line and (read.text, read.role, role) == (seen, LineRole.ENTRY, LineRole.ENTRY):
            printed, read.text = read.line.printed, text
            correct_lines(
                by, {read.line.pk: Edit(seen=replace(printed, text=seen), wanted=replace(printed, text=text))}
            )
            read.save(update_fields=["text"])
        if (read.text, read.role) != (text, role):
            raise Stale("Someone changed this line to “%(text)s” in the meantime.", text=read.text)
        return read
    read.text, read.role = text, role
    read.state = ScanLineState.DISMISSED if role == LineRole.NOISE else ScanLineState.ACCEPTED
    if role == LineRole.ENTRY:
        read.line_id = _add_entry(by, read)
    elif role == LineRole.SECTION:
        read.section, read.pos = _section_named(by, read), ""
    elif role == LineRole.POS:
        read.pos = parse_pos(text)
        if not read.pos:
            raise Refusal("“%(text)s” does not name a part of speech.", text=text)
    elif role == LineRole.CONTEXT:
        above = _up_to(read.page, read.position).filter(role=LineRole.ENTRY, line__is_deleted=False).first()
        if not (above and above.line):
            raise Refusal("A context needs an accepted entry above it.")
        read.line = above.line
        _set_context(by, above.line, f"{above.line.context} {text}")
    read.save()
    if role in (LineRole.SECTION, LineRole.POS):
        _refile(by, read)
    return read


@action(Role.ANNOTATOR)
def reopen(by: Member, pk: int) -> ScanLine:
    """Take back the acceptance or dismissal of a line."""
    read = _scan_line(by, pk)
    if read.line and read.role == LineRole.ENTRY:
        delete_lines(by, [read.line.pk])
        ScanLine.objects.filter(line=read.line).update(state=ScanLineState.PENDING, line=None)  # Its contexts too.
    elif read.line and not read.line.is_removed:
        _set_context(by, read.line, read.line.context.replace(read.text, "", 1))
    elif read.state == ScanLineState.ACCEPTED:
        read.section, read.pos = None, None
    read.state, read.line = ScanLineState.PENDING, None
    read.save()
    return read


@action(Role.ANNOTATOR)
def set_place(by: Member, pk: int, section: Section | None, pos: str | None) -> ScanLine:
    """Choose the section or the POS of the entries from this line on, where the page prints none."""
    read = _scan_line(by, pk)
    read.section, read.pos = section or read.section, read.pos if pos is None else pos
    read.save()
    _refile(by, read)
    return read


def place_at(page: Page, position: int) -> tuple[Section | None, str]:
    """The section and the POS in force at a line, set on its page or on an earlier one."""
    before = _up_to(page, position)
    with_section, with_pos = before.filter(section__is_removed=False).first(), before.exclude(pos=None).first()
    return with_section.section if with_section else None, (with_pos.pos or "") if with_pos else ""


def _up_to(page: Page, position: int) -> QuerySet[ScanLine]:
    """The lines from this one backwards, through the pages that lead straight to it and whose headings are settled."""
    unsettled = ScanLine.objects.filter(page=OuterRef("pk"), role=LineRole.SECTION, state=ScanLineState.PENDING)
    settled = Page.objects.current().filter(~Exists(unsettled), scan__book=page.scan.book_id, is_read=True)
    earlier = (
        settled.filter(number__lt=page.number)
        if page.number
        else settled.filter(scan=page.scan_id, index__lt=page.index)
    )
    rank = "number" if page.number else "index"
    pages, expected = [], getattr(page, rank) - 1
    for pk, place in earlier.order_by(f"-{rank}").values_list("pk", rank):
        if place < expected:
            break
        pages.append(pk)
        expected = place - 1
    lines = ScanLine.objects.filter(Q(page=page, position__lte=position) | Q(page__in=pages))
    return lines.order_by("-page__number", "-page__index", "-position")


def _refile(by: Member, marker: ScanLine) -> None:
    """Give the entries already accepted below a heading, on its page, the section and the POS that it sets."""
    section, pos, corrections = marker.section, marker.pos, {}
    for read in marker.page.lines.filter(position__gte=marker.position).select_related("line"):
        if read != marker:
            section, pos = None if read.section_id else section, pos if read.pos is None else None
        if read.role == LineRole.ENTRY and read.line and not read.line.is_removed:
            corrections[read.line.pk] = Edit.of(
                read.line,
                section_id=section.pk if section else read.line.section_id,
                pos=read.line.pos if pos is None else pos,
            )
    correct_lines(by, corrections)


def _add_entry(by: Member, read: ScanLine) -> int:
    section, pos = place_at(read.page, read.position)
    section = section or add_sections(by, [unsorted()])[unsorted().key]
    book = read.page.scan.book_id
    later = read.page.lines.filter(
        position__gt=read.position, line__section=section.current_id, line__book=book
    ).first()
    printed = Printed(book_id=book, section_id=section.pk, text=read.text, pos=pos, page=read.page.number)
    return add_lines(by, {uuid4(): printed}, above=later.line if later else None)[0]


def _section_named(by: Member, read: ScanLine) -> Section:
    """The section that a heading names, which is created if it is new."""
    current, _pos = place_at(read.page, read.position)
    named = find_section(by.project.sections.known(), read.text, current.chapter if current else "")
    return named or add_sections(by, [new := heading(read.text)])[new.key]


def _set_context(by: Member, line: Line, context: str) -> None:
    correct_lines(by, {line.pk: Edit.of(line, context=context)})


def _scan_line(by: Member, pk: int) -> ScanLine:
    read = ScanLine.objects.filter(pk=pk, page__scan__in=by.project.scans.all()).select_related("page__scan").first()
    if read is None:
        raise Refusal("This line no longer exists.")
    return read
