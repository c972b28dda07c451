from urllib.parse import urlencode

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from rld_curation.lexicons.loaded import lexicon_for
from rld_curation.projects.models import Member, Role
from rld_curation.projects.proposals import Status
from rld_curation.reconciliation import queue, sampling
from rld_curation.reconciliation.actions import auditing
from rld_curation.reconciliation.actions.auditing import Verdict
from rld_curation.reconciliation.forms import DrawForm
from rld_curation.reconciliation.linking import Resolver
from rld_curation.reconciliation.models import Audit, AuditStatus, Draw
from rld_curation.reconciliation.quality import samples_of
from rld_curation.reconciliation.suggesting import catch_up
from rld_curation.web.access import Request, project_post, project_view
from rld_curation.web.pages import cleaned, filters, page, paginate, previewed

from .choices import choices, posted_choices, word_of
from .queue import FILTERS

DRAWS_A_PAGE = 30
COUNTS = {
    "total": Count("decisions"),
    "held": Count("decisions", filter=Q(decisions__is_held=True)),
    "to_read": Count("decisions", filter=Q(decisions__is_held=False, decisions__status=Status.PROPOSED)),
    "audited": Count("decisions", filter=Q(decisions__is_audited=True, decisions__status=Status.APPROVED)),
}


@project_view()
def sure(request: Request, member: Member) -> HttpResponse:
    """The sure answers of a filter, to propose in one step."""
    project, chosen = member.project, filters(request, *FILTERS)
    waiting = queue.sure(queue.conflicts(project))
    if request.method == "POST":
        return redirect("audit", project.pk, auditing.propose_batch(member, queue.narrowed(waiting, **chosen)).pk)
    job, causes = catch_up(member), queue.causes(queue.narrowed(waiting, **{**chosen, "cause": ""}))
    count = sum(each["count"] for each in causes if chosen.get("cause") in (None, each["cause"]))
    risk = sampling.risk_of_round(project.confidence_percent / 100, 1)
    return page(
        request,
        "reconciliation/sure.html",
        job=job,
        has_lexicon=bool(len(lexicon_for(project))),
        chosen=chosen,
        query=urlencode(chosen),
        causes=causes,
        count=count,
        sample_size=sampling.sample_size(count, project.error_percent / 100, risk),
        books=project.books.all(),
        sections=project.sections.tree(),
    )


@project_view(Role.READER)
def audits(request: Request, member: Member) -> HttpResponse:
    found = member.project.audits.select_related("proposed_by").annotate(**COUNTS).order_by("-pk")
    return page(request, "reconciliation/audits.html", shown=paginate(request, found, 20))


@project_view(Role.READER)
def audit(request: Request, member: Member, pk: int) -> HttpResponse:
    found = get_object_or_404(member.project.audits.select_related("proposed_by").annotate(**COUNTS), pk=pk)
    may_judge = member.is_reviewer and (found.proposed_by != member.user or member.project.self_approval)
    context = {"audit": found, "samples": samples_of(found), "may_judge": may_judge}
    if found.status == AuditStatus.SAMPLED and may_judge:
        context |= _to_judge(member, found)
    if found.status == AuditStatus.FAILED:
        causes = auditing.failed_causes(found)
        context |= {
            "causes": sorted(causes),
            "of_those_causes": found.decisions.held().filter(cause__in=causes).count(),
        }
    return page(request, "reconciliation/audit.html", **context)


def _to_judge(member: Member, audit: Audit) -> dict[str, object]:
    waiting = Draw.objects.filter(sample=audit.samples.last(), is_right=None)
    draws, resolver = (
        list(waiting.select_related("decision__link__term__suggestion")[:DRAWS_A_PAGE]),
        Resolver(member.project),
    )
    proposed = {each.pk: row.word if (row := resolver.row(each.decision)) else each.decision.word for each in draws}
    rows = choices(member, {each.pk: each.decision.link for each in draws}, first=proposed)
    return {"rows": rows, "left": waiting.count(), "levels": resolver.matcher.lexicon.levels}


def _own(member: Member, pk: int) -> int:
    return get_object_or_404(member.project.audits, pk=pk).pk


@project_post(Role.REVIEWER)
def draw(request: Request, member: Member, pk: int) -> HttpResponse:
    pk, data = _own(member, pk), cleaned(DrawForm, request)
    auditing.draw(member, pk, seen_samples=data["samples"], read_causes=data["read_causes"])
    return redirect("audit", member.project_id, pk)


@project_post(Role.REVIEWER)
def judge(request: Request, member: Member, pk: int) -> HttpResponse:
    verdicts = {
        draw: Verdict(is_right=choice == "right", instead=word_of(choice) if ":" in choice else None)
        for draw, choice in posted_choices(request).items()
    }
    status = auditing.judge(member, _own(member, pk), verdicts).status
    if status == AuditStatus.APPROVED:
        messages.success(request, _("The sample is clean, and the batch is approved."))
    elif status == AuditStatus.REVERTED:
        messages.warning(request, _("Your error counts, so the batch is reverted. It can be proposed again."))
    return redirect("audit", member.project_id, pk)


@project_post(Role.REVIEWER)
def read_in_full(request: Request, member: Member, pk: int) -> HttpResponse:
    auditing.read_in_full(member, _own(member, pk))
    return redirect("review", member.project_id)


@project_post()
def withdraw(request: Request, member: Member, pk: int) -> HttpResponse:
    auditing.withdraw(member, _own(member, pk))
    return redirect("audit", member.project_id, pk)


@project_view(Role.REVIEWER)
def revert(request: Request, member: Member, pk: int) -> HttpResponse:
    pk = _own(member, pk)
    outcome = previewed(request, lambda by: auditing.revert(by, pk))
    if outcome.is_committed:
        messages.success(request, _("Reverted: %(count)d.") % {"count": outcome.result})
        return redirect("audit", member.project_id, pk)
    return page(request, "reconciliation/revert_audit.html", outcome=outcome)
