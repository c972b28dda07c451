from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rld_curation.entries.actions.lines import correct_lines
from rld_curation.entries.models import Term
from rld_curation.entries.views.rows import typo_fix
from rld_curation.exchange.sheets.terms import ConflictsSheet
from rld_curation.gold.standard import gold_levels
from rld_curation.language.lexicon import Row
from rld_curation.language.tags import TAGS
from rld_curation.lexicons.loaded import lexicon_for, matcher_for
from rld_curation.projects.models import Member
from rld_curation.reconciliation import queue as conflicts
from rld_curation.reconciliation.actions import proposing
from rld_curation.reconciliation.actions.proposing import Answer
from rld_curation.reconciliation.effects import entries_by_term
from rld_curation.reconciliation.linking import examine_some
from rld_curation.scans.models import ScanLine
from rld_curation.web.access import Request, project_post, project_view
from rld_curation.web.downloads import download_tables
from rld_curation.web.forms import id_field
from rld_curation.web.pages import back, cleaned, filters, page, posted_ids

FILTERS = ("cause", "book", "section")
SURE_A_PAGE = 60
ENTRIES_SHOWN = 30


class AnswerForm(forms.Form):
    choice = forms.RegexField(r"^[A-Z]*:", help_text="TAG:lemma, or a lone colon for absent.")
    entry = id_field()
    not_for_training = forms.BooleanField(required=False)


class FixForm(forms.Form):
    line = id_field(required=True)
    seen = forms.CharField()
    text = forms.CharField(label=gettext_lazy("Entry"))


@project_view()
def queue(request: Request, member: Member) -> HttpResponseBase:
    project, chosen = member.project, filters(request, *FILTERS)
    examine_some(project)
    waiting = conflicts.narrowed(project.terms.queued(), **chosen)
    if "export" in request.GET:
        return download_tables(request, [ConflictsSheet(member).table(waiting)])
    wanted = filters(request, "term").get("term")
    term = project.terms.printed().filter(pk=wanted).first() if wanted else None
    term = term or next(iter(conflicts.hand_out(member, waiting)), None)
    context = {"query": urlencode(chosen), "left": waiting.count(), **(_card(member, term) if term else {})}
    if request.htmx:
        return page(request, "reconciliation/card.html", **context)
    return page(request, "reconciliation/queue.html", **context, **_facets(member, chosen))


@project_view()
def counts(request: Request, member: Member) -> HttpResponse:
    """The filters, refreshed apart from the card so that the next conflict does not wait for them."""
    return page(request, "reconciliation/facets.html", **_facets(member, filters(request, *FILTERS)))


def _facets(member: Member, chosen: dict[str, Any]) -> dict[str, Any]:
    found = conflicts.facets(member.project.terms.queued(), **chosen)
    return {
        "chosen": chosen,
        "without_section": urlencode({name: value for name, value in chosen.items() if name != "section"}),
        "causes": found.causes,
        "sure_count": sum(each["sure_count"] for each in found.causes if chosen.get("cause") in (None, each["cause"])),
        "books": [(book, found.books.get(book.pk, 0)) for book in member.project.books.all()],
        "sections": [
            (each, found.sections[each.pk]) for each in member.project.sections.tree() if each.pk in found.sections
        ],
    }


def _card(member: Member, term: Term) -> dict[str, Any]:
    matcher = matcher_for(member.project)
    candidates = matcher.candidates(term.headword, term.tag)
    options = _options(member, [matcher.lexicon.get(each.lemma, each.tag) for each in candidates])
    entries = entries_by_term([term.pk])[term.pk][:ENTRIES_SHOWN]
    crops = ScanLine.objects.crops(entry.line_id for entry in entries)
    own_entries = [entry.pk for entry in entries]
    decisions = term.decisions.all() | member.project.decisions.filter(entry__in=own_entries)
    return {
        "term": term,
        "levels": matcher.lexicon.levels,
        "options": [option | {"candidate": candidate} for option, candidate in zip(options, candidates, strict=True)],
        "entries": [(entry, crops.get(entry.line_id), typo_fix(entry.line, term)) for entry in entries],
        "decisions": decisions.exclude(status="withdrawn").select_related("proposed_by", "reviewed_by").order_by("-pk"),
        "comments": term.comments.select_related("author"),
    }


def _options(member: Member, rows: list[Row | None]) -> list[dict[str, Any]]:
    gold = gold_levels(member.project.terms.linked_to(row.lemma for row in rows if row))
    return [{"row": row, "gold": gold.get(row[:2]) if row else None} for row in rows]


@project_view()
def search(request: Request, member: Member) -> HttpResponse:
    lexicon, query = lexicon_for(member.project), filters(request, "q").get("q", "")
    rows: list[Row | None] = [row for row in lexicon.search(query, 8) if row.tag in TAGS]
    return page(
        request, "reconciliation/found.html", options=_options(member, rows), levels=lexicon.levels, query=query
    )


def _to_queue(request: Request, term: Term | None = None) -> HttpResponse:
    query = filters(request, *FILTERS) | ({"term": term.pk} if term else {})
    return redirect(f"{reverse('queue', args=[request.member.project_id])}?{urlencode(query)}")


def _term(member: Member, pk: int) -> Term:
    return get_object_or_404(member.project.terms.printed(), pk=pk)


@project_post()
def propose(request: Request, member: Member, pk: int) -> HttpResponse:
    term, data = _term(member, pk), cleaned(AnswerForm, request)
    tag, lemma = data["choice"].split(":", 1)
    answer = Answer(term.pk, lemma, tag, not data["not_for_training"])
    is_queued = member.project.terms.queued().filter(pk=pk).exists()
    if data["entry"]:
        proposing.propose_for_entry(member, get_object_or_404(term.entries, pk=data["entry"]), answer)
    else:
        proposing.propose(member, [answer])
    messages.info(
        request,
        _("Proposed: %(term)s → %(answer)s") % {"term": term, "answer": f"{lemma} {tag}" if lemma else _("absent")},
    )
    return _to_queue(request, term if data["entry"] or not is_queued else None)


@project_post()
def defer(request: Request, member: Member, pk: int) -> HttpResponse:
    proposing.defer(member, _term(member, pk))
    return _to_queue(request)


@project_post()
def comment(request: Request, member: Member, pk: int) -> HttpResponse:
    proposing.comment(member, term := _term(member, pk), request.POST.get("text", ""))
    return _to_queue(request, term)


@project_post()
def fix(request: Request, member: Member, pk: int) -> HttpResponse:
    data = cleaned(FixForm, request)
    line = get_object_or_404(member.project.lines.counted(), pk=data["line"])
    correct_lines(
        member, {line.pk: (line.printed._replace(text=data["seen"]), line.printed._replace(text=data["text"]))}
    )
    messages.info(request, _("Corrected: %(before)s → %(after)s") % {"before": data["seen"], "after": data["text"]})
    return _to_queue(request, member.project.terms.queued().filter(pk=pk).first())


@project_post()
def undo(request: Request, member: Member) -> HttpResponse:
    terms = proposing.undo(member)
    messages.info(
        request, _("Undone: %(terms)s") % {"terms": Truncator(", ".join(term.headword for term in terms)).chars(120)}
    )
    return back(request) if "stay" in request.POST else _to_queue(request, terms[0])


@project_view()
def sure(request: Request, member: Member) -> HttpResponse:
    """Sure answers of one cause, a page at a time."""
    project, chosen = member.project, filters(request, *FILTERS)
    if request.method == "POST":
        _propose_page(request, member)
        return redirect(request.get_full_path())
    examine_some(project)
    waiting = conflicts.sure(project.terms.queued())
    causes = conflicts.causes(conflicts.narrowed(waiting, **{**chosen, "cause": ""}))
    names = [each["cause"] for each in causes]
    cause = chosen["cause"] if chosen.get("cause") in names else next(iter(names), "")
    terms = conflicts.hand_out(member, conflicts.narrowed(waiting, **{**chosen, "cause": cause}), SURE_A_PAGE)
    lexicon, entries = lexicon_for(project), entries_by_term([term.pk for term in terms])
    rows = [(term, entries[term.pk][:3], lexicon.get(term.suggested_lemma, term.suggested_tag)) for term in terms]
    return page(request, "reconciliation/sure.html", causes=causes, cause=cause, rows=rows, levels=lexicon.levels)


def _propose_page(request: Request, member: Member) -> None:
    """Each box holds the answer that was shown, so that nothing else is ever proposed in this person's name."""
    boxes = (value.split(":", 2) for value in request.POST.getlist("answer"))
    answers = [Answer(int(box[0]), box[2], box[1]) for box in boxes if len(box) == 3 and box[0].isdecimal()]
    count = proposing.propose_page(member, answers, posted_ids(request, "shown"))
    messages.success(request, _("Proposals sent for review: %(count)d.") % {"count": count})
