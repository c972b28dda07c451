"""The typing desk and what it reads. What it writes is in saving.py."""

from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page

from rld_curation.entries import completions
from rld_curation.entries.actions.structure import add_sections
from rld_curation.entries.forms import NewSectionForm, PlaceForm, PreviewForm
from rld_curation.entries.models import Section
from rld_curation.entries.outline import SectionFinder, heading, number, split_heading
from rld_curation.entries.printed import COLUMNS
from rld_curation.entries.readings import Reader, Wording
from rld_curation.exchange.pasting import read_pasted
from rld_curation.labels import KIND_LABELS, TAG_LABELS
from rld_curation.language.tags import parse_pos
from rld_curation.language.typography import canonical
from rld_curation.lexicons.loaded import matcher_for
from rld_curation.projects.models import Member
from rld_curation.scans.models import Page
from rld_curation.web.access import Request, project_post, project_view
from rld_curation.web.pages import answers_json, cleaned, filters, page, valid

from .rows import desk_rows, desk_tree, own_version


@project_view()
def desk(request: Request, member: Member) -> HttpResponse:
    project, chosen = member.project, filters(request, "book", "section", "scan")
    books = list(project.books.all())
    last = project.lines.filter(typed_by=member.user).order_by("-pk").first() if "book" not in chosen else None
    wanted = last.book_id if last else chosen.get("book")
    book = next((each for each in books if each.pk == wanted), books[0] if books else None)
    if book is None:
        return page(request, "entries/no_book.html")
    scan = get_object_or_404(Page.objects.current(), pk=chosen["scan"], scan__book=book) if "scan" in chosen else None
    section = _current(member, last.section_id if last else chosen.get("section"))
    state = {
        "book": book.pk,
        "section": section and section.pk,
        "tree": desk_tree(member, book),
        "columns": list(COLUMNS),
    }
    return page(
        request, "entries/desk.html", books=books, book=book, state=state, scan=scan, tags=TAG_LABELS, kinds=KIND_LABELS
    )


def _current(member: Member, pk: int | None) -> Section | None:
    """A section of the tree, or the one that it has been merged into."""
    section = member.project.sections.known().filter(pk=pk or 0).select_related("merged_into").first()
    return section and (section.merged_into or section)


def _place(request: Request) -> dict[str, Any]:
    place = valid(PlaceForm(request.GET, project=request.member.project))
    return place | {"section": _current(request.member, place["section"])}


@project_view()
@answers_json
def rows(request: Request, member: Member) -> HttpResponse:
    place = _place(request)
    lines = own_version(member, place["book"]).filter(section=place["section"]).order_by("position", "pk")
    return JsonResponse({"rows": desk_rows(member, list(lines))})


@project_view()
@answers_json
def tree(request: Request, member: Member) -> HttpResponse:
    """The tree as it is now, and where the desk's section is in it. Others merge sections and end blind typings."""
    place = _place(request)
    return JsonResponse({"section": place["section"] and place["section"].pk, "tree": desk_tree(member, place["book"])})


@project_view()
@answers_json
def other_books(request: Request, member: Member) -> HttpResponse:
    """The same section in the other books, as a list to tick."""
    place = _place(request)
    lines = member.project.lines.counted().filter(section=place["section"]).exclude(book=place["book"])
    here = own_version(member, place["book"]).filter(section=place["section"])
    seen = {(canonical(line.text), parse_pos(line.pos)) for line in here}
    offered = []
    for line in lines.select_related("book").in_printed_order():
        if (key := (canonical(line.text), parse_pos(line.pos))) not in seen:
            seen.add(key)
            offered.append({"text": line.text, "pos": key[1], "kind": line.kind, "level": line.book.level})
    return JsonResponse({"lines": offered})


@project_post()
@answers_json
def preview(request: Request, member: Member) -> HttpResponse:
    """The lines of a typed or pasted text, each with the words that the notation gives."""
    data, reader = cleaned(PreviewForm, request), Reader(member.project)
    pasted = read_pasted(data["text"], data["pos"])
    lines = []
    for line in pasted.lines:
        for item in (reader.matcher.split(line["text"], line["pos"]) if data["split"] else None) or [line["text"]]:
            notation = reader.read(Wording.typed(item, line["pos"]))
            lines.append(
                line | {"text": item, "words": [word.headword for word in notation.words], "unread": notation.unread}
            )
    return JsonResponse({"lines": lines, "warning": " ".join(pasted.warnings)})


@project_view()
@gzip_page
@cache_control(private=True, max_age=24 * 3600)  # Its address holds the lexicon's stamp.
def lexicon_words(request: Request, member: Member) -> HttpResponse:
    return HttpResponse(completions.lexicon_words(matcher_for(member.project)), content_type="application/json")


@project_view()
def book_words(request: Request, member: Member) -> HttpResponse:
    return JsonResponse(completions.book_words(member.project))


@project_post()
@answers_json
def new_section(request: Request, member: Member) -> HttpResponse:
    data = cleaned(NewSectionForm, request, project=member.project)
    here = _current(member, data["section"])
    text, chapter = data["heading"], here.chapter if here else ""
    section = SectionFinder(member.project.sections.tree()).find(text, chapter)
    if section is None:
        wanted = heading(text, "" if number(split_heading(text)[0]) else chapter)
        section = add_sections(member, [wanted], anew=True)[wanted.key]
    return JsonResponse({"section": section.pk, "tree": desk_tree(member, data["book"])})
