from collections.abc import Collection, Sequence
from typing import Any

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from rld_curation.entries.models.lines import entries_of
from rld_curation.exchange.sheets.terms import ListedDecisionsSheet
from rld_curation.gold.effects import review_page
from rld_curation.gold.previews import Outcome, attempt
from rld_curation.lexicons.loaded import lexicon_for
from rld_curation.projects.models import Member, Role
from rld_curation.reconciliation.actions import reviewing
from rld_curation.reconciliation.models import Decision, DecisionQuerySet
from rld_curation.refusal import Refusal
from rld_curation.scans.models import ScanLine
from rld_curation.web.access import Request, project_post, project_view
from rld_curation.web.downloads import download_tables
from rld_curation.web.pages import back, filters, page, paginate, posted_ids, previewed

from .choices import word_of

A_PAGE = 25


@project_view(Role.REVIEWER)
def review(request: Request, member: Member) -> HttpResponseBase:
    chosen, others = filters(request, "cause"), _reviewable(member)
    waiting = others.filter(**chosen)
    if "export" in request.GET:
        return download_tables(request, [ListedDecisionsSheet(member).table(waiting)])
    causes = list(others.values("cause").annotate(count=Count("pk")).order_by("-count", "cause"))
    total = sum(each["count"] for each in causes)
    shown = paginate(request, _with_details(waiting).order_by("is_set_aside", "cause", "pk"), A_PAGE)
    return page(
        request,
        "reconciliation/review.html",
        shown=shown,
        causes=causes,
        total=total,
        cause=chosen.get("cause"),
        own=member.project.decisions.to_review().count() - total,
        **_rows(member, list(shown)),
    )


def _reviewable(member: Member) -> DecisionQuerySet:
    pending = member.project.decisions.to_review()
    return pending if member.project.self_approval else pending.exclude(proposed_by=member.user)


def _with_details(decisions: DecisionQuerySet) -> DecisionQuerySet:
    related = decisions.select_related("link__term__suggestion", "proposed_by", "amends")
    return related.prefetch_related("link__term__comments__author", "unticks__user")


def _rows(member: Member, decisions: Sequence[Decision], ticked: Collection[int] | None = None) -> dict[str, Any]:
    effects = review_page(member, decisions, ticked) if decisions else []
    return {
        "effects": effects,
        "crops": ScanLine.objects.crops(entry.line_id for each in effects for entry in each.entries[:3]),
        "levels": lexicon_for(member.project).levels,
    }


def _save_ticks(request: Request) -> None:
    reviewing.save_ticks(
        request.member, before=posted_ids(request, "was-ticked"), after=posted_ids(request, "decision")
    )


@project_post(Role.REVIEWER)
def ticks(request: Request, member: Member) -> HttpResponse:
    """Keep a page's ticks as they change, and show what approving it would now do."""
    _save_ticks(request)
    decisions = _with_details(_reviewable(member)).filter(pk__in=posted_ids(request, "shown")[:A_PAGE])
    rows = _rows(member, list(decisions), posted_ids(request, "decision"))
    return page(request, "reconciliation/effects.html", **rows)


def _picked(request: Request) -> list[int]:
    """The row whose own button was pressed, else the ticked ones."""
    if only := posted_ids(request, "only"):
        return only
    ticked = posted_ids(request, "decision")
    by_default = request.member.project.decisions.filter(pk__in=set(ticked) & set(posted_ids(request, "preticked")))
    unticked_since = set(by_default.filter(unticks__isnull=False).values_list("pk", flat=True))
    if unticked_since:
        message = _("Not approved, because they were unticked on another page meanwhile: %(count)d.")
        messages.warning(request, message % {"count": len(unticked_since)})
    return [pk for pk in ticked if pk not in unticked_since]


@project_post(Role.REVIEWER)
def approve(request: Request, member: Member) -> HttpResponse:
    """Approve what was picked if gold then changes as their rows showed. Otherwise, show how it would and ask."""
    _save_ticks(request)
    ids, is_confirming = _picked(request), "fingerprint" in request.POST
    if "only" not in request.POST:
        reviewing.set_aside(member, set(posted_ids(request, "shown")) - set(ids))
    if not ids:
        messages.info(request, _("Tick at least one."))
        return redirect("review", member.project_id) if is_confirming else back(request)
    shown = {change for pk in ids for change in request.POST.getlist(f"change-{pk}")}

    def act(by: Member) -> int:
        return reviewing.approve(by, ids)

    def is_as_shown(tried: Outcome[int]) -> bool:
        return not shown or {change.key for change in tried.changes} == shown - {""}

    outcome = previewed(request, act) if is_confirming else attempt(member, act, commit_if=is_as_shown)
    if not outcome.is_committed:
        decisions = _with_details(_reviewable(member)).filter(pk__in=ids)
        return page(request, "reconciliation/approve.html", outcome=outcome, decisions=decisions)
    messages.success(request, _("Approved: %(count)d.") % {"count": outcome.result})
    if missed := len(ids) - outcome.result:
        messages.info(request, _("Handled or changed by someone else meanwhile: %(count)d.") % {"count": missed})
    return redirect("review", member.project_id) if is_confirming else back(request)


@project_post(Role.REVIEWER)
def reject(request: Request, member: Member) -> HttpResponse:
    _save_ticks(request)
    reviewing.reject(member, posted_ids(request, "only"), request.POST.get("reason", ""))
    messages.success(request, _("Rejected, and returned to its author."))
    return back(request)


@project_post(Role.REVIEWER)
def amend(request: Request, member: Member) -> HttpResponse:
    _save_ticks(request)
    for pk in posted_ids(request, "only")[:1]:
        if f"instead-{pk}" not in request.POST:
            raise Refusal("There is no other candidate. Search the lexicon.")
        reviewing.amend(member, pk, *word_of(request.POST.get(f"instead-{pk}", "")))
        messages.success(request, _("Corrected. A second person must now confirm your answer."))
    return back(request)


@project_view()
def amendments(request: Request, member: Member) -> HttpResponse:
    """A reviewer's answers in place of this member's, to confirm one at a time."""
    waiting = (
        member.project.decisions.to_review().filter(amends__proposed_by=member.user).exclude(proposed_by=member.user)
    )
    shown = paginate(request, waiting.select_related("link__term", "amends", "proposed_by").order_by("pk"), 1)
    pk = next(iter(posted_ids(request, "decision")), shown[0].pk if shown else 0)
    outcome = previewed(request, lambda by: reviewing.confirm_amendment(by, pk)) if pk else None
    if request.method == "POST":
        return redirect("amendments", member.project_id)
    entries = entries_of(each.link for each in shown)
    return page(request, "reconciliation/amendments.html", shown=shown, outcome=outcome, entries=entries)
