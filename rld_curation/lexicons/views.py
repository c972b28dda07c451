from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from rld_curation.gold.effects import switch_lexicon
from rld_curation.gold.standard import gold_levels
from rld_curation.labels import TAG_LABELS
from rld_curation.projects.models import Member, Role
from rld_curation.reconciliation.actions.lexicon import start_loading, upload_lexicon, use_lexicon
from rld_curation.tables.sheets import check_size
from rld_curation.web.access import Request, project_post, project_view
from rld_curation.web.pages import cleaned, filters, page, paginate, previewed

from .forms import DownloadForm, LexiconFileForm
from .loaded import lexicon_for
from .models import Lexicon, LexiconKind
from .sources import SOURCES


@project_view(Role.LEAD)
def lexicons(request: Request, member: Member) -> HttpResponse:
    project = member.project
    files = list(project.lexicons.select_related("job"))
    kinds = [
        {
            "kind": kind,
            # A failed attempt shows only until there has been another.
            "files": [
                each for place, each in enumerate(f for f in files if f.kind == kind) if each.parsed or not place
            ],
            "sources": {
                key: each for key, each in SOURCES.items() if (each.kind, each.language) == (kind, project.language)
            },
        }
        for kind in LexiconKind
        if kind != LexiconKind.L1 or project.language == "fr"
    ]
    return page(request, "lexicons/lexicons.html", kinds=kinds, rereadings=project.held_readings.count())


@project_post(Role.LEAD)
def upload(request: Request, member: Member) -> HttpResponse:
    data = cleaned(LexiconFileForm, request)
    if data["kind"] != LexiconKind.VECTORS:
        check_size(data["file"].size)
    upload_lexicon(member, LexiconKind(data["kind"]), data["file"])
    return redirect("lexicons", member.project_id)


@project_post(Role.LEAD)
def download(request: Request, member: Member) -> HttpResponse:
    key = cleaned(DownloadForm, request)["source"]
    start_loading(member, Lexicon(project=member.project, kind=SOURCES[key].kind, name=SOURCES[key].name), key)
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
