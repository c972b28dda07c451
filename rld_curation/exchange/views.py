from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _

from rld_curation.projects.models import Member
from rld_curation.tables.sheets import MAX_BYTES, MAX_ROWS
from rld_curation.web.access import Request, project_post, project_view
from rld_curation.web.downloads import download_tables
from rld_curation.web.pages import bound, cleaned, page, paginate, previewed, refusal_as_error

from . import exporting, importing, undoing
from .forms import DefaultsForm, ImportFileForm
from .headers import HEADER_LABELS
from .models import Batch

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
    form = bound(DefaultsForm, request, initial=found.options.get("defaults"))
    problems = paginate(request, found.summary["problems"] if found.summary else [])
    return page(
        request,
        "exchange/batch.html",
        batch=found,
        summary=found.summary,
        form=form,
        fields=HEADER_LABELS,
        problems=problems,
    )


@project_post()
def set_options(request: Request, member: Member, pk: int) -> HttpResponse:
    found = _own(member, pk)
    columns = zip(request.POST.getlist("header"), request.POST.getlist("field"), strict=False)
    mapping = {header: field for header, field in columns if field in ("", *HEADER_LABELS)}
    no_header = "no_header" in request.POST
    if no_header != found.options.get("no_header", False):
        mapping = {}  # The columns are about to have other names.
    found.options = {"mapping": mapping, "defaults": cleaned(DefaultsForm, request), "no_header": no_header}
    importing.start(member, found)
    return redirect("batch", member.project_id, pk)


@project_post()
def apply(request: Request, member: Member, pk: int) -> HttpResponse:
    importing.start(member, _own(member, pk), apply=True)
    return redirect("batch", member.project_id, pk)


@project_view()
def undo(request: Request, member: Member, pk: int) -> HttpResponse:
    found = get_object_or_404(member.project.batches, pk=pk)
    outcome = previewed(request, lambda by: undoing.undo(by, found))
    if outcome.is_committed:
        messages.success(request, _("Bulk change undone") if found.is_edit else _("Import undone."))
        return redirect("lines" if found.is_edit else "imports", member.project_id)
    undone, lines = outcome.result, member.project.lines.visible_to(member.user).select_related("book", "section")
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


@project_view()
def exports(request: Request, member: Member) -> HttpResponseBase:
    if what := request.GET.get("what"):
        if what not in exporting.EXPORTS:
            raise Http404
        return download_tables(request, exporting.tables(member, what, public="public" in request.GET), what)
    return page(
        request, "exchange/exports.html", sheets=[(name, sheet.title) for name, sheet in exporting.SHEETS.items()]
    )
