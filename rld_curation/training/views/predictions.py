from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.http import HttpResponseBase

from rld_curation.entries.models import Entry
from rld_curation.exchange.sheets.results import PredictionsSheet, SurprisesSheet
from rld_curation.gold.standard import Word
from rld_curation.language.levels import LEVELS
from rld_curation.projects.models import Member, Project, Role
from rld_curation.scans.models import ScanLine
from rld_curation.training.models import Prediction, PredictionQuerySet, Run
from rld_curation.training.today import Compared, Today
from rld_curation.web.access import Request, project_view, shows_links
from rld_curation.web.downloads import download_tables
from rld_curation.web.pages import filters, page, paginate

LINES_A_WORD = 3


@project_view(Role.READER)
@shows_links
def predictions(request: Request, member: Member) -> HttpResponseBase:
    run = member.project.runs.latest_model()
    if run is None:
        return page(request, "training/predictions.html")
    today, chosen = Today(member.project), _chosen(request)
    found, is_ranked = _matching(run, today, chosen), chosen.get("sort") == "uncertain"
    ids = today.least_certain(found) if is_ranked else list(found.order_by("pk").values_list("pk", flat=True))
    if "export" in request.GET:
        listed = today.compare(_in_order(found, ids))
        return download_tables(request, [PredictionsSheet(member, run=run, is_ranked=is_ranked).table(listed)])
    shown = paginate(request, ids)
    compared = today.compare(_in_order(run.predictions.filter(pk__in=list(shown)), list(shown)))
    return page(
        request,
        "training/predictions.html",
        run=run,
        shown=shown,
        chosen=chosen,
        is_ranked=is_ranked,
        experts=today.experts,
        expert_choices=LEVELS,
        levels=today.experts.lexicon.levels,
        **_with_lines(member.project, compared, 1),
    )


def _chosen(request: Request) -> dict[str, Any]:
    """C is a level of a model only, so the filters that lists share do not know it."""
    return filters(request, "q", "level", "tag", "sort") | ({"level": "C"} if request.GET.get("level") == "C" else {})


def _matching(run: Run, today: Today, chosen: dict[str, Any]) -> PredictionQuerySet:
    found = run.predictions.filter(**{name: chosen[name] for name in ("level", "tag") if name in chosen})
    return today.search(found, chosen["q"]) if "q" in chosen else found


def _in_order(found: PredictionQuerySet, ids: Sequence[int]) -> list[Prediction]:
    by_id = found.in_bulk()
    return [by_id[pk] for pk in ids]


@project_view(Role.READER)
@shows_links
def surprises(request: Request, member: Member) -> HttpResponseBase:
    run = member.project.runs.latest_model()
    if run is None:
        return page(request, "training/surprises.html")
    today = Today(member.project)
    found = today.surprises(run)
    if "export" in request.GET:
        return download_tables(request, [SurprisesSheet(member).table(found)])
    shown = paginate(request, found)
    lines = _with_lines(member.project, list(shown), LINES_A_WORD)
    return page(request, "training/surprises.html", run=run, shown=shown, levels=today.experts.lexicon.levels, **lines)


def _with_lines(project: Project, compared: list[Compared], count: int) -> dict[str, Any]:
    """Each word with the first entries that print it, and where those are on the scans."""
    links = project.links.to_lemmas(each.word[0] for each in compared)
    entries: dict[Word, list[Entry]] = defaultdict(list)
    for entry in Entry.objects.as_printed().filter(link__in=links).select_related("link"):
        entries[entry.link.word].append(entry)
    rows = [(each, entries[each.word][:count]) for each in compared]
    return {"rows": rows, "crops": ScanLine.objects.crops(entry.line_id for _each, first in rows for entry in first)}
