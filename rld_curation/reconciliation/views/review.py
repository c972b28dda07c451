from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _

from rld_curation.exchange.sheets.terms import DecisionsSheet
from rld_curation.language.typography import fold
from rld_curation.lexicons.loaded import lexicon_for
from rld_curation.projects.models import Member, Role
from rld_curation.projects.proposals import Status
from rld_curation.reconciliation.actions import proposing, reviewing
from rld_curation.reconciliation.effects import effects, entries_by_term
from rld_curation.scans.models import ScanLine
from rld_curation.web.access import Request, project_post, project_view
from rld_curation.web.downloads import download_tables
from rld_curation.web.pages import back, filters, page, paginate, posted_ids

LATER = "later"


@project_view(Role.REVIEWER)
def review(request: Request, member: Member) -> HttpResponseBase:
    project, chosen = member.project, filters(request, "cause")
    pending = project.decisions.to_review()
    others = pending if project.self_approval else pending.exclude(proposed_by=member.user)
    waiting = others.filter(**chosen)
    if "export" in request.GET:
        return download_tables(request, [DecisionsSheet(member).table(waiting)])
    causes = list(others.values("cause").annotate(count=Count("pk")).order_by("-count", "cause"))
    total = sum(each["count"] for each in causes)
    related = waiting.select_related("term", "entry__term", "proposed_by").prefetch_related("term__comments__author")
    shown = paginate(request, related.order_by("is_set_aside", "cause", "pk"))
    found = effects(project, list(shown))
    return page(
        request,
        "reconciliation/review.html",
        shown=shown,
        effects=found,
        crops=ScanLine.objects.crops(entry.line_id for each in found for entry in each.entries[:3]),
        causes=causes,
        total=total,
        cause=chosen.get("cause"),
        own=pending.count() - total,
        levels=lexicon_for(project).levels,
    )


def _picked(request: Request) -> list[int]:
    """The row whose own button was pressed, else the ticked ones."""
    return posted_ids(request, "only") or posted_ids(request, "decision")


@project_post(Role.REVIEWER)
def approve(request: Request, member: Member) -> HttpResponse:
    if "only" not in request.POST:
        reviewing.set_aside(member, set(posted_ids(request, "shown")) - set(_picked(request)))
    if ids := _picked(request):
        messages.success(request, _("Approved: %(count)d.") % {"count": (count := reviewing.approve(member, ids))})
        if count < len(ids):
            messages.info(request, _("Already handled by someone else: %(count)d.") % {"count": len(ids) - count})
    else:
        messages.info(request, _("Tick at least one."))
    return back(request)


@project_post(Role.REVIEWER)
def reject(request: Request, member: Member) -> HttpResponse:
    reviewing.reject(member, _picked(request), request.POST.get("reason", ""))
    messages.success(request, _("Rejected, and returned to its author."))
    return back(request)


@project_view()
def decisions(request: Request, member: Member) -> HttpResponseBase:
    chosen = {"show": Status.APPROVED.value} | filters(request, "q", "show")
    found = member.project.decisions.all()
    found = found.covering_later_entries() if chosen["show"] == LATER else found.filter(status=chosen["show"])
    if chosen["show"] == Status.PROPOSED:
        found = found.to_review()
    if "q" in chosen:
        found = found.filter(Q(term__folded__contains=fold(chosen["q"])) | Q(lemma=chosen["q"]))
    if "export" in request.GET:
        return download_tables(request, [DecisionsSheet(member).table(found)])
    shown = paginate(
        request, found.select_related("term").prefetch_related("proposed_by", "reviewed_by").order_by("-pk")
    )
    entries = entries_by_term([decision.term_id for decision in shown])
    statuses = [(Status.APPROVED.value, _("in force")), (LATER, _("covering entries typed later"))]
    statuses += [(each.value, str(each.label)) for each in (Status.PROPOSED, Status.REJECTED, Status.REVERTED)]
    return page(
        request, "reconciliation/decisions.html", shown=shown, entries=entries, chosen=chosen, statuses=statuses
    )


@project_post(Role.REVIEWER)
def revert(request: Request, member: Member, pk: int) -> HttpResponse:
    reviewing.revert(member, pk)
    messages.success(request, _("Decision reverted."))
    return back(request)


@project_post()
def withdraw(request: Request, member: Member, pk: int) -> HttpResponse:
    proposing.withdraw(member, [pk])
    messages.success(request, _("Proposal withdrawn."))
    return back(request)
