"""Reviewing implied words and expert levels, several at a time."""

from collections.abc import Collection, Iterable, Sequence

from django.core.exceptions import PermissionDenied

from rld_curation.bulk import update_all
from rld_curation.language.lexicon import Row
from rld_curation.lexicons.loaded import lexicon_for
from rld_curation.projects.history import record_many
from rld_curation.projects.models import Member, Role
from rld_curation.projects.proposals import Status, approval, rejection, reversal, still_waiting
from rld_curation.projects.transaction import action
from rld_curation.projects.verbs import Verb
from rld_curation.reconciliation.models import ExpertLevel, Supplement, WordProposal
from rld_curation.refusal import Refusal

ProposalModel = type[Supplement] | type[ExpertLevel]


def required_row(by: Member, lemma: str, tag: str) -> Row:
    if row := lexicon_for(by.project).get(lemma, tag):
        return row
    raise Refusal("The lexicon has no “%(lemma)s” %(tag)s.", lemma=lemma, tag=tag)


def pending(by: Member, model: ProposalModel, ids: Collection[int]) -> Sequence[WordProposal]:
    return list(model.objects.pending().filter(project=by.project, pk__in=ids))


@action(Role.REVIEWER)
def approve(by: Member, model: ProposalModel, ids: Collection[int]) -> int:
    """Leave one's own proposals to another reviewer, and refuse if there are no others."""
    ticked = pending(by, model, ids)
    waiting = [each for each in ticked if each.may_be_approved_by(by)] or ticked
    update_all(model, (each.pk for each in waiting), **approval(by, waiting))
    for verb in (Verb.APPROVED, Verb.SELF_APPROVED):
        record_proposals(by, verb, [each for each in waiting if each.approval_verb(by) == verb])
    return len(waiting)


@action(Role.REVIEWER)
def reject(by: Member, model: ProposalModel, ids: Collection[int], reason: str) -> int:
    waiting = pending(by, model, ids)
    update_all(model, (each.pk for each in waiting), **rejection(by, waiting, reason))
    record_proposals(by, Verb.REJECTED, waiting)
    return len(waiting)


@action(Role.ANNOTATOR)
def withdraw(by: Member, model: ProposalModel, ids: Collection[int]) -> int:
    waiting = pending(by, model, ids)
    still_waiting(waiting)
    if not by.is_lead and any(each.proposed_by_id != by.user_id for each in waiting):
        raise PermissionDenied
    update_all(model, (each.pk for each in waiting), status=Status.WITHDRAWN)
    record_proposals(by, Verb.WITHDRAWN, waiting)
    return len(waiting)


@action(Role.REVIEWER)
def revert(by: Member, model: ProposalModel, ids: Collection[int]) -> int:
    approved: list[WordProposal] = list(model.objects.filter(project=by.project, pk__in=ids, status=Status.APPROVED))
    if not approved:
        raise Refusal("Nothing changed: this decision is no longer in force.")
    update_all(model, (each.pk for each in approved), **reversal(by))
    record_proposals(by, Verb.REVERTED, approved)
    return len(approved)


def record_proposals(by: Member, verb: Verb, proposals: Iterable[WordProposal]) -> None:
    record_many(by, verb, (each.event for each in proposals))
