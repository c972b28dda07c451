"""The typing desk and what it reads. What it writes is in saving.py."""

from django import forms
from django.db.models import Count
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page

from rld_curation.entries import completions
from rld_curation.entries.actions.structure import add_sections
from rld_curation.entries.models import Assignment, Book
from rld_curation.entries.models.lines import LineQuerySet
from rld_curation.entries.outline import find_section, heading, number, split_heading
from rld_curation.labels import KIND_LABELS, TAG_LABELS
from rld_curation.language.tags import parse_pos
from rld_curation.language.typography import canonical, tidy
from rld_curation.lexicons.loaded import matcher_for
from rld_curation.projects.models import Member
from rld_curation.scans.models import Page
from rld_curation.web.access import Request, project_post, project_view
from rld_curation.web.forms import ProjectForm, book_field, section_field, tag_field
from rld_curation.web.pages import answers_json, cleaned, filters, page, valid

from .rows import desk_rows

MAX_PASTE = 100_000


class PlaceForm(ProjectForm):
    book = book_field()
    section = section_field()


class SectionForm(ProjectForm):
    book = book_field()
    section = section_field(required=False)
    heading = forms.CharField(label=_("Section"))


class PreviewForm(forms.Form):
    text = forms.CharField(label=_("Entry"), max_length=MAX_PASTE)
    pos = tag_field()
    split = forms.BooleanField(required=False)


@project_view()
def desk(request: Request, member: Member) -> HttpResponse:
    project, chosen = member.project, filters(request, "book", "section", "scan")
    books = list(project.books.all())
    last = project.lines.filter(typed_by=member.user).order_by("-pk").first() if "book" not in chosen else None
    wanted = last.book_id if last else chosen.get("book")
    book = next((each for each in books if each.pk == wanted), books[0] if books else None)
    if book is None:
        return page(request, "entries/no_book.html")
    scan = get_object_or_404(Page, pk=chosen["scan"], scan__book=book) if "scan" in chosen else None
    state = {
        "book": book.pk,
        "section": last.section_id if last else chosen.get("section"),
        "tree": _tree(member, book),
    }
    return page(
        request, "entries/desk.html", books=books, book=book, state=state, scan=scan, tags=TAG_LABELS, kinds=KIND_LABELS
    )


def _own_version(member: Member, book: Book) -> LineQuerySet:
    return book.lines.on_desk_of(member.user).filter(is_deleted=False)


def _tree(member: Member, book: Book) -> list[dict[str, object]]:
    counts = dict(_own_version(member, book).order_by().values_list("section").annotate(Count("pk")))
    assignments = {each.section_id: each for each in book.assignments.all()}
    tree = []
    for section in member.project.sections.tree():
        assignment = assignments.get(section.pk) or Assignment()
        tree.append(
            {
                "id": section.pk,
                "name": str(section),
                "depth": section.depth,
                "count": counts.get(section.pk, 0),
                "mine": member.user_id in (assignment.annotator_id, assignment.second_annotator_id),
                "blind": assignment.is_blind_for(member.user),
                "finished": assignment.is_finished_for(member.user),
            }
        )
    return tree


@project_view()
@answers_json
def rows(request: Request, member: Member) -> HttpResponse:
    place = valid(PlaceForm(request.GET, project=member.project))
    lines = _own_version(member, place["book"]).filter(section=place["section"]).order_by("position", "pk")
    return JsonResponse({"rows": desk_rows(member.project, list(lines))})


@project_view()
@answers_json
def other_books(request: Request, member: Member) -> HttpResponse:
    """The same section in the other books, as a list to tick."""
    place = valid(PlaceForm(request.GET, project=member.project))
    lines = place["section"].lines.counted().exclude(book=place["book"])
    here = _own_version(member, place["book"]).filter(section=place["section"])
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
    data, matcher = cleaned(PreviewForm, request), matcher_for(member.project)
    lines = []
    for row in filter(tidy, data["text"].splitlines()):
        # Cells copied from a spreadsheet: the entry, then its POS and its context in any order.
        text, *others = filter(None, map(tidy, row.split("\t")))
        tag = next(filter(None, map(parse_pos, others)), data["pos"])
        context = " ".join(cell for cell in others if not parse_pos(cell))
        for item in (matcher.split(text, tag) if data["split"] else None) or [text]:
            words = [word.headword for word in matcher.parse(item, tag).words]
            lines.append({"text": item, "pos": tag, "context": context, "words": words})
    return JsonResponse({"lines": lines})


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
    data = cleaned(SectionForm, request, project=member.project)
    text, chapter = data["heading"], data["section"].chapter if data["section"] else ""
    section = find_section(member.project.sections.tree(), text, chapter)
    if section is None:
        wanted = heading(text, "" if number(split_heading(text)[0]) else chapter)
        section = add_sections(member, [wanted], revive=True)[wanted.key]
    return JsonResponse({"section": section.pk, "tree": _tree(member, data["book"])})
