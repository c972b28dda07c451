"""What the review pages of implied words and of expert levels share."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, QuerySet
from django.http import HttpResponse
from django.utils.translation import gettext as _

from rld_curation.projects.models import Member, Role
from rld_curation.projects.proposals import Status
from rld_curation.reconciliation.actions import word_proposals as actions
from rld_curation.reconciliation.actions.word_proposals import ProposalModel
from rld_curation.refusal import Refusal
from rld_curation.web.access import Request, project_post
from rld_curation.web.pages import back, filters, paginate, posted_ids

LISTED = (Status.PROPOSED, Status.APPROVED, Status.REJECTED, Status.REVERTED)
A_PAGE = 100


def by_status(request: Request, proposals: QuerySet[Any]) -> dict[str, Any]:
    """The context of `word_proposals.html`: a page of those that have the chosen status."""
    status = filters(request, "show").get("show", Status.PROPOSED)
    counts = dict(proposals.order_by().values_list("status").annotate(Count("pk")))
    chosen = proposals.filter(status=status).select_related("proposed_by", "reviewed_by")
    return {
        "shown": paginate(request, chosen, A_PAGE),
        "status": status,
        "statuses": [(each, counts.get(each, 0)) for each in LISTED],
    }


def ticked(request: Request) -> list[int]:
    if ids := posted_ids(request, "proposal"):
        return ids
    raise Refusal("Tick at least one.")


def after_approval(request: Request, model: ProposalModel, count: int) -> HttpResponse:
    messages.success(request, _("Approved: %(count)d.") % {"count": count})
    if left := len(actions.pending(request.member, model, ticked(request))):
        messages.info(request, _("Your own proposals, left for another reviewer: %(count)d.") % {"count": left})
    return back(request)


@project_post(Role.REVIEWER)
def reject(request: Request, member: Member, model: ProposalModel) -> HttpResponse:
    count = actions.reject(member, model, ticked(request), request.POST.get("reason", ""))
    messages.success(request, _("Rejected: %(count)d.") % {"count": count})
    return back(request)


@project_post()
def withdraw(request: Request, member: Member, model: ProposalModel) -> HttpResponse:
    messages.success(request, _("Withdrawn: %(count)d.") % {"count": actions.withdraw(member, model, ticked(request))})
    return back(request)


@project_post(Role.REVIEWER)
def revert(request: Request, member: Member, model: ProposalModel) -> HttpResponse:
    messages.success(request, _("Reverted: %(count)d.") % {"count": actions.revert(member, model, ticked(request))})
    return back(request)
