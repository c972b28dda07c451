from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from rld_curation.entries.models.lines import entries_of
from rld_curation.exchange.sheets.terms import ListedDecisionsSheet
from rld_curation.language.typography import fold
from rld_curation.projects.models import Member, Role
from rld_curation.projects.proposals import Status
from rld_curation.reconciliation.actions import proposing, reviewing
from rld_curation.web.access import Request, project_post, project_view
from rld_curation.web.downloads import download_tables
from rld_curation.web.pages import back, filters, page, paginate, previewed

LATER = "later"
LISTED = (Status.PROPOSED, Status.REJECTED, Status.REVERTED, Status.REPLACED)


@project_view(Role.READER)
def decisions(request: Request, member: Member) -> HttpResponseBase:
    chosen = {"show": Status.APPROVED.value} | filters(request, "q", "show")
    found = member.project.decisions.known_to(member.user)
    found = found.covering_later_entries() if chosen["show"] == LATER else found.filter(status=chosen["show"])
    if "q" in chosen:
        found = found.filter(Q(link__term__folded__contains=fold(chosen["q"])) | Q(lemma=chosen["q"]))
    if "export" in request.GET:
        return download_tables(request, [ListedDecisionsSheet(member).table(found)])
    related = found.select_related("link__term").prefetch_related(
        "proposed_by", "reviewed_by", "reverted_by", "lexicon"
    )
    shown = paginate(request, related.order_by("-pk"))
    statuses = [(Status.APPROVED.value, _("in force")), (LATER, _("covering entries typed later"))]
    return page(
        request,
        "reconciliation/decisions.html",
        shown=shown,
        entries=entries_of(decision.link for decision in shown),
        chosen=chosen,
        statuses=statuses + [(each.value, str(each.label)) for each in LISTED],
    )


@project_view(Role.REVIEWER)
def revert(request: Request, member: Member, pk: int) -> HttpResponse:
    known = member.project.decisions.known_to(member.user)
    decision = get_object_or_404(known, pk=pk)
    outcome = previewed(request, lambda by: reviewing.revert(by, pk))
    if outcome.is_committed:
        messages.success(request, _("Decision reverted."))
        return redirect("decisions", member.project_id)
    following = known.filter(pk=outcome.result or 0).first()
    return page(request, "reconciliation/revert.html", decision=decision, following=following, outcome=outcome)


@project_post()
def withdraw(request: Request, member: Member, pk: int) -> HttpResponse:
    proposing.withdraw(member, [pk])
    messages.success(request, _("Proposal withdrawn."))
    return back(request)
