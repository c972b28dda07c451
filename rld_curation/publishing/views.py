from functools import partial

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from rld_curation.lexicons.models import LexiconKind
from rld_curation.projects.citing import read_creators
from rld_curation.projects.models import Member, Role
from rld_curation.refusal import Refusal, Stale
from rld_curation.web.access import Request, project_post, project_view, refuse_blind, shows_links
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
    return page(
        request,
        "publishing/publication.html",
        form=form,
        books=project.books.all(),
        cautions=list(advice),
        groups=[each.name for each in read_creators(project.creators) if not each.given_names],
    )


@project_post(Role.REVIEWER)
def publish(request: Request, member: Member, pk: int) -> HttpResponse:
    release = get_object_or_404(member.project.releases, pk=pk)
    if ("printed_text" in request.POST) != bool(member.project.rights_statement):
        raise Stale("The statement of rights has just changed. Make the deposit again.")
    actions.publish(member, release)
    return redirect("deposit", member.project_id, pk)


@project_view(Role.READER)
@shows_links
def deposit(request: Request, member: Member, pk: int) -> HttpResponseBase:
    release = get_object_or_404(member.project.releases, pk=pk)
    refuse_blind(member)
    made = actions.deposit_of(member.project, release)
    if made is None:
        raise Refusal("This release has no deposit yet. A reviewer makes it under Releases.")
    name = _("%(release)s with printed text") % {"release": release} if made.has_printed_text else release.name
    with made.file.open() as file:
        return download(request, file.read(), name, "zip")
