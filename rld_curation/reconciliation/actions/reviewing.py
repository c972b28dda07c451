"""What reviewers do with a proposal."""

from collections.abc import Collection

from rld_curation.entries.deriving import recount
from rld_curation.entries.models import Entry, Term
from rld_curation.projects.acting import action
from rld_curation.projects.models import Member, Role
from rld_curation.projects.proposals import Status, approval, rejection
from rld_curation.projects.verbs import Verb
from rld_curation.reconciliation.linking import relink
from rld_curation.reconciliation.models import Decision
from rld_curation.refusal import Refusal

from .proposing import close, record_decisions


@action(Role.REVIEWER)
def approve(by: Member, ids: Collection[int]) -> int:
    """Approve those of these proposals that are still waiting, and say how many that is."""
    decisions = _waiting(by, ids)
    approved = approval(by, decisions)
    terms = [decision.term_id for decision in decisions]
    Decision.objects.in_force().filter(term__in=terms).update(status=Status.REPLACED)
    close(decisions, **approved)
    for decision in decisions:
        if decision.entry:
            _move(decision.entry, decision.term)
    relink(by.project, terms)
    for verb in (Verb.APPROVED, Verb.SELF_APPROVED):
        record_decisions(by, verb, [decision for decision in decisions if decision.approval_verb(by) == verb])
    return len(decisions)


@action(Role.REVIEWER)
def reject(by: Member, ids: Collection[int], reason: str) -> None:
    decisions = _waiting(by, ids)
    rejected = rejection(by, decisions, reason)
    close(decisions, **rejected)
    for author in {decision.proposed_by_id for decision in decisions}:
        theirs = [
            each.entry.term_id if each.entry else each.term_id for each in decisions if each.proposed_by_id == author
        ]
        Term.objects.filter(pk__in=theirs).update(returned_to=author, is_contested=True)
    record_decisions(by, Verb.REJECTED, decisions, note=f"({rejected['reason']})")


@action(Role.REVIEWER)
def revert(by: Member, pk: int) -> None:
    """Undo one approved decision. Its term is a conflict, or an exact match, again."""
    decision = by.project.decisions.in_force().filter(pk=pk).select_related("term").first()
    if decision is None:
        raise Refusal("Nothing changed: this decision is no longer in force.")
    decision.status = Status.REVERTED
    decision.save(update_fields=["status"])
    term = decision.term
    Term.objects.filter(pk=term.pk).update(is_contested=True)
    if term.is_own:
        for entry in term.entries.all():
            _move(entry, by.project.terms.get(key=term.key, tag=term.tag, is_own=False))
    relink(by.project, [term.pk])
    record_decisions(by, Verb.REVERTED, [decision])


@action(Role.REVIEWER)
def set_aside(by: Member, ids: Collection[int]) -> None:
    """Send proposals that were left unticked to the end of the review, so that they do not fill every page."""
    by.project.decisions.pending().filter(pk__in=ids).update(is_set_aside=True)


def _waiting(by: Member, ids: Collection[int]) -> list[Decision]:
    return list(by.project.decisions.to_review().filter(pk__in=ids).select_related("term", "entry"))


def _move(entry: Entry, term: Term) -> None:
    Entry.objects.filter(pk=entry.pk).update(term=term)
    recount({entry.term_id, term.pk})
