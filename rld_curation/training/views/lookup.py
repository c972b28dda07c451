from collections import defaultdict

from django.http import HttpResponse, HttpResponseBase

from rld_curation.entries.models import Entry
from rld_curation.gold.senses import implied_senses, printed_senses
from rld_curation.lexicons.loaded import lexicon_for
from rld_curation.projects.models import Member, Role
from rld_curation.reconciliation.expert_levels import ExpertLevels
from rld_curation.training import grading, lookup, text_summary
from rld_curation.training.forms import TextForm
from rld_curation.web.access import Request, project_view, shows_links
from rld_curation.web.downloads import download_tables
from rld_curation.web.pages import bound, filters, page


@project_view(Role.READER)
@shows_links
def word(request: Request, member: Member) -> HttpResponse:
    query = filters(request, "q").get("q", "")
    if not query:
        return page(request, "training/word.html")
    graded, links = lookup.look_up(member.project, query)
    entries = Entry.objects.as_printed().filter(link__in=links).select_related("term")[:200]
    senses = defaultdict(list)
    for sense in (*printed_senses(member.project, links), *implied_senses(member.project)):
        senses[sense.word].append(sense)
    expressions = lookup.expressions_with(member.project, [each.row for each in graded])
    return page(
        request,
        "training/word.html",
        query=query,
        graded=[(each, senses[each.row.word], expressions[each.row]) for each in graded],
        unlinked=links.filter(lemma="").select_related("term"),
        entries=entries,
        by_experts=ExpertLevels(member.project).in_force,
        run=member.project.runs.latest_model(),
        levels=lexicon_for(member.project).levels,
    )


@project_view(Role.READER)
@shows_links
def text(request: Request, member: Member) -> HttpResponseBase:
    """The page, or what it asks for: its result again, one word's readings, or the download."""
    form = bound(TextForm, request)
    if not form.is_valid():
        return page(request, "training/text.html", form=form)
    data = form.cleaned_data
    graded = grading.grade_text(member.project, data["text"], data["source"], data["choices"])
    if "export" in request.GET:
        return download_tables(request, [text_summary.table(graded, data["level"])])
    if word := next((word for word in graded.words if word.unit.place == data["word"]), None):
        return page(request, "training/text_word.html", word=word, others=graded.others(word), run=graded.run)
    return page(
        request,
        "training/text.html",
        form=form,
        graded=graded,
        run=graded.run,
        summary=text_summary.summarise(graded, data["level"]),
        choices=grading.format_choices(data["choices"]),
    )
