from functools import partial

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect

from rld_curation.lexicons.models import LexiconKind
from rld_curation.projects.models import Member, Role
from rld_curation.refusal import Refusal
from rld_curation.web.access import Request, project_post, project_view, refuse_blind
from rld_curation.web.downloads import download
from rld_curation.web.pages import bound, is_saved, page

from . import actions
from .citation import cautions
from .forms import PublicationForm


@project_view(Role.LEAD)
def publication(request: Request, member: Member) -> HttpResponse:
    project = member.project
    form = bound(PublicationForm, request, instance=project)
    if is_saved(request, form, partial(actions.edit_details, member)):
        return redirect("publication", project.pk)
    advice = cautions(project, project.lexicons.used(LexiconKind.GRADED), project.books.values())
    return page(request, "publishing/publication.html", form=form, books=project.books.all(), cautions=list(advice))


@project_post(Role.REVIEWER)
def publish(request: Request, member: Member, pk: int) -> HttpResponse:
    actions.publish(member, get_object_or_404(member.project.releases, pk=pk))
    return redirect("deposit", member.project_id, pk)


@project_view(Role.READER)
def deposit(request: Request, member: Member, pk: int) -> HttpResponseBase:
    release = get_object_or_404(member.project.releases, pk=pk)
    refuse_blind(member)
    made = actions.deposit_of(member.project, release)
    if made is None:
        raise Refusal("This release has no deposit yet. A reviewer makes it under Releases.")
    with made.file.open() as file:
        return download(request, file.read(), release.name, "zip")
