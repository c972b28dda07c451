from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _

from rld_curation.projects.models import Member, Role
from rld_curation.refusal import Refusal
from rld_curation.tables.sheets import MAX_BYTES, MAX_ROWS
from rld_curation.web.access import Request, project_post, project_view, refuse_blind_linker
from rld_curation.web.downloads import download_tables
from rld_curation.web.pages import bound, page, paginate, previewed, refusal_as_error, valid

from . import exporting, importing, undoing
from .forms import UNDECIDED, VALUES, ImportFileForm, OptionsForm, meaning_labels
from .models import Batch
from .options import Options
from .rows_to_fix import rows_to_fix

NAMED = 30
"""How many of the things that stay an undo's preview lists."""


@project_view()
def imports(request: Request, member: Member) -> HttpResponse:
    form = bound(ImportFileForm, request)
    if form.is_valid():
        with refusal_as_error(form):
            uploaded = importing.new_batch(member, form.cleaned_data["file"])
            importing.start(member, uploaded)
            return redirect("batch", member.project_id, uploaded.pk)
    batches = member.project.batches.filter(Q(applied_at__isnull=False) | Q(user=member.user), is_edit=False)
    return page(
        request,
        "exchange/imports.html",
        form=form,
        shown=paginate(request, batches.select_related("user"), 20),
        max_bytes=MAX_BYTES,
        max_rows=MAX_ROWS,
    )


def _own(member: Member, pk: int) -> Batch:
    """A file's rows show only to who uploaded it: they may hold a version that someone else must not see."""
    return get_object_or_404(member.project.batches, pk=pk, user=member.user, is_edit=False)


@project_view()
def batch(request: Request, member: Member, pk: int) -> HttpResponse:
    found = _own(member, pk)
    summary, values = found.summary or {}, found.options.get("values", {})
    groups = [
        each | {"to": values.get(each["field"], {}).get(each["value"], UNDECIDED)} for each in summary.get("groups", ())
    ]
    return page(
        request,
        "exchange/batch.html",
        batch=found,
        summary=found.summary,
        form=OptionsForm(initial=found.options | found.options.get("defaults", {}), label_suffix=""),
        fields=meaning_labels(),
        values=VALUES,
        groups=groups,
    )


def _options(request: Request, found: Batch) -> dict[str, Any]:
    valid(form := OptionsForm(request.POST))
    return form.options(found.options, found.summary or {})


@project_post()
def set_options(request: Request, member: Member, pk: int) -> HttpResponse:
    return _preview_again(request, _own(member, pk))


def _preview_again(request: Request, found: Batch) -> HttpResponse:
    found.options = _options(request, found)
    importing.start(request.member, found)
    return redirect("batch", found.project_id, found.pk)


@project_post()
def apply(request: Request, member: Member, pk: int) -> HttpResponse:
    """Import what the page showed. If a choice on it has not been previewed, or another tab has, preview that first."""
    found = _own(member, pk)
    if "shown" in request.POST:
        if request.POST["shown"] != (found.summary or {}).get("fingerprint"):
            raise Refusal("Nothing was done: this file has a newer preview. Here it is.")
        if Options(**_options(request, found)) != Options(**found.options):
            messages.info(request, _("Nothing is imported yet. This is the preview with your changes."))
            return _preview_again(request, found)
    importing.start(member, found, apply=True)
    return redirect("batch", member.project_id, pk)


@project_view()
def to_fix(request: Request, member: Member, pk: int) -> HttpResponseBase:
    return download_tables(request, rows_to_fix(_own(member, pk)))


@project_view()
def undo(request: Request, member: Member, pk: int) -> HttpResponse:
    found = get_object_or_404(member.project.batches, pk=pk)
    outcome = previewed(request, lambda by: undoing.undo(by, found))
    if outcome.is_committed:
        messages.success(request, _("Bulk change undone") if found.is_edit else _("Import undone."))
        return redirect("lines" if found.is_edit else "imports", member.project_id)
    undone, lines = outcome.result, member.project.lines.known_to(member.user).select_related("book", "section")
    decisions = member.project.decisions.known_to(member.user).select_related("link__term")
    return page(
        request,
        "exchange/undo.html",
        batch=found,
        outcome=outcome,
        corrected=lines.filter(pk__in=undone.corrected_since[:NAMED]),
        listed=lines.filter(pk__in=undone.in_another_file[:NAMED]),
        approved=decisions.filter(pk__in=undone.approved[:NAMED]),
    )


@project_view(Role.READER)
def exports(request: Request, member: Member) -> HttpResponseBase:
    if what := request.GET.get("what"):
        if what not in exporting.EXPORTS:
            raise Http404
        refuse_blind_linker(member)
        return download_tables(request, exporting.tables(member, what, public="public" in request.GET), what)
    return page(
        request, "exchange/exports.html", sheets=[(name, sheet.title) for name, sheet in exporting.SHEETS.items()]
    )
