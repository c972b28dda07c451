from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from rld_curation.gold.effects import switch_lexicon
from rld_curation.gold.standard import gold_levels
from rld_curation.labels import TAG_LABELS
from rld_curation.projects.models import Member, Role
from rld_curation.reconciliation.actions.lexicon import (
    start_download,
    start_mapping,
    start_setting_up,
    upload_lexicon,
    use_lexicon,
)
from rld_curation.tables.sheets import check_size
from rld_curation.web.access import Request, project_post, project_view
from rld_curation.web.pages import bound, cleaned, filters, page, paginate, previewed, refusal_as_error

from .actions import remove_lexicon, source_tags_of
from .forms import DownloadForm, LexiconFileForm, SetUpForm, TagMapForm
from .loaded import lexicon_for
from .models import Lexicon, LexiconKind
from .sources import CEFRLEX, missing_sources, sources_of


@project_view(Role.LEAD)
def lexicons(request: Request, member: Member) -> HttpResponse:
    project = member.project
    files = list(project.lexicons.select_related("job"))
    kinds = [
        {"kind": kind, "files": _shown(files, kind), "sources": sources_of(project.language, kind)}
        for kind in LexiconKind
        if kind != LexiconKind.L1 or project.language == "fr"
    ]
    return page(
        request,
        "lexicons/lexicons.html",
        kinds=kinds,
        missing=missing_sources(project),
        loading=[each for each in reversed(files) if each.is_loading],
        cefrlex=CEFRLEX,
        rereadings=project.held_readings.count(),
    )


def _shown(files: list[Lexicon], kind: LexiconKind) -> list[Lexicon]:
    """A failed attempt shows only until there has been another. Those under way have a place of their own."""
    of_kind = (each for each in files if each.kind == kind)
    return [each for place, each in enumerate(of_kind) if each.parsed or not (place or each.is_loading)]


@project_post(Role.LEAD)
def upload(request: Request, member: Member) -> HttpResponse:
    data = cleaned(LexiconFileForm, request)
    if data["kind"] != LexiconKind.VECTORS:
        check_size(data["file"].size)
    upload_lexicon(member, LexiconKind(data["kind"]), data["file"])
    return redirect("lexicons", member.project_id)


@project_post(Role.LEAD)
def download(request: Request, member: Member) -> HttpResponse:
    start_download(member, cleaned(DownloadForm, request)["source"])
    return redirect("lexicons", member.project_id)


@project_post(Role.LEAD)
def set_up(request: Request, member: Member) -> HttpResponse:
    start_setting_up(member, cleaned(SetUpForm, request)["sources"])
    return redirect("lexicons", member.project_id)


@project_view(Role.LEAD)
def tags(request: Request, member: Member, pk: int) -> HttpResponse:
    lexicon = get_object_or_404(member.project.lexicons.exclude(parsed=""), pk=pk, kind=LexiconKind.GRADED)
    form = bound(TagMapForm, request, source_tags=source_tags_of(lexicon))
    if form.is_valid():
        with refusal_as_error(form):
            start_mapping(member, lexicon.pk, form.changes())
            return redirect("lexicons", member.project_id)
    return page(request, "lexicons/tags.html", lexicon=lexicon, form=form)


@project_post(Role.LEAD)
def remove(request: Request, member: Member, pk: int) -> HttpResponse:
    remove_lexicon(member, get_object_or_404(member.project.lexicons, pk=pk).pk)
    return redirect("lexicons", member.project_id)


@project_view(Role.LEAD)
def switch(request: Request, member: Member, pk: int) -> HttpResponse:
    lexicon = get_object_or_404(member.project.lexicons.exclude(parsed=""), pk=pk)
    if lexicon.in_use or (lexicon.kind != LexiconKind.GRADED and request.method != "POST"):
        return redirect("lexicons", member.project_id)
    if lexicon.kind != LexiconKind.GRADED:
        use_lexicon(member, lexicon)
    elif not (outcome := previewed(request, lambda by: switch_lexicon(by, lexicon))).is_committed:
        shown = paginate(request, outcome.result.unresolved)
        unresolved = member.project.decisions.filter(pk__in=list(shown)).select_related("link__term")
        return page(
            request,
            "lexicons/switch.html",
            lexicon=lexicon,
            outcome=outcome,
            shown=shown,
            unresolved=unresolved.order_by("link__term__folded"),
        )
    messages.success(request, _("%(name)s is now in use.") % {"name": lexicon})
    return redirect("lexicons", member.project_id)


@project_view()
def browse(request: Request, member: Member) -> HttpResponse:
    lexicon, query = lexicon_for(member.project), filters(request, "q").get("q", "")
    rows = lexicon.search(query, 25)
    gold = gold_levels(member.project.links.to_lemmas(row.lemma for row in rows))
    found = [(row, gold.get(row.word, "")) for row in rows]
    return page(request, "lexicons/browse.html", lexicon=lexicon, query=query, rows=found, tags=TAG_LABELS)
