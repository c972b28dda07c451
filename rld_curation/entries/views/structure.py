from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from rld_curation.entries.actions import structure as actions
from rld_curation.entries.forms import BookForm, BooksForm, MergeForm, OutlineForm, RenameForm
from rld_curation.entries.models import Section, Standing
from rld_curation.entries.outline import parse_outline
from rld_curation.language.levels import LEVELS
from rld_curation.language.typography import tidy
from rld_curation.projects.models import Member, Role
from rld_curation.web.access import Request, project_post, project_view
from rld_curation.web.pages import (
    back,
    bound,
    cleaned,
    is_saved,
    is_stale,
    page,
    paginate,
    posted_ids,
    refusal_as_error,
)

SECTIONS_A_PAGE = 200


@project_view(Role.LEAD)
def structure(request: Request, member: Member) -> HttpResponse:
    form = bound(OutlineForm, request, auto_id="%s")
    if form.is_valid():
        with refusal_as_error(form):
            if left_out := actions.add_outline(member, parse_outline(form.cleaned_data["outline"])):
                message = _("Left out, since they were merged or renumbered: %(codes)s")
                codes = Truncator(", ".join(each.code for each in left_out)).chars(300)
                messages.info(request, message % {"codes": codes})
            return redirect("structure", member.project_id)
    books = list(member.project.books.all())
    free = [level for level in LEVELS if level not in {book.level for book in books}]
    sections = paginate(request, member.project.sections.tree(), SECTIONS_A_PAGE)
    return page(request, "entries/structure.html", form=form, books=books, free_levels=free, sections=sections)


@project_post(Role.LEAD)
def add_books(request: Request, member: Member) -> HttpResponse:
    for level in cleaned(BooksForm, request)["level"]:
        actions.add_book(member, level)
    return redirect("structure", member.project_id)


@project_view(Role.LEAD)
def book(request: Request, member: Member, pk: int) -> HttpResponse:
    found = get_object_or_404(member.project.books, pk=pk)
    form = bound(BookForm, request, instance=found)
    if is_saved(request, form, partial(actions.describe_book, member, found)):
        return redirect("publication" if "publication" in request.GET else "structure", member.project_id)
    return page(request, "entries/book.html", book=found, form=form)


@project_post(Role.LEAD)
def remove_book(request: Request, member: Member, pk: int) -> HttpResponse:
    actions.remove_book(member, get_object_or_404(member.project.books, pk=pk))
    return redirect("structure", member.project_id)


@project_post(Role.LEAD)
def move(request: Request, member: Member) -> HttpResponse:
    for direction, step in (("up", -1), ("down", 1)):
        for pk in posted_ids(request, direction):
            actions.move_section(member, _section(member, pk), step)
    return back(request)


@project_view(Role.LEAD)
def section(request: Request, member: Member, pk: int) -> HttpResponse:
    found = _section(member, pk)
    form = bound(RenameForm, request, initial={"code": found.code, "title": found.title, "seen": str(found)})
    if form.is_valid():
        with refusal_as_error(form):
            data = form.cleaned_data
            actions.rename_section(member, found, tidy(data["code"]), tidy(data["title"]), seen=data["seen"] or None)
            return redirect(f"{reverse('structure', args=[member.project_id])}#section-{pk}")
    if is_stale(form):
        form.data = {**request.POST.dict(), "seen": str(found)}
    return page(
        request,
        "entries/section.html",
        section=found,
        form=form,
        merge_form=MergeForm(project=member.project, section=found),
        has_lines=found.lines.exclude(standing=Standing.UNDONE).exists(),
    )


@project_post(Role.LEAD)
def merge(request: Request, member: Member, pk: int) -> HttpResponse:
    found = _section(member, pk)
    actions.merge_section(member, found, cleaned(MergeForm, request, project=member.project, section=found)["target"])
    messages.success(request, _("Sections merged."))
    return redirect("structure", member.project_id)


@project_post(Role.LEAD)
def remove(request: Request, member: Member, pk: int) -> HttpResponse:
    actions.remove_section(member, _section(member, pk))
    return redirect("structure", member.project_id)


def _section(member: Member, pk: int) -> Section:
    return get_object_or_404(member.project.sections.tree(), pk=pk)
