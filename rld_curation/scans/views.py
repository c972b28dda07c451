from collections import Counter
from typing import Any

from django.http import FileResponse, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.cache import cache_control

from rld_curation.entries.models import Section
from rld_curation.entries.models.lines import SET_ASIDE
from rld_curation.entries.outline import MAX_NAME, find_section
from rld_curation.labels import ROLE_LABELS, TAG_LABELS
from rld_curation.ocr import limits, tesseract
from rld_curation.projects.models import Member
from rld_curation.web.access import Request, outbox_post, project_post, project_view
from rld_curation.web.pages import answers_json, back, bound, cleaned, page, paginate, refusal_as_error

from . import checking, uploading
from .forms import CheckingForm, NumberForm, ScanFilesForm
from .models import Page, ScanLine


@project_view()
def scans(request: Request, member: Member) -> HttpResponse:
    project = member.project
    form, files = bound(ScanFilesForm, request, project=project), request.FILES.getlist("file")
    if form.is_valid():
        with refusal_as_error(form):
            uploading.upload(member, form.cleaned_data["book"], files, form.cleaned_data["first_page"])
            return redirect("scans", project.pk)
    if not project.books.exists():
        return page(request, "entries/no_book.html")
    shown = paginate(request, project.scans.select_related("book", "job"))
    pages = Page.objects.filter(scan__in=list(shown))
    finished = Counter(pages.finished().values_list("scan", flat=True))
    following = {each.scan_id: each for each in pages.unfinished().reverse()}
    rows = [(each, finished[each.pk], following.get(each.pk)) for each in shown]
    return page(request, "scans/scans.html", form=form, shown=shown, rows=rows, limits=limits, **_tesseract(member))


def _tesseract(member: Member) -> dict[str, Any]:
    language = member.project.language
    return {"has_tesseract": tesseract.is_installed(language), "tesseract_model": tesseract.model_name(language)}


@project_view()
def scan(request: Request, member: Member, pk: int) -> HttpResponse:
    found = get_object_or_404(member.project.scans.select_related("book", "job"), pk=pk)
    pages = paginate(request, found.pages.with_progress().order_by("index"), 100)
    return page(
        request,
        "scans/scan.html",
        scan=found,
        pages=pages,
        has_unread=found.pages.filter(is_read=False).exists(),
        **_tesseract(member),
    )


@project_post()
def read_again(request: Request, member: Member, pk: int) -> HttpResponse:
    uploading.start_reading(member, [get_object_or_404(member.project.scans, pk=pk)])
    return back(request)


@project_post()
def remove(request: Request, member: Member, pk: int) -> HttpResponse:
    uploading.remove_scan(member, get_object_or_404(member.project.scans, pk=pk))
    return redirect("scans", member.project_id)


def _page(member: Member, pk: int) -> Page:
    return get_object_or_404(Page.objects.current().select_related("scan__book"), pk=pk, scan__project=member.project)


@project_view()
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
    section, pos = checking.place_at(found, -1)
    sections = list(project.sections.tree())
    lines = [_line(each) | {"new": _is_new_section(each, sections)} for each in found.lines.select_related("section")]
    unfinished = Page.objects.current().unfinished().filter(scan__book=book).exclude(pk=pk)
    return page(
        request,
        "scans/page.html",
        scan_page=found,
        state={"lines": lines, "section": str(section or ""), "pos": pos},
        sections=sections,
        last_section=checking.place_at(found, len(lines))[0],
        tags=TAG_LABELS,
        roles=ROLE_LABELS,
        following=unfinished.order_by("number", "scan", "index").first(),
    )


def _is_new_section(read: ScanLine, sections: list[Section]) -> bool:
    """Accepting it would add to the tree that all the books share, which deserves a look."""
    return read.role == "section" and len(read.text) <= MAX_NAME and not find_section(sections, read.text)


def _line(read: ScanLine) -> dict[str, Any]:
    return {
        "id": read.pk,
        "text": read.text,
        "role": read.role,
        "block": read.block,
        "doubtful": read.is_doubtful,
        "state": read.state,
        "box": read.view_box,
        "section": str(read.section) if read.section else None,
        "pos": read.pos,
    }


@outbox_post
@project_post()
@answers_json
def save(request: Request, member: Member) -> HttpResponse:
    data = cleaned(CheckingForm, request, project=member.project)
    match data["operation"]:
        case "accept":
            read = checking.accept(member, data["line"], data["text"], data["role"] or "entry", data["seen"])
        case "reopen":
            read = checking.reopen(member, data["line"])
        case "section":
            read = checking.set_place(member, data["line"], data["section"], None)
        case _:
            read = checking.set_place(member, data["line"], None, data["pos"])
    return JsonResponse({"line": _line(read)})
