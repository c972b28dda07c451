from dataclasses import replace
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from rld_curation.entries.actions.lines import Edit, correct_lines
from rld_curation.entries.models import Link
from rld_curation.entries.models.lines import entries_of
from rld_curation.entries.views.rows import typo_fix
from rld_curation.exchange.sheets.terms import ConflictsSheet
from rld_curation.gold.standard import gold_levels
from rld_curation.language.lexicon import Row
from rld_curation.language.tags import TAGS
from rld_curation.lexicons.loaded import lexicon_for
from rld_curation.projects.models import Member
from rld_curation.projects.proposals import Status
from rld_curation.reconciliation import queue as waiting_list
from rld_curation.reconciliation.actions import proposing, reviewing
from rld_curation.reconciliation.actions.proposing import Answer
from rld_curation.reconciliation.forms import AnswerForm, FixForm
from rld_curation.reconciliation.models import SecondLink, Ticket
from rld_curation.reconciliation.queue import conflicts, hand_out, narrowed
from rld_curation.reconciliation.suggesting import catch_up, examine
from rld_curation.refusal import Refusal
from rld_curation.scans.models import ScanLine
from rld_curation.web.access import Request, View, project_post, project_view
from rld_curation.web.downloads import download_tables
from rld_curation.web.pages import back, cleaned, filters, flash, page

from .choices import choices, posted_choices, word_of

FILTERS = ("cause", "book", "section")
ANSWERS_A_PAGE = 30
ENTRIES_SHOWN = 30


@project_view()
def queue(request: Request, member: Member) -> HttpResponseBase:
    project, chosen = member.project, filters(request, *FILTERS)
    job, waiting = catch_up(member), narrowed(conflicts(project), **chosen)
    if "export" in request.GET:
        return download_tables(request, [ConflictsSheet(member).table(waiting)])
    context: dict[str, Any] = {"query": urlencode(chosen), "job": job, "has_lexicon": bool(len(lexicon_for(project)))}
    if context["has_lexicon"]:
        asked = project.links.filter(pk=filters(request, "link").get("link", 0)).first()
        context |= _card(member, asked) or _card(member, next(iter(hand_out(member, waiting)), None))
    context["left"] = waiting.count()
    if "link" not in context:
        context["with_authors"] = waiting.filter(waiting_list.waits_for_its_author(member)).count()
    if request.htmx:
        return page(request, "reconciliation/card.html", **context)
    return page(request, "reconciliation/queue.html", **context, **_facets(member, chosen))


@project_view()
def counts(request: Request, member: Member) -> HttpResponse:
    """The filters, refreshed apart from the card so that the next conflict does not wait for them."""
    return page(request, "reconciliation/facets.html", **_facets(member, filters(request, *FILTERS)))


def _facets(member: Member, chosen: dict[str, Any]) -> dict[str, Any]:
    found = waiting_list.facets(conflicts(member.project), **chosen)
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


def _card(member: Member, link: Link | None) -> dict[str, Any]:
    """Nothing for a link that covers no entry."""
    entries = entries_of([link])[link.pk][:ENTRIES_SHOWN] if link else []
    if not (link and entries):
        return {}
    if SecondLink.objects.terms_of(member.user).filter(decision__link__term=link.term_id).exists():
        raise Refusal("You have been asked to link this term blind. Do that first.")
    if not hasattr(link.term, "suggestion"):
        examine(member, [link.term])
        link.term.refresh_from_db()
    term, lexicon = link.term, lexicon_for(member.project)
    candidates = term.suggestion.candidates if hasattr(term, "suggestion") else []
    options = _options(member, [lexicon.get(each.lemma, each.tag) for each in candidates])
    crops = ScanLine.objects.crops(entry.line_id for entry in entries)
    own_links = term.links.filter(line__in=[entry.line_id for entry in entries])
    decisions = link.decisions.all() | member.project.decisions.filter(link__in=own_links)
    decisions = decisions.exclude(status=Status.WITHDRAWN).select_related("link", "lexicon").order_by("-pk")
    pending = link.decisions.pending().first()
    is_amendable = bool(pending and member.is_reviewer and pending.proposed_by != member.user and not pending.is_held)
    return {
        "link": link,
        "term": term,
        "is_proposed": bool(pending and not is_amendable),
        "is_returned": Ticket.objects.filter(link=link, returned_to=member.user).exists(),
        "amended": pending if is_amendable else None,
        "levels": lexicon.levels,
        "options": [option | {"candidate": candidate} for option, candidate in zip(options, candidates, strict=True)],
        "entries": [(entry, crops.get(entry.line_id), typo_fix(entry.line, term)) for entry in entries],
        "decisions": decisions.select_related("proposed_by", "reviewed_by", "reverted_by"),
        "comments": term.comments.select_related("author"),
    }


def _options(member: Member, rows: list[Row | None]) -> list[dict[str, Any]]:
    gold = gold_levels(member.project.links.to_lemmas(row.lemma for row in rows if row))
    return [{"row": row, "gold": gold.get(row.word) if row else None} for row in rows]


@project_view()
def search(request: Request, member: Member) -> HttpResponse:
    lexicon, query = lexicon_for(member.project), filters(request, "q").get("q", "")
    rows: list[Row | None] = [row for row in lexicon.search(query, 8) if row.tag in TAGS]
    return page(
        request, "reconciliation/found.html", options=_options(member, rows), levels=lexicon.levels, query=query
    )


def _to_queue(request: Request, link: Link | None = None) -> HttpResponse:
    query = filters(request, *FILTERS) | ({"link": link.pk} if link else {})
    return redirect(f"{reverse('queue', args=[request.member.project_id])}?{urlencode(query)}")


def _link(member: Member, pk: int) -> Link:
    link = get_object_or_404(member.project.links.select_related("term"), pk=pk)
    if not entries_of([link])[pk]:
        raise Refusal("This word is no longer in the books: its line was corrected or deleted.")
    return link


def _on_its_card(view: View) -> View:
    """Show a refusal on the card that was acted on. The page's own address may name an earlier one."""

    @wraps(view)
    def staying(request: Request, member: Member, pk: int) -> HttpResponseBase:
        try:
            return view(request, member, pk)
        except Refusal as refusal:
            flash(request, refusal)
            return _to_queue(request, member.project.links.filter(pk=pk).first())

    return staying


@project_post()
@_on_its_card
def propose(request: Request, member: Member, pk: int) -> HttpResponse:
    link, data = _link(member, pk), cleaned(AnswerForm, request)
    tag, lemma = data["choice"].split(":", 1)
    answer = Answer(link_id=pk, lemma=lemma, tag=tag, for_training=not data["not_for_training"])
    is_queued = conflicts(member.project).filter(pk=pk).exists()
    if data["amends"]:
        amended = get_object_or_404(link.decisions, pk=data["amends"])
        reviewing.amend(member, amended.pk, lemma, tag, for_training=answer.for_training)
    elif data["entry"]:
        proposing.propose_for_entry(member, get_object_or_404(link.entries, pk=data["entry"]), answer)
    else:
        proposing.propose(member, [answer])
    shown = {"term": link.term, "answer": f"{lemma} {tag}" if lemma else _("absent")}
    messages.info(request, _("Proposed: %(term)s → %(answer)s") % shown)
    return _to_queue(request, link if data["entry"] or not is_queued else None)


@project_post()
@_on_its_card
def defer(request: Request, member: Member, pk: int) -> HttpResponse:
    proposing.defer(member, _link(member, pk))
    return _to_queue(request)


@project_post()
@_on_its_card
def let_go(request: Request, member: Member, pk: int) -> HttpResponse:
    proposing.let_go(member, _link(member, pk))
    return _to_queue(request)


@project_post()
@_on_its_card
def comment(request: Request, member: Member, pk: int) -> HttpResponse:
    link = _link(member, pk)
    proposing.comment(member, link.term, request.POST.get("text", ""))
    return _to_queue(request, link)


@project_post()
@_on_its_card
def fix(request: Request, member: Member, pk: int) -> HttpResponse:
    data = cleaned(FixForm, request)
    line = get_object_or_404(member.project.lines.counted(), pk=data["line"])
    seen, wanted = (replace(line.printed, text=data[name]) for name in ("seen", "text"))
    correct_lines(member, {line.pk: Edit(seen=seen, wanted=wanted)})
    messages.info(request, _("Corrected: %(before)s → %(after)s") % {"before": data["seen"], "after": data["text"]})
    return _to_queue(request, conflicts(member.project).filter(pk=pk).first())


@project_post()
def undo(request: Request, member: Member) -> HttpResponse:
    links = proposing.undo(member)
    headwords = Truncator(", ".join(link.term.headword for link in links)).chars(120)
    messages.info(request, _("Undone: %(terms)s") % {"terms": headwords})
    return back(request) if "stay" in request.POST else _to_queue(request, links[0])


@project_view()
def answers(request: Request, member: Member) -> HttpResponse:
    """Conflicts a page at a time, each with its best candidate chosen."""
    project, chosen = member.project, filters(request, *FILTERS)
    if request.method == "POST":
        _propose_page(request, member)
        return redirect(request.get_full_path())
    job, waiting = catch_up(member), conflicts(project).filter(ticket__deferred_at=None, ticket__returned_to=None)
    is_sure = filters(request, "show").get("show") == "sure"
    waiting = waiting_list.sure(waiting) if is_sure else waiting_list.unsure(waiting)
    links = hand_out(member, narrowed(waiting, **chosen), ANSWERS_A_PAGE)
    return page(
        request,
        "reconciliation/answers.html",
        job=job,
        has_lexicon=bool(len(lexicon_for(project))),
        causes=waiting_list.causes(narrowed(waiting, **{**chosen, "cause": ""})),
        cause=chosen.get("cause"),
        rows=choices(member, {link.pk: link for link in links}),
        levels=lexicon_for(project).levels,
    )


def _propose_page(request: Request, member: Member) -> None:
    """Each choice holds the answer that was shown, so that nothing else is ever proposed in this person's name."""
    posted = posted_choices(request)
    words = {pk: word_of(choice) for pk, choice in posted.items() if choice != "later"}
    answers = [Answer(link_id=pk, lemma=lemma, tag=tag) for pk, (lemma, tag) in words.items()]
    count = proposing.propose_page(member, answers, posted)
    messages.success(request, _("Proposals sent for review: %(count)d.") % {"count": count})
