from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from rld_curation.entries.actions import structure as actions
from rld_curation.entries.models import Section
from rld_curation.entries.outline import MAX_NAME, parse_outline
from rld_curation.language.levels import LEVELS
from rld_curation.language.typography import tidy
from rld_curation.projects.models import Member, Role
from rld_curation.web.access import Request, project_post, project_view
from rld_curation.web.forms import ProjectForm, section_field
from rld_curation.web.pages import back, bound, cleaned, page, paginate, posted_ids

SECTIONS_A_PAGE = 200


class BookForm(forms.Form):
    level = forms.MultipleChoiceField(label=_("Level"), choices=[(level, level) for level in LEVELS])
    title = forms.CharField(label=_("Title"), max_length=200, required=False)


class OutlineForm(forms.Form):
    outline = forms.CharField(label=_("Outline"))


class RenameForm(forms.Form):
    code = forms.CharField(label=_("Number or name"), max_length=MAX_NAME)
    title = forms.CharField(label=_("Title"), max_length=MAX_NAME, required=False)


class MergeForm(ProjectForm):
    target = section_field()


@project_view(Role.LEAD)
def structure(request: Request, member: Member) -> HttpResponse:
    books = list(member.project.books.all())
    free = [level for level in LEVELS if level not in {book.level for book in books}]
    sections = paginate(request, member.project.sections.tree(), SECTIONS_A_PAGE)
    return page(request, "entries/structure.html", books=books, free_levels=free, sections=sections)


@project_post(Role.LEAD)
def save_book(request: Request, member: Member) -> HttpResponse:
    data = cleaned(BookForm, request)
    for level in data["level"]:
        actions.save_book(member, level, tidy(data["title"]))
    return redirect("structure", member.project_id)


@project_post(Role.LEAD)
def remove_book(request: Request, member: Member, pk: int) -> HttpResponse:
    actions.remove_book(member, get_object_or_404(member.project.books, pk=pk))
    return redirect("structure", member.project_id)


@project_post(Role.LEAD)
def add_outline(request: Request, member: Member) -> HttpResponse:
    actions.add_sections(member, parse_outline(cleaned(OutlineForm, request)["outline"]), revive=True)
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
    form = bound(RenameForm, request, initial={"code": found.code, "title": found.title})
    if form.is_valid():
        actions.rename_section(member, found, **{name: tidy(value) for name, value in form.cleaned_data.items()})
        return redirect(f"{reverse('structure', args=[member.project_id])}#section-{pk}")
    others = member.project.sections.tree().exclude(pk=pk)
    return page(
        request, "entries/section.html", section=found, form=form, sections=others, has_lines=found.lines.exists()
    )


@project_post(Role.LEAD)
def merge(request: Request, member: Member, pk: int) -> HttpResponse:
    actions.merge_section(member, _section(member, pk), cleaned(MergeForm, request, project=member.project)["target"])
    messages.success(request, _("Sections merged."))
    return redirect("structure", member.project_id)


@project_post(Role.LEAD)
def remove(request: Request, member: Member, pk: int) -> HttpResponse:
    actions.remove_section(member, _section(member, pk))
    return redirect("structure", member.project_id)


def _section(member: Member, pk: int) -> Section:
    return get_object_or_404(member.project.sections.tree(), pk=pk)
