from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from rld_curation.lexicons.loaded import lexicon_for
from rld_curation.projects.models import Member, Role
from rld_curation.reconciliation.actions import lexicon as actions
from rld_curation.reconciliation.forms import CorrectionForm
from rld_curation.web.access import Request, project_post, project_view
from rld_curation.web.pages import back, cleaned, page, paginate, previewed


@project_view(Role.READER)
def corrections(request: Request, member: Member) -> HttpResponse:
    lexicon = lexicon_for(member.project)
    shown = paginate(request, member.project.corrections.select_related("proposed_by", "reviewed_by", "reverted_by"))
    rows = [
        (
            each,
            lexicon.get(each.lemma, each.tag),
            lexicon.get(each.new_lemma, each.new_tag),
            each.may_be_approved_by(member),
        )
        for each in shown
    ]
    if member.can_work and (unseen := [each.pk for each in shown if each.is_news_to(member.user)]):
        actions.see_rejections(member, unseen)
    return page(request, "reconciliation/corrections.html", shown=shown, rows=rows)


@project_post()
def propose(request: Request, member: Member) -> HttpResponse:
    data = cleaned(CorrectionForm, request)
    actions.propose_correction(member, **data | ({"new_lemma": ""} if "remove" in request.POST else {}))
    messages.success(request, _("The correction is waiting for review."))
    return back(request)


@project_post()
def withdraw(request: Request, member: Member, pk: int) -> HttpResponse:
    actions.withdraw_correction(member, pk)
    return back(request)


@project_view(Role.REVIEWER)
def approve(request: Request, member: Member, pk: int) -> HttpResponse:
    return _previewed(request, pk, actions.approve_correction, _("Approve"))


@project_view(Role.REVIEWER)
def revert(request: Request, member: Member, pk: int) -> HttpResponse:
    return _previewed(request, pk, actions.revert_correction, _("Revert"))


def _previewed(request: Request, pk: int, act: Callable[[Member, int], None], verb: str) -> HttpResponse:
    correction = get_object_or_404(request.member.project.corrections, pk=pk)
    outcome = previewed(request, lambda by: act(by, pk))
    if outcome.is_committed:
        return redirect("corrections", correction.project_id)
    return page(request, "reconciliation/correction.html", correction=correction, outcome=outcome, verb=verb)


@project_post(Role.REVIEWER)
def reject(request: Request, member: Member, pk: int) -> HttpResponse:
    actions.reject_correction(member, pk, request.POST.get("reason", ""))
    return back(request)
