"""Proposing and reviewing the words that the books imply without printing them."""

from collections.abc import Collection, Iterable

from django.core.exceptions import PermissionDenied

from rld_curation.bulk import update_all
from rld_curation.entries.models import Line
from rld_curation.language.lexicon import Row
from rld_curation.lexicons.loaded import lexicon_for
from rld_curation.projects.history import record_many
from rld_curation.projects.models import Member, Role
from rld_curation.projects.proposals import Status, approval, rejection, reversal, still_waiting
from rld_curation.projects.transaction import action
from rld_curation.projects.verbs import Verb
from rld_curation.reconciliation.models import Supplement
from rld_curation.refusal import Refusal


@action(Role.ANNOTATOR)
def propose_members(by: Member, line: Line, words: Iterable[tuple[str, str]]) -> int:
    """Propose these rows as members of a list, but for those that it has, and say how many that is."""
    if not by.project.lines.lists().filter(pk=line.pk, text=line.text).exists():
        raise Refusal("This line has changed, or is no longer an open or described list.")
    known = members_of(line)
    rows = [_row(by, *word) for word in dict.fromkeys(words) if word not in known]
    proposals = Supplement.objects.bulk_create(
        Supplement(project=by.project, line=line, lemma=row.lemma, tag=row.tag, proposed_by=by.user) for row in rows
    )
    _record(by, Verb.PROPOSED, proposals)
    return len(proposals)


def members_of(line: Line) -> set[tuple[str, str]]:
    """The rows that a list prints, and those that are proposed or approved for it."""
    printed = line.entries.exclude(link__lemma="").values_list("link__lemma", "link__lemma_tag")
    return {*printed, *line.supplements.standing().values_list("lemma", "tag")}


def _row(by: Member, lemma: str, tag: str) -> Row:
    if row := lexicon_for(by.project).get(lemma, tag):
        return row
    raise Refusal("The lexicon has no “%(lemma)s” %(tag)s.", lemma=lemma, tag=tag)


@action(Role.REVIEWER)
def approve(by: Member, ids: Collection[int]) -> int:
    """Leave one's own proposals to another reviewer, and refuse if there are no others."""
    ticked = list(by.project.supplements.pending().filter(pk__in=ids))
    waiting = [each for each in ticked if each.may_be_approved_by(by)] or ticked
    update_all(Supplement, (each.pk for each in waiting), **approval(by, waiting))
    for verb in (Verb.APPROVED, Verb.SELF_APPROVED):
        _record(by, verb, [each for each in waiting if each.approval_verb(by) == verb])
    return len(waiting)


@action(Role.REVIEWER)
def reject(by: Member, ids: Collection[int], reason: str) -> int:
    waiting = list(by.project.supplements.pending().filter(pk__in=ids))
    update_all(Supplement, (each.pk for each in waiting), **rejection(by, waiting, reason))
    _record(by, Verb.REJECTED, waiting)
    return len(waiting)


@action(Role.ANNOTATOR)
def withdraw(by: Member, ids: Collection[int]) -> int:
    waiting = list(by.project.supplements.pending().filter(pk__in=ids))
    still_waiting(waiting)
    if not by.is_lead and any(each.proposed_by_id != by.user_id for each in waiting):
        raise PermissionDenied
    update_all(Supplement, (each.pk for each in waiting), status=Status.WITHDRAWN)
    _record(by, Verb.WITHDRAWN, waiting)
    return len(waiting)


@action(Role.REVIEWER)
def revert(by: Member, ids: Collection[int]) -> int:
    approved = list(by.project.supplements.filter(pk__in=ids, status=Status.APPROVED))
    if not approved:
        raise Refusal("Nothing changed: this decision is no longer in force.")
    update_all(Supplement, (each.pk for each in approved), **reversal(by))
    _record(by, Verb.REVERTED, approved)
    return len(approved)


def _record(by: Member, verb: Verb, supplements: Iterable[Supplement]) -> None:
    events = (
        {"subject": each.lemma, "detail": f"{each.tag} ∈ {each.line.text}", "line_id": each.line_id}
        for each in supplements
    )
    record_many(by, verb, events)
