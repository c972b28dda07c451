from typing import Any

from django.http import FileResponse, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.cache import cache_control

from rld_curation.entries.models.lines import SET_ASIDE
from rld_curation.labels import ROLE_LABELS, TAG_LABELS
from rld_curation.language.tags import parse_pos
from rld_curation.ocr import limits
from rld_curation.ocr.lines import LineRole
from rld_curation.projects.models import Member, Role
from rld_curation.refusal import Stale
from rld_curation.web.access import Request, outbox_post, project_post, project_view
from rld_curation.web.pages import (
    answers_json,
    back,
    bound,
    cleaned,
    filters,
    page,
    paginate,
    refusal_as_error,
    refused_json,
)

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
    if _shows_other_version(member, found) or not found.is_read:
        return redirect(f"{reverse('desk', args=[project.pk])}?book={book.pk}&scan={pk}")
    order = BookOrder(project, book.pk)
    state = _state(found, order)
    unfinished = Page.objects.current().unfinished().filter(scan__book=book).exclude(pk=pk)
    return page(
        request,
        "scans/page.html",
        scan_page=found,
        state=state,
        sections=project.sections.tree(),
        last_section=order.at(found.pk, len(state["scan_lines"])).section,
        tags=TAG_LABELS,
        roles=ROLE_LABELS,
        following=unfinished.order_by("number", "scan", "index").first(),
    )


def _shows_other_version(member: Member, found: Page) -> bool:
    """Whether it has lines of a section that is typed twice, in the version that is not this person's."""
    accepted = member.project.lines.filter(pk__in=found.lines.values("line")).exclude(standing__in=SET_ASIDE)
    return accepted.exclude(pk__in=accepted.on_desk_of(member.user)).exists()


def _state(found: Page, order: BookOrder) -> dict[str, Any]:
    reads = found.lines.select_related("section", "line__section")
    return {"scan_lines": [_line(each, order) for each in reads]}


def _line(read: ScanLine, order: BookOrder) -> dict[str, Any]:
    section, pos = checking.chosen_place(read, order)
    return {
        "id": read.pk,
        "text": read.stored_text,
        "role": read.role,
        "block": read.block,
        "doubtful": read.is_doubtful,
        "new": _is_new_section(read, order),
        "state": "deleted" if read.is_deleted else read.state,
        "place": {"section": section.pk if section else ""} | ({} if pos is None else {"pos": pos}),
        "filing": _filing(read, order),
        "box": read.view_box,
        "cropHeight": read.crop_height,
    }


def _is_new_section(read: ScanLine, order: BookOrder) -> bool:
    """Accepting it would add to the tree that all the books share, which deserves a look."""
    return read.role == LineRole.SECTION and not (read.section_id or order.named(read.text, None))


def _filing(read: ScanLine, order: BookOrder) -> dict[str, str]:
    """The section and POS that are stored if the line is accepted, and else those that it would get."""
    section, pos = order.at(read.page_id, read.position)
    if read.line:
        section, pos = read.line.section, parse_pos(read.line.pos)
    return {"section": str(section or ""), "pos": pos}


@outbox_post
@project_post()
@answers_json
def save(request: Request, member: Member) -> HttpResponse:
    """The answer is the whole page as it is stored, since one line can move others and people work together."""
    data = cleaned(CheckingForm, request, project=member.project)
    found = checking.scan_line(member, data["line"]).page
    try:
        _carry_out(member, data)
    except Stale as refusal:
        return refused_json(refusal, refused=data["line"], **_stored(member, found))
    answer = _stored(member, found)
    if LineRole.SECTION in (data["role"], data["seen_role"]):  # Checking a heading may add or remove a section.
        answer["sections"] = [(each.pk, str(each)) for each in member.project.sections.tree()]
    return JsonResponse(answer)


def _stored(member: Member, found: Page) -> dict[str, Any]:
    if _shows_other_version(member, found):
        return {}
    return _state(found, BookOrder(member.project, found.scan.book_id))


def _carry_out(member: Member, data: dict[str, Any]) -> None:
    wanted = checking.Version(data["text"], data["role"] or "entry")
    seen = checking.Version(data["seen"], data["seen_role"] or wanted.role) if data["seen"] else None
    match data["operation"]:
        case "accept":
            checking.accept(member, data["line"], wanted.text, wanted.role, seen)
        case "reopen":
            checking.reopen(member, data["line"], wanted if wanted.text else None, seen)
        case _:
            checking.set_place(member, data["line"], data["section"], data["pos"])
