from typing import NamedTuple

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from rld_curation.gold.standard import gold_levels
from rld_curation.language.lexicon import Row
from rld_curation.projects.models import Member, Role
from rld_curation.reconciliation.actions import expert_levels as actions
from rld_curation.reconciliation.expert_levels import ExpertLevels, Force, Word
from rld_curation.reconciliation.forms import ExpertLevelForm
from rld_curation.reconciliation.models import ExpertLevel
from rld_curation.web.access import Request, project_post, project_view
from rld_curation.web.pages import back, cleaned, page, posted_ids

from .word_proposals import after_approval, by_status, ticked


class ListedLevel(NamedTuple):
    proposal: ExpertLevel
    row: Row | None
    force: Force
    gold_level: str
    latest: ExpertLevel | None
    rivals: list[ExpertLevel]


@project_view(Role.READER)
def expert_levels(request: Request, member: Member) -> HttpResponse:
    project, levels = member.project, ExpertLevels(member.project)
    context = by_status(request, project.expertlevels.order_by("lemma", "tag", "pk"))
    gold = gold_levels(project.links.to_lemmas(levels.word_of(each)[0] for each in context["shown"]))
    rows = [_listed(each, levels, gold) for each in context["shown"]]
    return page(request, "reconciliation/expert_levels.html", rows=rows, levels=levels.lexicon.levels, **context)


def _listed(proposal: ExpertLevel, levels: ExpertLevels, gold: dict[Word, str]) -> ListedLevel:
    word = levels.word_of(proposal)
    return ListedLevel(
        proposal=proposal,
        row=levels.row(*word),
        force=levels.force_of(proposal),
        gold_level=gold.get(word, ""),
        latest=levels.latest.get(word),
        rivals=[each for each in levels.waiting.get(word, ()) if each != proposal],
    )


@project_post()
def propose(request: Request, member: Member) -> HttpResponse:
    data = cleaned(ExpertLevelForm, request)
    if actions.propose_level(member, **data):
        messages.success(request, _("%(level)s for “%(lemma)s” is sent for review.") % data)
    else:
        messages.info(request, _("%(level)s is already proposed or approved for “%(lemma)s”.") % data)
    return back(request)


@project_post(Role.REVIEWER)
def approve(request: Request, member: Member) -> HttpResponse:
    count = actions.approve(member, ticked(request), posted_ids(request, "seen"))
    return after_approval(request, ExpertLevel, count)
