"""Approving a batch of sure answers on a random sample. `sampling` has the arithmetic."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from random import SystemRandom

from django.core.exceptions import PermissionDenied
from django.db.models import Max, Min

from rld_curation.bulk import chunks, insert_rows, update_all
from rld_curation.entries.models.terms import LinkQuerySet
from rld_curation.projects.history import record
from rld_curation.projects.models import Member, Role
from rld_curation.projects.proposals import Status
from rld_curation.projects.transaction import action
from rld_curation.projects.verbs import Verb
from rld_curation.reconciliation import sampling
from rld_curation.reconciliation.linking import Resolver
from rld_curation.reconciliation.models import Audit, AuditStatus, Decision, Draw, Sample
from rld_curation.reconciliation.queue import sure, waits_for_its_author
from rld_curation.refusal import Refusal, Stale

from . import reviewing
from .proposing import Answer, propose, record_decisions


@dataclass(frozen=True)
class Verdict:
    is_right: bool
    instead: tuple[str, str] | None = None
    """The right answer, if the judge gave one."""


@action(Role.ANNOTATOR)
def propose_batch(by: Member, conflicts: LinkQuerySet) -> Audit:
    """Propose every sure answer among these conflicts."""
    links = sure(conflicts).filter(~waits_for_its_author(by))
    rows = links.values_list("pk", "term__suggestion__lemma", "term__suggestion__tag")
    if not (answers := [Answer(link_id=pk, lemma=lemma, tag=tag) for pk, lemma, tag in rows]):
        raise Refusal("No sure answer is left under these filters.")
    project = by.project
    audit = project.audits.create(
        proposed_by=by.user, error_rate=project.error_percent / 100, confidence=project.confidence_percent / 100
    )
    propose(by, answers, audit=audit, is_held=True)
    if not _unread(by, _held(audit)):
        _set_status(audit, AuditStatus.READ)
    return audit


@action(Role.REVIEWER)
def draw(by: Member, pk: int, *, seen_samples: int, read_causes: bool = False) -> None:
    """Draw the next sample. After an error, `read_causes` first sends all the answers of its cause to be read."""
    audit = _audit(by, pk, AuditStatus.WAITING, AuditStatus.FAILED)
    _require_second_person(by, audit)
    if audit.samples.count() != seen_samples:
        raise Stale("Nothing changed: someone has just worked on this batch.")
    if read_causes:
        audit.decisions.held().filter(cause__in=failed_causes(audit)).update(is_held=False)
    population = _unread(by, _held(audit))
    if not population:
        _set_status(audit, AuditStatus.READ)
        return
    round = _samples_before(decision.link_id for decision in population) + 1
    risk = sampling.risk_of_round(audit.confidence, round)
    size = sampling.sample_size(len(population), audit.error_rate, risk)
    sample = audit.samples.create(round=round, population=len(population), size=size, risk=risk)
    insert_rows(Draw, ({"decision_id": each.pk} for each in SystemRandom().sample(population, size)), sample=sample)
    _set_status(audit, AuditStatus.SAMPLED)
    record(by, Verb.SAMPLE_DRAWN, audit, detail=f"{size} / {len(population)}")


def failed_causes(audit: Audit) -> set[str]:
    wrong = Draw.objects.filter(sample=audit.samples.last(), is_right=False)
    return set(wrong.values_list("decision__cause", flat=True))


@action(Role.REVIEWER)
def judge(by: Member, pk: int, verdicts: Mapping[int, Verdict]) -> Audit:
    """Record verdicts, by draw. The first error fails the sample, and the last clean verdict approves the batch."""
    audit = _audit(by, pk, AuditStatus.SAMPLED)
    _require_second_person(by, audit)
    sample = audit.samples.latest("pk")
    # An error that a second judge finds counts, even on a row that the first passed.
    drawn = sample.draws.filter(pk__in=verdicts)
    right, wrong = ([each for each in drawn if verdicts[each.pk].is_right == side] for side in (True, False))
    update_all(Draw, (each.pk for each in right if each.is_right is None), is_right=True, judged_by=by.user)
    update_all(Draw, (each.pk for each in wrong), is_right=False, judged_by=by.user)
    if wrong:
        _fail(by, sample, {each.decision_id: verdicts[each.pk] for each in wrong})
    elif not sample.draws.filter(is_right=None).exists():
        _pass(by, sample)
    return sample.audit


def _pass(by: Member, sample: Sample) -> None:
    approvable, read = _unread(by, _held(sample.audit)), set(sample.draws.values_list("decision", flat=True))
    _approve(by, [each for each in approvable if each.pk in read], is_audited=False)
    _approve(by, [each for each in approvable if each.pk not in read], is_audited=True)
    sample.audit.decisions.held().update(is_held=False)  # Those whose lines have gone, should they come back.
    sample.approved = len(approvable)
    sample.save(update_fields=["approved"])
    _set_status(sample.audit, AuditStatus.APPROVED)
    record(by, Verb.SAMPLE_PASSED, sample.audit, detail=f"{sample.size} / {sample.population}")


def _fail(by: Member, sample: Sample, wrong: Mapping[int, Verdict]) -> None:
    read = set(sample.draws.filter(is_right=True).values_list("decision", flat=True))
    _approve(by, _unread(by, [each for each in _held(sample.audit) if each.pk in read]), is_audited=False)
    update_all(Decision, wrong, is_held=False)
    for decision in by.project.decisions.to_review().filter(pk__in=wrong):
        if instead := wrong[decision.pk].instead:
            reviewing.amend(by, decision.pk, *instead)
        else:
            reviewing.reject(by, [decision.pk], f"✗ {sample.audit}")
    _set_status(sample.audit, AuditStatus.FAILED)
    record(by, Verb.SAMPLE_FAILED, sample.audit, detail=f"{len(wrong)} / {len(read) + len(wrong)}")


def _approve(by: Member, decisions: list[Decision], *, is_audited: bool) -> None:
    if decisions:
        reviewing.put_in_force(by, decisions, is_audited=is_audited)


@action(Role.REVIEWER)
def read_in_full(by: Member, pk: int) -> None:
    """Give up the audit: each answer then waits for a reviewer like any other."""
    audit = _audit(by, pk, *Audit.OPEN)
    audit.decisions.held().update(is_held=False)
    _set_status(audit, AuditStatus.READ)


@action(Role.ANNOTATOR)
def withdraw(by: Member, pk: int) -> None:
    """Only until a sample is drawn, or a batch could be taken back when its sample looks bad."""
    audit = _audit(by, pk, AuditStatus.WAITING)
    if not (by.is_lead or audit.proposed_by == by.user):
        raise PermissionDenied
    _withdraw_pending(by, audit)
    _set_status(audit, AuditStatus.WITHDRAWN)


@action(Role.REVIEWER)
def revert(by: Member, pk: int) -> int:
    """Take back all of a batch, and say how many of its decisions were in force."""
    audit = _audit(by, pk, AuditStatus.APPROVED, AuditStatus.FAILED, AuditStatus.READ)
    approved = list(audit.decisions.approved().select_related("link__term"))
    reviewing.take_out_of_force(by, approved)
    _withdraw_pending(by, audit)
    _set_status(audit, AuditStatus.REVERTED)
    return len(approved)


def _withdraw_pending(by: Member, audit: Audit) -> None:
    record_decisions(by, Verb.WITHDRAWN, audit.decisions.pending().select_related("link__term"))
    audit.decisions.pending().update(status=Status.WITHDRAWN, is_held=False)


def _held(audit: Audit) -> list[Decision]:
    return list(audit.decisions.held().filter(link__entry_count__gt=0).select_related("link__term"))


def _unread(by: Member, decisions: list[Decision]) -> list[Decision]:
    """Those that may go unread. One that lowers or removes a gold level, or no longer holds, is sent to a reader."""
    in_gold = by.project.links.in_gold().values_list("lemma", "lemma_tag").annotate(Min("level"))
    levels, resolver = {(lemma, tag): level for lemma, tag, level in in_gold}, Resolver(by.project)

    def needs_a_reader(decision: Decision) -> bool:
        link, row = decision.link, resolver.row(decision)
        lowers = bool(row and link.level < levels.get(row.word, link.level))
        return lowers or bool(link.lemma) or not resolver.holds(decision)

    to_read = {decision.pk for decision in decisions if needs_a_reader(decision)}
    update_all(Decision, to_read, is_held=False)
    return [decision for decision in decisions if decision.pk not in to_read]


def _samples_before(links: Iterable[int]) -> int:
    """Also those of other batches: proposing the same answers again must not start the count afresh."""
    audits = (Decision.objects.filter(link__in=ids).values("audit") for ids in chunks(links))
    return max(Sample.objects.filter(audit__in=each).aggregate(last=Max("round", default=0))["last"] for each in audits)


def _audit(by: Member, pk: int, *statuses: AuditStatus) -> Audit:
    if audit := by.project.audits.filter(pk=pk, status__in=statuses).first():
        return audit
    raise Stale("Nothing changed: someone has just worked on this batch.")


def _require_second_person(by: Member, audit: Audit) -> None:
    if by.user.is_operator or (audit.proposed_by == by.user and not by.project.self_approval):
        raise Refusal("You cannot audit your own batch. Another reviewer must.")


def _set_status(audit: Audit, status: AuditStatus) -> None:
    audit.status = status
    audit.save(update_fields=["status"])
