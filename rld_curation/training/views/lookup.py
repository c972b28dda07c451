from collections import defaultdict

from django.http import HttpResponse

from rld_curation.entries.models import Entry
from rld_curation.gold.senses import implied_senses, printed_senses
from rld_curation.lexicons.loaded import lexicon_for
from rld_curation.projects.models import Member
from rld_curation.training import lookup
from rld_curation.training.forms import TextForm
from rld_curation.web.access import Request, project_view
from rld_curation.web.pages import bound, filters, page


@project_view()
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
        levels=lexicon_for(member.project).levels,
    )


@project_view()
def text(request: Request, member: Member) -> HttpResponse:
    form = bound(TextForm, request)
    tokens = lookup.colour(member.project, **form.cleaned_data) if form.is_valid() else []
    return page(request, "training/text.html", form=form, tokens=tokens, coverage=lookup.text_coverage(tokens))
