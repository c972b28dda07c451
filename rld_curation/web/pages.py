"""Small things that most views do."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.core.paginator import Page, Paginator
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext

from rld_curation.gold import previews
from rld_curation.gold.previews import Outcome
from rld_curation.projects.models import Member
from rld_curation.refusal import Invalid, Refusal, Stale

from .access import Request, View
from .forms import FilterForm, RecordForm

PAGE_SIZE = 50


def page(request: Request, template: str, /, **context: Any) -> HttpResponse:
    return render(request, template, {"member": request.member, "project": request.member.project, **context})


def paginate(request: HttpRequest, items: Any, size: int = PAGE_SIZE) -> Page:
    return Paginator(items, size).get_page(request.GET.get("page"))


def bound[F: BaseForm](form: type[F], request: HttpRequest, **kwargs: Any) -> F:
    """The form, holding what was posted if anything was."""
    if request.method == "POST":
        kwargs.update(data=request.POST, files=request.FILES)
    return form(label_suffix="", **kwargs)


@contextmanager
def refusal_as_error(form: BaseForm) -> Iterator[None]:
    """A refusal ends the block and becomes an error of the form, which so keeps what was typed."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, ValidationError(refusal.translate(gettext), code=type(refusal).__name__))


def is_stale(form: BaseForm) -> bool:
    return form.has_error(NON_FIELD_ERRORS, Stale.__name__)


def is_saved(request: Request, form: RecordForm, edit: Callable[..., None]) -> bool:
    """Hand a valid form's values to an action. A form that was not saved says why."""
    if form.is_valid():
        with refusal_as_error(form):
            edit(seen=form.cleaned_data["seen"], wanted=form.wanted)
            messages.success(request, gettext("Saved."))
            return True
    if is_stale(form):
        form.show_their_version()
    return False


def previewed[T](request: Request, act: Callable[[Member], T]) -> Outcome[T]:
    """A GET previews an action. A POST commits it if it does what was shown, and otherwise previews it again."""
    if request.method != "POST":
        return previews.preview(request.member, act)
    outcome = previews.confirm(request.member, act, request.POST.get("fingerprint", ""))
    if not outcome.is_committed and "fingerprint" in request.POST:
        messages.warning(
            request, gettext("Nothing was done: the project has changed since that preview. Here is a new one.")
        )
    return outcome


def cleaned(form: type[BaseForm], request: HttpRequest, **kwargs: Any) -> dict[str, Any]:
    """The posted data of a form too small to have a page of its own."""
    return valid(bound(form, request, **kwargs))


def valid(form: BaseForm) -> dict[str, Any]:
    if form.is_valid():
        return form.cleaned_data
    sentence = gettext("%(field)s: %(error)s")
    raise Invalid(
        {
            field.html_name: sentence % {"field": field.label, "error": " ".join(map(str, field.errors))}
            for field in form
            if field.errors
        }
    )


def filters(request: HttpRequest, *names: str) -> dict[str, Any]:
    """Those of these filters that the address sets to something that makes sense."""
    form = FilterForm(request.GET)
    form.is_valid()
    return {name: value for name in names if (value := form.cleaned_data.get(name))}


def posted_ids(request: HttpRequest, name: str) -> list[int]:
    return [int(value) for value in request.POST.getlist(name) if value.isdecimal() and len(value) < 19]


def posted_words(request: HttpRequest, name: str) -> list[tuple[str, str]]:
    """The lemma and tag of each value, which is written TAG:lemma."""
    return [(lemma, tag) for tag, _colon, lemma in (value.partition(":") for value in request.POST.getlist(name))]


def flash(request: HttpRequest, refusal: Refusal) -> None:
    """For the next page. The error of a field is tagged with its name."""
    errors = refusal.errors if isinstance(refusal, Invalid) else {"": refusal.translate(gettext)}
    for field, text in errors.items():
        messages.error(request, text, extra_tags=field)


def back(request: HttpRequest) -> HttpResponse:
    """Return to the page that the form was on, with its filters."""
    origin = request.headers.get("Referer", "")
    return redirect(origin if url_has_allowed_host_and_scheme(origin, request.get_host()) else "projects")


def answers_json(view: View) -> View:
    """For a view that a script calls: a refusal is JSON too."""

    @wraps(view)
    def answering(*args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            return view(*args, **kwargs)
        except Refusal as refusal:
            return refused_json(refusal)

    return answering


def refused_json(refusal: Refusal, **more: Any) -> JsonResponse:
    return JsonResponse({"error": refusal.translate(gettext), **more}, status=422)


def absolute_url(request: HttpRequest, path: str) -> str:
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
