import logging
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.cache import patch_cache_control
from django_htmx.http import HttpResponseClientRefresh

from rld_curation.refusal import Refusal

from .failures import failure, is_busy
from .pages import back, flash

logger = logging.getLogger(__name__)
SLOW_SECONDS = 2


class SiteMiddleware:
    """Speaks each person's language, shows refusals, and logs requests."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if language := getattr(request.user, "language", ""):
            translation.activate(language)
        start = time.perf_counter()
        response = self.get_response(request)
        seconds = time.perf_counter() - start
        if "HX-Request" in request.headers and not request.user.is_authenticated:
            response = HttpResponseClientRefresh()  # The whole page goes to the login, not one fragment.
        if not response.has_header("Cache-Control"):
            patch_cache_control(response, private=True, no_cache=True)
        # The view's name, since a path may hold a one-time token.
        view = request.resolver_match.view_name if request.resolver_match else "-"
        level = logging.WARNING if seconds > SLOW_SECONDS else logging.DEBUG
        logger.log(
            level, "%s %s %d %.3fs user=%s", request.method, view, response.status_code, seconds, request.user.pk
        )
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if is_busy(error):  # Nothing is wrong, so nothing is logged.
            return failure(error)
        if not isinstance(error, Refusal):
            return None
        if request.method == "POST":
            flash(request, error)
            return back(request)
        member = getattr(request, "member", None)
        context = {"message": error.translate(translation.gettext), "member": member}
        return render(request, "refused.html", context | {"project": member and member.project}, status=400)
