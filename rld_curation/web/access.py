"""Who may open a view. Actions check again, under their lock."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST
from django_htmx.middleware import HtmxDetails

from rld_curation.accounts.models import User
from rld_curation.entries.models import Assignment
from rld_curation.projects.models import Member, Role
from rld_curation.projects.transaction import require
from rld_curation.refusal import Refusal

View = Callable[..., HttpResponseBase]


class Request(HttpRequest):
    """A request past the login."""

    user: User
    member: Member
    htmx: HtmxDetails


def project_view(role: Role = Role.ANNOTATOR) -> Callable[[View], View]:
    """Hand the view the user's membership in place of the project's id. To outsiders, the project does not exist."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: Request, project: int, **kwargs: Any) -> HttpResponseBase:
            request.member = get_object_or_404(Member.objects.current(), project=project, user=request.user)
            require(request.member, role)
            return view(request, request.member, **kwargs)

        guarded.role = role  # type: ignore[attr-defined]
        return guarded

    return decorate


def project_post(role: Role = Role.ANNOTATOR) -> Callable[[View], View]:
    return lambda view: project_view(role)(require_POST(view))


def refuse_blind(member: Member) -> None:
    if Assignment.objects.blind_for(member.user).filter(book__project=member.project).exists():
        raise Refusal("A release may show the first version of a section that you type blind. Finish that first.")


def refuse_blind_linker(member: Member) -> None:
    if member.project.second_links.terms_of(member.user).exists():
        raise Refusal("This may show a decision on a term that you link blind. Answer your sample first.")


def shows_links(view: View) -> View:
    """For a view, under `project_view`, from which one can tell what a term was linked to."""

    @wraps(view)
    def guarded(request: Request, member: Member, **kwargs: Any) -> HttpResponseBase:
        refuse_blind_linker(member)
        return view(request, member, **kwargs)

    return guarded


def outbox_post(view: View) -> View:
    """For what a browser's outbox sends, which is accepted only from the account that typed it."""

    @wraps(view)
    def guarded(request: Request, **kwargs: Any) -> HttpResponseBase:
        if request.headers.get("X-Outbox", request.user.outbox_key) != request.user.outbox_key:
            return HttpResponse(status=401)
        return view(request, **kwargs)

    return guarded


def administrator_view(view: View) -> View:
    @wraps(view)
    def guarded(request: Request, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_superuser:
            raise PermissionDenied
        return view(request, **kwargs)

    return guarded
