from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rld_curation.accounts.forms import NewAccountForm
from rld_curation.accounts.models import User
from rld_curation.accounts.views import log_in
from rld_curation.entries.actions import assignments
from rld_curation.entries.models import Assignment
from rld_curation.web.access import Request, administrator_view, project_post, project_view
from rld_curation.web.pages import absolute_url, bound, cleaned, is_saved, page, posted_ids, refusal_as_error

from . import actions
from .forms import HandOverForm, InvitationForm, MemberForm, NewProjectForm, RoleForm, SettingsForm
from .models import Member, Project, Role


def projects(request: Request) -> HttpResponse:
    memberships = Member.objects.current().filter(user=request.user).order_by("project__is_archived", "project__name")
    others = Project.objects.exclude(members__in=memberships) if request.user.is_superuser else Project.objects.none()
    leads = Prefetch("members", Member.objects.current().filter(role=Role.LEAD), "leads")
    context = {"memberships": memberships, "others": others.prefetch_related(leads)}
    return render(request, "projects/projects.html", context)


@administrator_view
@require_POST
def take_lead(request: Request) -> HttpResponse:
    project = get_object_or_404(Project, pk__in=posted_ids(request, "project")[:1])
    actions.take_lead(Member.outsider(project, request.user))
    return redirect("home", project.pk)


@administrator_view
def new_project(request: Request) -> HttpResponse:
    form = bound(NewProjectForm, request, initial={"lead": request.user})
    if form.is_valid():
        with refusal_as_error(form):
            project = actions.create_project(request.user, **form.cleaned_data)
            if form.cleaned_data["lead"] == request.user:
                return redirect("home", project.pk)
            messages.success(request, _("The project is ready for its lead."))
            return redirect("projects")
    return render(request, "projects/new.html", {"form": form})


@project_view(Role.LEAD)
def settings(request: Request, member: Member) -> HttpResponse:
    form = bound(SettingsForm, request, instance=member.project)
    if is_saved(request, form, partial(actions.edit_settings, member)):
        return redirect("settings", member.project_id)
    return page(request, "projects/settings.html", form=form, has_notes=member.project.upgrade_notes.exists())


@project_view(Role.LEAD)
def people(request: Request, member: Member) -> HttpResponse:
    form = bound(MemberForm, request)
    if form.is_valid():
        with refusal_as_error(form):
            actions.add_member(member, form.cleaned_data["username"], form.cleaned_data["role"])
            messages.success(request, _("Role saved."))
            return redirect("people", member.project_id)
    return page(
        request,
        "projects/people.html",
        form=form,
        members=member.project.members.current().order_by("-role", "user__username"),
        invitations=member.project.invitations.filter(expires_at__gt=timezone.now()),
        roles=Role.choices,
        usual_role=Role.ANNOTATOR,
        link=request.session.pop(_link_key(member), None),
    )


def _link_key(member: Member) -> str:
    return f"invitation-{member.project_id}"


@project_post(Role.LEAD)
def invite(request: Request, member: Member) -> HttpResponse:
    token = actions.invite(member, cleaned(InvitationForm, request)["role"])
    request.session[_link_key(member)] = absolute_url(request, reverse("join", args=[token]))  # Until it is shown.
    messages.success(request, _("Send this link to one person. It works once, for seven days."))
    return redirect("people", member.project_id)


@project_post(Role.LEAD)
def change_role(request: Request, member: Member, pk: int) -> HttpResponse:
    user, data = get_object_or_404(member.project.members, pk=pk).user, cleaned(RoleForm, request)
    assignments.change_role(member, user, data["role"], seen=data["seen"])
    messages.success(request, _("Role saved."))
    return redirect("home" if user == member.user else "people", member.project_id)


@project_view(Role.LEAD)
def remove_member(request: Request, member: Member, pk: int) -> HttpResponse:
    """Someone with sections to finish is removed once the lead has said who takes them."""
    leaving = get_object_or_404(member.project.members, pk=pk)
    tasks = Assignment.objects.left_to(leaving.user).filter(book__project=member.project)
    is_answered = "successor" in request.POST
    form = HandOverForm(request.POST if is_answered else None, leaving=leaving, label_suffix="")
    if request.method == "POST" and not (is_answered or tasks):
        assignments.remove_member(member, leaving.user)
        return _after_removal(request, member, leaving)
    if form.is_valid():
        with refusal_as_error(form):
            successor, seen = form.cleaned_data["successor"], posted_ids(request, "task")
            assignments.hand_over(member, leaving.user, successor, seen=seen)
            return _after_removal(request, member, leaving)
    tasks = tasks.select_related("book", "section").order_by("book__level", "section__position")
    return page(request, "projects/remove_member.html", leaving=leaving, tasks=tasks, form=form)


def _after_removal(request: Request, member: Member, leaving: Member) -> HttpResponse:
    messages.success(request, _("%(name)s has left the project. Their work stays.") % {"name": leaving.user})
    return redirect("projects") if leaving.user == member.user else redirect("people", member.project_id)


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
