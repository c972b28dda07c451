"""What reviewers do with a proposal."""

from collections import defaultdict
from collections.abc import Collection

from rld_curation.bulk import chunks, update_all, update_rows
from rld_curation.entries.models import Entry
from rld_curation.projects.models import Member, Role
from rld_curation.projects.proposals import Status, approval, rejection, reversal
from rld_curation.projects.transaction import action
from rld_curation.projects.verbs import Verb
from rld_curation.reconciliation.linking import Resolver, relink
from rld_curation.reconciliation.models import Decision, Untick
from rld_curation.reconciliation.queue import stamp_tickets
from rld_curation.refusal import Refusal

from .proposing import Answer, propose, record_decisions


@action(Role.REVIEWER)
def approve(by: Member, ids: Collection[int]) -> int:
    """Approve those of these proposals that are still waiting, and say how many that is."""
    return put_in_force(by, _waiting(by, ids))


@action(Role.ANNOTATOR)
def confirm_amendment(by: Member, pk: int) -> int:
    """Accept the answer that a reviewer gave in place of one's own."""
    return put_in_force(by, [each for each in _waiting(by, [pk]) if each.amends and each.amends.proposed_by == by.user])


def put_in_force(by: Member, decisions: list[Decision], *, is_audited: bool = False) -> int:
    approved = approval(by, decisions)
    _adopt_for_lexicon_in_use(by, decisions)
    _replace_earlier(decisions)
    update_all(Decision, (decision.pk for decision in decisions), **approved, is_held=False, is_audited=is_audited)
    relink(by.project, [decision.link_id for decision in decisions])
    by_verb = defaultdict(list)
    for decision in decisions:
        by_verb[Verb.AUDITED if is_audited else decision.approval_verb(by)].append(decision)
    for verb, each in by_verb.items():
        record_decisions(by, verb, each)
    return len(decisions)


@action(Role.REVIEWER)
def amend(by: Member, pk: int, lemma: str, tag: str, *, for_training: bool = True) -> None:
    """Turn down a proposal, and propose the right answer in its place. A second person must still approve that."""
    decisions = _waiting(by, [pk])
    rejected = rejection(by, decisions, f"→ {lemma} {tag}" if lemma else "→ ∅")
    (decision,) = decisions
    if (decision.word, decision.for_training) == ((lemma, tag), for_training or not lemma):
        raise Refusal("That is the answer that was proposed. Approve it instead.")
    update_all(Decision, [pk], **rejected)
    stamp_tickets([decision.link_id], is_contested=True)
    record_decisions(by, Verb.AMENDED, decisions)
    propose(by, [Answer(link_id=decision.link_id, lemma=lemma, tag=tag, for_training=for_training)], amends=decision)


def _adopt_for_lexicon_in_use(by: Member, decisions: list[Decision]) -> None:
    """A proposal made before a switch was judged under the new lexicon, so it is that one's if it holds there."""
    resolver = Resolver(by.project)
    adopted = [each for each in decisions if each.lexicon_id != resolver.in_use and resolver.holds(each)]
    for decision in adopted:
        decision.lexicon_id = resolver.in_use
    update_all(Decision, (decision.pk for decision in adopted), lexicon=resolver.in_use)


def _replace_earlier(decisions: list[Decision]) -> None:
    successors = {(decision.link_id, decision.lexicon_id): decision.pk for decision in decisions}
    replaced = {}
    for links in chunks(decision.link_id for decision in decisions):
        for pk, link, lexicon in (
            Decision.objects.approved().filter(link__in=links).values_list("pk", "link", "lexicon")
        ):
            if (link, lexicon) in successors:
                replaced[pk] = {"status": Status.REPLACED.value, "replaced_by_id": successors[link, lexicon]}
    update_rows(Decision, replaced)


@action(Role.REVIEWER)
def reject(by: Member, ids: Collection[int], reason: str) -> None:
    decisions = _waiting(by, ids)
    rejected = rejection(by, decisions, reason)
    update_all(Decision, (decision.pk for decision in decisions), **rejected)
    returned = defaultdict(set)
    for decision in decisions:
        returned[decision.proposed_by].add(_followed_link(decision))
    for author, links in returned.items():
        stamp_tickets(links, returned_to=author, is_contested=True, held_by=None)
    record_decisions(by, Verb.REJECTED, decisions, note=f"({rejected['reason']})")


def _followed_link(decision: Decision) -> int:
    """The link that a proposal's entries follow today, which for one entry may still be its term's."""
    if not decision.link.line_id:
        return decision.link_id
    return Entry.objects.filter(line=decision.link.line_id, term=decision.term).values_list("link", flat=True)[0]


@action(Role.REVIEWER)
def revert(by: Member, pk: int) -> int | None:
    """Undo one approval, and give the id of the decision that its link then follows: the one it replaced, if any."""
    decision = by.project.decisions.approved().filter(pk=pk).select_related("link__term").first()
    if decision is None:
        raise Refusal("Nothing changed: this decision is no longer in force.")
    take_out_of_force(by, [decision])
    stamp_tickets([decision.link_id], is_contested=True)
    return by.project.links.get(pk=decision.link_id).applied_id


def take_out_of_force(by: Member, decisions: list[Decision]) -> None:
    update_all(Decision, (decision.pk for decision in decisions), **reversal(by))
    for ids in chunks(decision.pk for decision in decisions):
        replaced = Decision.objects.filter(replaced_by__in=ids, status=Status.REPLACED).order_by("reviewed_at")
        latest = dict(replaced.values_list("replaced_by", "pk"))
        update_all(Decision, latest.values(), status=Status.APPROVED, replaced_by=None)
    relink(by.project, [decision.link_id for decision in decisions])
    record_decisions(by, Verb.REVERTED, decisions)


@action(Role.REVIEWER)
def save_ticks(by: Member, *, before: Collection[int], after: Collection[int]) -> None:
    """Remember which boxes this reviewer has unticked. Those they did not touch may be out of date, and say nothing."""
    pending = by.project.decisions.pending()
    unticked = pending.filter(pk__in=set(before) - set(after))
    Untick.objects.bulk_create([Untick(decision=each, user=by.user) for each in unticked], ignore_conflicts=True)
    Untick.objects.filter(decision__in=pending.filter(pk__in=set(after) - set(before)), user=by.user).delete()


@action(Role.REVIEWER)
def set_aside(by: Member, ids: Collection[int]) -> None:
    """Send proposals that were left unticked to the end of the review, so that they do not fill every page."""
    by.project.decisions.pending().filter(pk__in=ids).update(is_set_aside=True)


def _waiting(by: Member, ids: Collection[int]) -> list[Decision]:
    waiting = by.project.decisions.to_review().select_related("link__term")
    return [decision for each in chunks(ids) for decision in waiting.filter(pk__in=each)]
