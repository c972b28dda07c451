from collections import Counter, defaultdict
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _

from rld_curation.entries.stages import stages
from rld_curation.exchange.exporting import release_tables
from rld_curation.exchange.sheets.terms import GoldSheet, SensesSheet
from rld_curation.language.notation import Basis
from rld_curation.language.typography import fold
from rld_curation.lexicons.loaded import lexicon_for
from rld_curation.projects.models import Member, Role
from rld_curation.publishing.actions import advice, deposit_of
from rld_curation.tables.writing import Table
from rld_curation.web.access import Request, project_post, project_view, refuse_blind, shows_links
from rld_curation.web.downloads import download_tables
from rld_curation.web.pages import bound, filters, page, paginate, refusal_as_error, valid
from rld_curation.workspace.steps import blockers

from . import releases as actions
from .changes import ChangeKind
from .comparison import Comparison, Traced
from .forms import CompareForm, FreezeForm
from .listing import footings
from .senses import all_senses, sections_under
from .standard import Word, gold_levels

RELEASES_A_PAGE = 10


@project_view(Role.READER)
@shows_links
def gold(request: Request, member: Member) -> HttpResponseBase:
    links, lexicon = member.project.links.all(), lexicon_for(member.project)
    chosen = filters(request, "q", "level", "tag", "section", "basis")
    found = footings(member.project, section=chosen.get("section", 0), basis=chosen.get("basis", ""))
    query = fold(chosen.get("q", ""))
    spelled = gold_levels(links.filter(term__folded__contains=query)) if query else {}
    rows = [
        row
        for key, row in lexicon.alphabetical
        if (footing := found.get(row.word))
        and chosen.get("level", footing.level) == footing.level
        and chosen.get("tag", row.tag) == row.tag
        and (query in key or row.word in spelled)
    ]
    if "export" in request.GET:
        return download_tables(request, [_listed_table(member, {row.word for row in rows}, chosen)])
    shown, sources = paginate(request, rows), defaultdict(list)
    for link in links.to_lemmas(row.lemma for row in shown).select_related("term").order_by("level"):
        sources[link.word].append(link)
    return page(
        request,
        "gold/gold.html",
        shown=shown,
        rows=[(row, found[row.word], sources[row.word]) for row in shown],
        chosen=chosen,
        levels=lexicon.levels,
        undecided=links.undecided().count(),
        sections=member.project.sections.tree(),
    )


def _listed_table(member: Member, words: set[Word], chosen: dict[str, Any]) -> Table:
    """Senses where the page shows their levels, and otherwise gold."""
    project, is_implied = member.project, chosen.get("basis") == Basis.IMPLIED
    if not ("section" in chosen or is_implied):
        terms = [term for term in actions.snapshot(project) if (term["lemma"], term["lemma_tag"]) in words]
        return GoldSheet(member).table(terms)
    senses = [
        each for each in all_senses(project) if each.word in words and (each.basis == Basis.IMPLIED) == is_implied
    ]
    sections = sections_under(project, chosen["section"]) if "section" in chosen else None
    return SensesSheet(member).table([each for each in senses if sections is None or each.section.pk in sections])


@project_view(Role.READER)
def releases(request: Request, member: Member) -> HttpResponse:
    return _releases_page(request, member, FreezeForm())


def _releases_page(request: Request, member: Member, form: FreezeForm) -> HttpResponse:
    project = member.project
    releases = project.releases.select_related("created_by", "lexicon")
    shown = paginate(request, releases, RELEASES_A_PAGE)
    return page(
        request,
        "gold/releases.html",
        releases=releases,
        shown=shown,
        rows=[(each, deposit_of(project, each), list(advice(project, each))) for each in shown],
        blockers=blockers(project, stages(project)),
        form=form,
    )


@project_post(Role.REVIEWER)
def freeze(request: Request, member: Member) -> HttpResponse:
    form = bound(FreezeForm, request)
    if form.is_valid():
        with refusal_as_error(form):
            actions.freeze(member, form.cleaned_data["name"])
            messages.success(request, _("Release frozen."))
            return redirect("releases", member.project_id)
    return _releases_page(request, member, form)


@project_view(Role.READER)
@shows_links
def compare(request: Request, member: Member) -> HttpResponseBase:
    refuse_blind(member)
    data, every = valid(CompareForm(request.GET)), member.project.releases.all()
    if not data["old"]:
        return redirect("releases", member.project_id)
    new = get_object_or_404(every, pk=data["new"]) if data["new"] else None
    comparison = Comparison(get_object_or_404(every, pk=data["old"]), new)
    changes, kind = comparison.changes(), filters(request, "show").get("show")
    wanted = [change for change in changes if kind in (None, change.kind)]
    if "export" in request.GET:
        return download_tables(request, [_changes_table(comparison.traced(wanted))])
    shown = paginate(request, wanted)
    counts = Counter(change.kind for change in changes)
    kinds = [(each.value, counts[each]) for each in ChangeKind if counts[each]]
    return page(
        request,
        "gold/compare.html",
        comparison=comparison,
        shown=shown,
        rows=comparison.traced(list(shown)),
        kinds=kinds,
        kind=kind,
    )


def _changes_table(traced: list[Traced]) -> Table:
    headers = ["lemma", "tag", "before", "after", "change", "headword", "status", "reason"]
    rows = [
        (
            *each.change.word,
            each.change.before.level,
            each.change.after.level,
            each.change.kind.value,
            each.source.headword,
            each.source.state,
            each.reason.value,
        )
        for each in traced
    ]
    return Table("changes", headers, rows)


@project_view(Role.READER)
@shows_links
def export_release(request: Request, member: Member, pk: int) -> HttpResponseBase:
    release = get_object_or_404(member.project.releases, pk=pk)
    refuse_blind(member)
    return download_tables(request, release_tables(member, release), release.name)
