from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from rld_curation.accounts.forms import NewAccountForm
from rld_curation.accounts.models import User
from rld_curation.accounts.views import log_in
from rld_curation.web.access import Request, administrator_view, project_post, project_view
from rld_curation.web.pages import absolute_url, bound, cleaned, page

from . import actions
from .forms import MemberForm, NewProjectForm, RoleForm, SettingsForm
from .models import Member, Role


def projects(request: Request) -> HttpResponse:
    memberships = Member.objects.current().filter(user=request.user).order_by("project__name")
    return render(request, "projects/projects.html", {"memberships": memberships})


@administrator_view
def new_project(request: Request) -> HttpResponse:
    form = bound(NewProjectForm, request, initial={"lead": request.user})
    if form.is_valid():
        project = actions.create_project(request.user, **form.cleaned_data)
        if form.cleaned_data["lead"] == request.user:
            return redirect("home", project.pk)
        messages.success(request, _("The project is ready for its lead."))
        return redirect("projects")
    return render(request, "projects/new.html", {"form": form})


@project_view(Role.LEAD)
def settings(request: Request, member: Member) -> HttpResponse:
    form = bound(SettingsForm, request, instance=member.project)
    if form.is_valid():
        actions.change_settings(member, **form.cleaned_data)
        messages.success(request, _("Settings saved."))
        return redirect("settings", member.project_id)
    return page(request, "projects/settings.html", form=form)


@project_view(Role.LEAD)
def people(request: Request, member: Member) -> HttpResponse:
    link = None
    if request.method == "POST":
        token = actions.invite(member, cleaned(RoleForm, request)["role"])
        link = absolute_url(request, reverse("join", args=[token]))
        messages.success(request, _("Send this link to one person. It works once, for seven days."))
    return page(
        request,
        "projects/people.html",
        members=member.project.members.current().order_by("-role", "user__username"),
        invitations=member.project.invitations.filter(expires_at__gt=timezone.now()),
        roles=Role.choices,
        link=link,
    )


@project_post(Role.LEAD)
def give_role(request: Request, member: Member) -> HttpResponse:
    data = cleaned(MemberForm, request)
    actions.give_role(member, data["username"], data["role"])
    messages.success(request, _("Role saved."))
    return redirect("home" if data["username"] == member.user else "people", member.project_id)


@project_post(Role.LEAD)
def remove_member(request: Request, member: Member, pk: int) -> HttpResponse:
    user = get_object_or_404(member.project.members, pk=pk).user
    actions.remove_member(member, user)
    messages.success(request, _("%(name)s has left the project. Their work stays.") % {"name": user})
    return redirect("projects") if user == member.user else redirect("people", member.project_id)


@project_post(Role.LEAD)
def cancel_invitation(request: Request, member: Member, pk: int) -> HttpResponse:
    actions.cancel_invitation(member, pk)
    return redirect("people", member.project_id)


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = actions.find_invitation(token)
    if invitation is None:
        return render(request, "accounts/expired.html", status=404)
    form = bound(NewAccountForm, request)
    if request.method == "POST" and isinstance(request.user, User):
        actions.accept_invitation(invitation, request.user)
    elif form.is_valid():
        actions.accept_invitation(invitation, user := form.save(commit=False))
        log_in(request, user)
    else:
        return render(request, "projects/join.html", {"invitation": invitation, "form": form})
    return redirect("home", invitation.project_id)
