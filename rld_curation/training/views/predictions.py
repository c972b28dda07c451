from django.http import HttpResponseBase

from rld_curation.exchange.sheets.results import PredictionsSheet
from rld_curation.language.typography import fold
from rld_curation.lexicons.loaded import lexicon_for
from rld_curation.projects.models import Member
from rld_curation.web.access import Request, project_view
from rld_curation.web.downloads import download_tables
from rld_curation.web.pages import filters, page, paginate


@project_view()
def predictions(request: Request, member: Member) -> HttpResponseBase:
    latest, chosen = member.project.runs.latest_model(), filters(request, "q", "level", "tag")
    if latest is None:
        return page(request, "training/predictions.html")
    lexicon = lexicon_for(member.project)
    found = latest.predictions.filter(**{name: chosen[name] for name in ("level", "tag") if name in chosen})
    if query := fold(chosen.get("q", "")):
        found = found.filter(lemma__in={row.lemma for key, row in lexicon.alphabetical if query in key})
    if "export" in request.GET:
        return download_tables(request, [PredictionsSheet(member).table(found)])
    shown = paginate(request, found.order_by("pk"))
    rows = [(each, lexicon.get(each.lemma, each.tag)) for each in shown]
    return page(
        request, "training/predictions.html", run=latest, shown=shown, rows=rows, chosen=chosen, levels=lexicon.levels
    )
