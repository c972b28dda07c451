from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from rld_curation.accounts.models import User
from rld_curation.entries.models.lines import entries_of
from rld_curation.language.notation import written_words
from rld_curation.language.typography import tidy
from rld_curation.lexicons.loaded import lexicon_for
from rld_curation.projects.models import Member, Role
from rld_curation.reconciliation.actions import second_linking
from rld_curation.reconciliation.forms import LinkerForm
from rld_curation.reconciliation.quality import linking_agreement
from rld_curation.web.access import Request, project_post, project_view
from rld_curation.web.pages import back, bound, page, paginate, posted_ids, refusal_as_error

from .choices import Word, choices, posted_choices, word_of

A_PAGE = 30


@project_view()
def link_blind(request: Request, member: Member) -> HttpResponse:
    if request.method == "POST":
        chosen = {pk: word_of(each) for pk, each in posted_choices(request).items()}
        count = second_linking.answer(member, chosen | _typed(request))
        messages.success(request, _("Answers saved: %(count)d.") % {"count": count})
        return redirect("link_blind", member.project_id)
    waiting = member.project.second_links.waiting().filter(annotator=member.user)
    links = {
        each.pk: each.decision.link for each in waiting.select_related("decision__link__term__suggestion")[:A_PAGE]
    }
    levels = lexicon_for(member.project).levels
    return page(
        request, "reconciliation/link_blind.html", rows=choices(member, links), left=waiting.count(), levels=levels
    )


def _typed(request: Request) -> dict[int, Word]:
    """The lemmas typed in place of a candidate, each with its tag or else with its commonest row's."""
    typed, lexicon = {}, lexicon_for(request.member.project)
    for pk, text in posted_choices(request, "other").items():
        for word in written_words(tidy(text))[:1]:
            rows = lexicon.with_lemma(word.headword)
            typed[pk] = word.headword, word.tag or (rows[0].tag if rows else "")
    return typed


@project_view(Role.REVIEWER)
def second_links(request: Request, member: Member) -> HttpResponse:
    project = member.project
    form = bound(LinkerForm, request, project=project)
    if form.is_valid():
        with refusal_as_error(form):
            count = second_linking.assign(member, **form.cleaned_data)
            messages.success(request, _("Terms drawn: %(count)d.") % {"count": count})
            return redirect("second_links", project.pk)
    shown = paginate(request, project.second_links.disputed().select_related("decision__link__term", "annotator"))
    left = dict(project.second_links.waiting().order_by().values_list("annotator").annotate(Count("pk")))
    return page(
        request,
        "reconciliation/second_links.html",
        form=form,
        figures=linking_agreement(project),
        people=[(person, left[person.pk]) for person in User.objects.filter(pk__in=left)],
        shown=shown,
        entries=entries_of(each.decision.link for each in shown),
    )


@project_post(Role.REVIEWER)
def call_off(request: Request, member: Member) -> HttpResponse:
    for person in User.objects.filter(pk__in=posted_ids(request, "person")):
        second_linking.call_off(member, person)
    return back(request)


@project_post(Role.REVIEWER)
def adjudicate(request: Request, member: Member, pk: int) -> HttpResponse:
    is_upheld = request.POST.get("keep") == "second"
    second_linking.adjudicate(member, get_object_or_404(member.project.second_links, pk=pk).pk, is_upheld=is_upheld)
    if is_upheld:
        messages.success(request, _("Proposals sent for review: %(count)d.") % {"count": 1})
    return back(request)
