from typing import Any

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from rld_curation.entries.models import Book, Entry
from rld_curation.entries.models.lines import LineQuerySet
from rld_curation.exchange.sheets.books import EntriesSheet
from rld_curation.projects.models import Member, Role
from rld_curation.refusal import Refusal
from rld_curation.web.access import Request, project_post, project_view, shows_links
from rld_curation.web.downloads import download_tables
from rld_curation.web.pages import filters, page, paginate, posted_ids, previewed, valid

from . import facets
from .changes import Change, Replace, change_lines
from .forms import FORMS
from .near_duplicates import clusters

CHANGES_SHOWN = 500
RECENT = 3


@project_view(Role.READER)
@shows_links
def lines(request: Request, member: Member) -> HttpResponseBase:
    project, chosen = member.project, filters(request, *facets.FILTERS)
    found = facets.narrowed(member, chosen)
    if "export" in request.GET:
        return download_tables(request, [EntriesSheet(member).table(found)])
    sort = filters(request, "sort").get("sort", "book")
    ordered = found.order_by(*facets.ORDERS.get(sort.removesuffix("_down"), facets.ORDERS["book"]), "pk")
    ordered = ordered.reverse() if sort.endswith("_down") else ordered
    shown = paginate(request, ordered.values_list("pk", flat=True))
    rows = project.lines.select_related("book", "section").with_entries().in_bulk(list(shown))
    return page(
        request,
        "workbench/lines.html",
        shown=shown,
        lines=[rows[pk] for pk in shown],
        chosen=chosen,
        sort=sort,
        parts=[*facets.OF_WORDS, "lines"],
        recent=project.batches.in_force().filter(is_edit=True, user=member.user)[:RECENT],
    )


@project_view(Role.READER)
@shows_links
def counts(request: Request, member: Member) -> HttpResponse:
    """The facets, apart from the list so that it does not wait for them."""
    chosen = filters(request, *facets.FILTERS)
    query = request.GET.copy()
    part = query.pop("part", [""])[0]

    def address(name: str, value: Any) -> str:
        query_with = query.copy()
        query_with.setlist(name, [] if chosen.get(name) == value else [value])
        return query_with.urlencode()

    found = [
        (
            facet,
            [(each, address(facet.name, each.value), chosen.get(facet.name) == each.value) for each in facet.values],
        )
        for facet in facets.facets(member, chosen, part)
    ]
    return page(request, "workbench/facets.html", facets=found)


@project_view()
def tools(request: Request, member: Member) -> HttpResponse:
    """The forms of the bulk changes, which list every section and so load when they are opened."""
    forms = {
        name: form(project=member.project, prefix=name, label_suffix="", use_required_attribute=False)
        for name, form in FORMS.items()
    }
    return page(request, "workbench/tools.html", forms=forms)


@project_post()
def change(request: Request, member: Member) -> HttpResponse:
    """Preview a change of the ticked lines or of all that match, then make it."""
    form = FORMS.get(operation := request.POST.get("operation", ""))
    if form is None:
        raise Refusal("Choose what to change.")
    valid(filled := form(request.POST, project=member.project, prefix=operation))
    found = facets.narrowed(member, filters(request, *facets.FILTERS))
    if request.POST.get("scope") != "all":
        if not (ticked := posted_ids(request, "line")):
            raise Refusal("Tick at least one.")
        found = member.project.lines.visible_to(member.user).filter(pk__in=ticked)
    return _previewed_change(
        request, found, filled.change(), f"{reverse('lines', args=[member.project_id])}?{request.GET.urlencode()}"
    )


@project_view()
def near_duplicates(request: Request, member: Member) -> HttpResponse:
    project = member.project
    if request.method != "POST":
        return page(request, "workbench/near_duplicates.html", shown=paginate(request, clusters(project)))
    kept = {request.POST.get(name) for name in request.POST if name.startswith("keep-")}
    texts = {
        other.headword: spelling.headword
        for cluster in clusters(project)
        for spelling in cluster
        for other in cluster
        if spelling.headword in kept and other != spelling
    }
    if not texts:
        raise Refusal("Tick at least one.")
    holding = Entry.objects.filter(term__project=project, term__key__in=texts).values("line")
    found = project.lines.visible_to(member.user).filter(pk__in=holding)
    return _previewed_change(request, found, Replace(texts, whole_words=True), request.path)


def _previewed_change(request: Request, found: LineQuerySet, change: Change, origin: str) -> HttpResponse:
    project = request.member.project
    outcome = previewed(request, lambda by: change_lines(by, found, change))
    if outcome.is_committed:
        messages.success(request, _("Lines changed: %(count)d.") % {"count": len(outcome.result)})
        return redirect(origin)
    ignored = ("csrfmiddlewaretoken", "fingerprint")
    return page(
        request,
        "workbench/preview.html",
        outcome=outcome,
        name=change.name,
        changed=outcome.result[:CHANGES_SHOWN],
        more=len(outcome.result[CHANGES_SHOWN:]),
        posted=[(name, value) for name, values in request.POST.lists() for value in values if name not in ignored],
        origin=origin,
        books=Book.including_removed.filter(project=project).in_bulk(),
        sections=project.sections.in_bulk(),
    )
