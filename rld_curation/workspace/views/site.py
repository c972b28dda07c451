from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_POST

from rld_curation.accounts.forms import NewAccountForm
from rld_curation.accounts.models import User
from rld_curation.accounts.views import log_in
from rld_curation.projects.actions import create_administrator
from rld_curation.web.access import Request, administrator_view
from rld_curation.web.failures import disk_is_full
from rld_curation.web.pages import bound
from rld_curation.workspace.demo import open_demo
from rld_curation.workspace.site import setup_token


@login_not_required
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if User.administrator() or not constant_time_compare(token, setup_token()):
        return render(request, "accounts/expired.html", status=404)
    form = bound(NewAccountForm, request)
    if form.is_valid():
        create_administrator(user := form.save(commit=False))
        log_in(request, user)
        return redirect("projects")
    return render(request, "workspace/setup.html", {"form": form})


@administrator_view
@require_POST
def demo(request: Request) -> HttpResponse:
    return redirect("home", open_demo(request.user).pk)


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    try:
        User.objects.exists()
    except DatabaseError:
        return JsonResponse({"status": "database unavailable"}, status=503)
    if disk_is_full():
        return JsonResponse({"status": "disk full"}, status=503)
    return JsonResponse({"status": "ok"})


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "403.html", {"stale_form": True}, status=403)
