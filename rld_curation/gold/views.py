from collections import Counter, defaultdict

from django import forms
from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _

from rld_curation.entries.models import Assignment
from rld_curation.exchange.exporting import release_tables
from rld_curation.exchange.sheets.terms import GoldSheet
from rld_curation.language.typography import fold
from rld_curation.lexicons.loaded import lexicon_for
from rld_curation.projects.models import Member, Role
from rld_curation.refusal import Refusal
from rld_curation.tables.writing import Table
from rld_curation.web.access import Request, project_post, project_view
from rld_curation.web.downloads import download_tables
from rld_curation.web.forms import id_field
from rld_curation.web.pages import cleaned, filters, page, paginate, valid

from . import releases as actions
from .standard import gold_levels


class FreezeForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100)


class CompareForm(forms.Form):
    old = id_field()
    new = id_field()


@project_view()
def gold(request: Request, member: Member) -> HttpResponseBase:
    terms, lexicon, chosen = (
        member.project.terms.all(),
        lexicon_for(member.project),
        filters(request, "q", "level", "tag"),
    )
    levels, query = gold_levels(terms), fold(chosen.get("q", ""))
    spelled = gold_levels(terms.filter(folded__contains=query)) if query else {}
    rows = [
        row
        for key, row in lexicon.alphabetical
        if (level := levels.get(row[:2]))
        and chosen.get("level", level) == level
        and chosen.get("tag", row.tag) == row.tag
        and (query in key or row[:2] in spelled)
    ]
    if "export" in request.GET:
        words = {row[:2] for row in rows}
        selection = [term for term in actions.snapshot(terms) if (term["lemma"], term["lemma_tag"]) in words]
        return download_tables(request, [GoldSheet(member).table(selection)])
    shown, sources = paginate(request, rows), defaultdict(list)
    for term in terms.linked_to(row.lemma for row in shown).order_by("level"):
        sources[term.lemma, term.lemma_tag].append(term)
    found = [(row, levels[row[:2]], sources[row[:2]]) for row in shown]
    return page(request, "gold/gold.html", shown=shown, rows=found, chosen=chosen, levels=lexicon.levels)


@project_view()
def releases(request: Request, member: Member) -> HttpResponse:
    return page(request, "gold/releases.html", releases=member.project.releases.select_related("created_by", "lexicon"))


@project_post(Role.REVIEWER)
def freeze(request: Request, member: Member) -> HttpResponse:
    actions.freeze(member, cleaned(FreezeForm, request)["name"])
    messages.success(request, _("Release frozen."))
    return redirect("releases", member.project_id)


@project_view()
def compare(request: Request, member: Member) -> HttpResponseBase:
    _refuse_blind(member)
    data, every = valid(CompareForm(request.GET)), member.project.releases.all()
    if not data["old"]:
        return redirect("releases", member.project_id)
    new = get_object_or_404(every, pk=data["new"]) if data["new"] else None
    comparison = actions.Comparison(get_object_or_404(every, pk=data["old"]), new)
    changes, kind = comparison.changes(), filters(request, "show").get("show")
    wanted = [change for change in changes if kind in (None, change.kind)]
    if "export" in request.GET:
        rows = [
            (*change, change.kind, source.get("headword"), source.get("state"))
            for change, source in comparison.traced(wanted)
        ]
        return download_tables(
            request, [Table("changes", ["lemma", "tag", "before", "after", "change", "headword", "status"], rows)]
        )
    shown = paginate(request, wanted)
    counts = Counter(change.kind for change in changes)
    kinds = [
        (name, label, counts[name])
        for name, label in (("added", _("added")), ("removed", _("removed")), ("moved", _("moved in level")))
    ]
    return page(
        request,
        "gold/compare.html",
        comparison=comparison,
        shown=shown,
        rows=comparison.traced(list(shown)),
        kinds=kinds,
        kind=kind,
    )


@project_view()
def export_release(request: Request, member: Member, pk: int) -> HttpResponseBase:
    release = get_object_or_404(member.project.releases, pk=pk)
    _refuse_blind(member)
    return download_tables(request, release_tables(member, release), release.name)


def _refuse_blind(member: Member) -> None:
    if Assignment.objects.blind_for(member.user).filter(book__project=member.project).exists():
        raise Refusal("A release may show the first version of a section that you type blind. Finish that first.")
