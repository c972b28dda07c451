from typing import Any

from django.http import FileResponse, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.cache import cache_control

from rld_curation.entries.models.lines import SET_ASIDE
from rld_curation.labels import ROLE_LABELS, TAG_LABELS
from rld_curation.language.tags import parse_pos
from rld_curation.ocr import limits
from rld_curation.projects.models import Member, Role
from rld_curation.web.access import Request, outbox_post, project_post, project_view
from rld_curation.web.pages import answers_json, back, bound, cleaned, filters, page, paginate, refusal_as_error

from . import checking, uploading
from .filing import BookOrder
from .forms import CheckingForm, MoveForm, NumberForm, ScanFilesForm
from .listing import scan_rows
from .models import Page, ScanLine


@project_view()
def scans(request: Request, member: Member) -> HttpResponse:
    project = member.project
    form, files = (
        bound(ScanFilesForm, request, project=project, initial=filters(request, "book")),
        request.FILES.getlist("file"),
    )
    if form.is_valid():
        with refusal_as_error(form):
            uploading.upload(member, form.cleaned_data["book"], files, form.cleaned_data["first_page"])
            return redirect(f"{request.path}?book={form.cleaned_data['book'].pk}")
    if not project.books.exists():
        return page(request, "entries/no_book.html")
    shown = paginate(request, project.scans.select_related("book", "job").order_by("-pk"))
    return page(request, "scans/scans.html", form=form, shown=shown, rows=scan_rows(list(shown)), limits=limits)


@project_view()
def scan(request: Request, member: Member, pk: int) -> HttpResponse:
    found = get_object_or_404(member.project.scans.select_related("book", "job"), pk=pk)
    pages = paginate(request, found.pages.with_progress().with_twins().order_by("index", "half"), 100)
    return page(
        request,
        "scans/scan.html",
        scan=found,
        pages=pages,
        has_unread=found.pages.filter(is_read=False).exists(),
        book_form=MoveForm(project=member.project, initial={"book": found.book_id}, label_suffix=""),
    )


@project_post()
def read_again(request: Request, member: Member, pk: int) -> HttpResponse:
    uploading.start_reading(member, [get_object_or_404(member.project.scans, pk=pk)])
    return back(request)


@project_post()
def move(request: Request, member: Member, pk: int) -> HttpResponse:
    found = get_object_or_404(member.project.scans, pk=pk)
    uploading.move_scan(member, found, cleaned(MoveForm, request, project=member.project)["book"])
    return back(request)


@project_post()
def remove(request: Request, member: Member, pk: int) -> HttpResponse:
    uploading.remove_scan(member, get_object_or_404(member.project.scans, pk=pk))
    return redirect("scans", member.project_id)


def _page(member: Member, pk: int) -> Page:
    pages = Page.objects.current().with_twins().select_related("scan__book")
    return get_object_or_404(pages, pk=pk, scan__project=member.project)


@project_view(Role.READER)
@cache_control(private=True, max_age=3600)
def image(request: Request, member: Member, pk: int) -> HttpResponseBase:
    return FileResponse(_page(member, pk).image.open(), content_type="image/jpeg")


@project_post()
def number_page(request: Request, member: Member, pk: int) -> HttpResponse:
    uploading.number_pages(member, _page(member, pk), cleaned(NumberForm, request)["number"])
    return back(request)


@project_view()
def check_page(request: Request, member: Member, pk: int) -> HttpResponse:
    found, project = _page(member, pk), member.project
    book = found.scan.book
    accepted = project.lines.filter(pk__in=found.lines.values("line")).exclude(standing__in=SET_ASIDE)
    shows_other_version = accepted.exclude(pk__in=accepted.on_desk_of(member.user)).exists()
    if shows_other_version or not found.is_read:
        return redirect(f"{reverse('desk', args=[project.pk])}?book={book.pk}&scan={pk}")
    order, reads = BookOrder(project, book.pk), list(found.lines.select_related("line"))
    lines = [_line(each) | {"new": _is_new_section(each, order)} for each in reads]
    unfinished = Page.objects.current().unfinished().filter(scan__book=book).exclude(pk=pk)
    return page(
        request,
        "scans/page.html",
        scan_page=found,
        state={"lines": lines, "filings": _filings(member, found)},
        sections=project.sections.tree(),
        last_section=order.at(found.pk, len(lines)).section,
        tags=TAG_LABELS,
        roles=ROLE_LABELS,
        following=unfinished.order_by("number", "scan", "index").first(),
    )


def _is_new_section(read: ScanLine, order: BookOrder) -> bool:
    """Accepting it would add to the tree that all the books share, which deserves a look."""
    return read.role == "section" and not (read.section_id or order.named(read.text, None))


def _filings(member: Member, found: Page) -> dict[int, dict[str, str]]:
    """Each line's section and POS: those that are stored if it is accepted, and else those that it would get."""
    order, filings = BookOrder(member.project, found.scan.book_id), {}
    for read in found.lines.select_related("line__section"):
        section, pos = order.at(found.pk, read.position)
        if read.line:
            section, pos = read.line.section, parse_pos(read.line.pos)
        filings[read.pk] = {"section": str(section or ""), "pos": pos}
    return filings


def _line(read: ScanLine) -> dict[str, Any]:
    return {
        "id": read.pk,
        "text": read.stored_text,
        "role": read.role,
        "block": read.block,
        "doubtful": read.is_doubtful,
        "state": "deleted" if read.line and read.line.is_deleted else read.state,
        "place": {"section": read.section_id or ""} | ({} if read.pos is None else {"pos": read.pos}),
        "box": read.view_box,
        "cropHeight": read.crop_height,
    }


@outbox_post
@project_post()
@answers_json
def save(request: Request, member: Member) -> HttpResponse:
    data = cleaned(CheckingForm, request, project=member.project)
    wanted = checking.Version(data["text"], data["role"] or "entry")
    seen = checking.Version(data["seen"], data["seen_role"] or wanted.role) if data["seen"] else None
    match data["operation"]:
        case "accept":
            read = checking.accept(member, data["line"], wanted.text, wanted.role, seen)
        case "reopen":
            read = checking.reopen(member, data["line"], wanted if wanted.text else None, seen)
        case _:
            read = checking.set_place(member, data["line"], data["section"], data["pos"])
    if data["operation"] == "accept" and read.role == "entry" and seen == wanted:  # It changes no other line.
        return JsonResponse({"scan_lines": [_line(read)]})
    lines = [_line(each) for each in read.page.lines.select_related("line")]
    return JsonResponse({"scan_lines": lines, "filings": _filings(member, read.page)})
