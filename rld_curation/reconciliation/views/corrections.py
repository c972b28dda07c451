from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rld_curation.lexicons.loaded import lexicon_for
from rld_curation.projects.models import Member, Role
from rld_curation.reconciliation.actions import lexicon as actions
from rld_curation.web.access import Request, project_post, project_view
from rld_curation.web.forms import tag_field
from rld_curation.web.pages import back, cleaned, page, paginate


class CorrectionForm(forms.Form):
    lemma = forms.CharField(max_length=200)
    tag = forms.CharField(max_length=5)
    new_lemma = forms.CharField(label=gettext_lazy("Lemma"), max_length=200)
    new_tag = tag_field()


@project_view()
def corrections(request: Request, member: Member) -> HttpResponse:
    lexicon = lexicon_for(member.project)
    shown = paginate(request, member.project.corrections.select_related("proposed_by", "reviewed_by"))
    rows = [
        (
            each,
            lexicon.get(each.lemma, each.tag),
            lexicon.get(each.new_lemma, each.new_tag),
            each.may_be_approved_by(member),
        )
        for each in shown
    ]
    return page(request, "reconciliation/corrections.html", shown=shown, rows=rows)


@project_post()
def propose(request: Request, member: Member) -> HttpResponse:
    data = cleaned(CorrectionForm, request)
    actions.propose_correction(member, **data | ({"new_lemma": ""} if "remove" in request.POST else {}))
    messages.success(request, _("The correction is waiting for review."))
    return back(request)


@project_post(Role.REVIEWER)
def review(request: Request, member: Member, pk: int) -> HttpResponse:
    match request.POST.get("verdict"):
        case "approve":
            actions.approve_correction(member, pk)
        case "reject":
            actions.reject_correction(member, pk, request.POST.get("reason", ""))
        case "revert":
            actions.revert_correction(member, pk)
    return back(request)
