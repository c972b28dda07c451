"""A project's life: what an upgrade found in it, archiving and deleting it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from rld_curation.projects.actions import set_archived
from rld_curation.projects.models import Member, Role
from rld_curation.web.access import Request, project_post, project_view
from rld_curation.web.pages import page, paginate
from rld_curation.workspace.deleting import delete_project


@project_view(Role.LEAD)
def upgrade_notes(request: Request, member: Member) -> HttpResponse:
    notes = member.project.upgrade_notes.all()
    if request.method == "POST":
        notes.update(is_read=True)
        return redirect("home", member.project_id)
    return page(request, "workspace/upgrade_notes.html", shown=paginate(request, notes, 200))


@project_post(Role.LEAD)
def archive(request: Request, member: Member) -> HttpResponse:
    set_archived(member, "reopen" not in request.POST)
    return redirect("settings", member.project_id)


@project_post(Role.LEAD)
def delete(request: Request, member: Member) -> HttpResponse:
    delete_project(member, request.POST.get("name", ""))
    messages.success(request, _("“%(name)s” is deleted.") % {"name": member.project.name})
    return redirect("projects")
