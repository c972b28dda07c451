"""Approving a batch of sure answers on a random sample. `sampling` has the arithmetic."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from random import SystemRandom

from django.core.exceptions import PermissionDenied
from django.db.models import Max, Min

from rld_curation.bulk import chunks, insert_rows, update_all, update_rows
from rld_curation.entries.models.terms import LinkQuerySet
from rld_curation.projects.history import record
from rld_curation.projects.models import Member, Role
from rld_curation.projects.proposals import Status, rejection
from rld_curation.projects.transaction import action
from rld_curation.projects.verbs import Verb
from rld_curation.reconciliation import sampling
from rld_curation.reconciliation.linking import Resolver
from rld_curation.reconciliation.models import Audit, AuditStatus, Decision, Draw, Sample
from rld_curation.reconciliation.queue import stamp_tickets, sure, waits_for_its_author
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
    _add_draws(sample, population, size)
    _set_status(audit, AuditStatus.SAMPLED)
    record(by, Verb.SAMPLE_DRAWN, audit, detail=f"{size} / {len(population)}")


def failed_causes(audit: Audit) -> set[str]:
    wrong = Draw.objects.filter(sample=audit.samples.last(), is_right=False)
    return set(wrong.values_list("decision__cause", flat=True))


@action(Role.REVIEWER)
def judge(by: Member, pk: int, verdicts: Mapping[int, Verdict]) -> Audit:
    """Record verdicts, by draw. The first error fails the sample, and the last clean verdict approves the batch.

    An error counts whenever it is reported, even on a row that another judge has passed.
    """
    audit = by.project.audits.get(pk=pk)
    _require_second_person(by, audit)
    drawn = Draw.objects.filter(sample__audit=audit, pk__in=verdicts)
    right = [each.pk for each in drawn if verdicts[each.pk].is_right and each.is_right is None]
    wrong = [each for each in drawn if not verdicts[each.pk].is_right and each.is_right is not False]
    if not (wrong or audit.status == AuditStatus.SAMPLED):
        raise Stale("Nothing changed: someone has just worked on this batch.")
    update_all(Draw, right, is_right=True, judged_by=by.user)
    update_all(Draw, (each.pk for each in wrong), is_right=False, judged_by=by.user)
    sample = audit.samples.latest("pk")
    if any(each.sample_id == sample.pk for each in wrong):
        _fail(by, sample)
    if wrong:
        _turn_down(by, audit, {each.decision_id: verdicts[each.pk] for each in wrong})
    elif not sample.draws.filter(is_right=None).exists():
        _pass(by, sample)
    return audit


def _pass(by: Member, sample: Sample) -> None:
    audit, drawn = sample.audit, set(sample.draws.values_list("decision", flat=True))
    approvable = _unread(by, _held(audit))
    unread = [each for each in approvable if each.pk not in drawn]
    # Answers may have left the batch since the draw. What is left of the sample must do for what is left of it.
    sample.population, judged = len(approvable), len(approvable) - len(unread)
    sample.size = max(judged, sampling.sample_size(sample.population, audit.error_rate, sample.risk))
    if sample.size > judged:
        _add_draws(sample, unread, sample.size - judged)
    else:
        _approve_judged(by, sample, approvable)
        _approve(by, unread, is_audited=True)
        audit.decisions.held().update(is_held=False)  # Those whose lines have gone, should they come back.
        sample.approved = len(approvable)
        _set_status(audit, AuditStatus.APPROVED)
        record(by, Verb.SAMPLE_PASSED, audit, detail=f"{sample.size} / {sample.population}")
    sample.save()


def _add_draws(sample: Sample, decisions: list[Decision], count: int) -> None:
    insert_rows(Draw, ({"decision_id": each.pk} for each in SystemRandom().sample(decisions, count)), sample=sample)


def _fail(by: Member, sample: Sample) -> None:
    audit = sample.audit
    if audit.status == AuditStatus.APPROVED:  # It was approved on a sample that was not clean.
        revert(by, audit.pk)
        audit.status, sample.approved = AuditStatus.REVERTED, None
        sample.save()
    elif audit.status == AuditStatus.SAMPLED:
        _approve_judged(by, sample, _unread(by, _held(audit)))
        _set_status(audit, AuditStatus.FAILED)
    errors, judged = (sample.draws.filter(is_right__in=sides).count() for sides in ([False], [False, True]))
    record(by, Verb.SAMPLE_FAILED, audit, detail=f"{errors} / {judged}")


def _turn_down(by: Member, audit: Audit, wrong: Mapping[int, Verdict]) -> None:
    decisions, reason = Decision.objects.filter(pk__in=wrong), f"✗ {audit}"
    decisions.update(is_held=False)
    for decision in decisions.to_review():
        if instead := wrong[decision.pk].instead:
            reviewing.amend(by, decision.pk, *instead)
        else:
            reviewing.reject(by, [decision.pk], reason)
    if lineless := list(decisions.pending()):
        decisions.pending().update(**rejection(by, lineless, reason))
    reviewing.take_out_of_force(by, list(decisions.approved()))
    stamp_tickets(set(decisions.values_list("link", flat=True)), is_contested=True)


def _approve_judged(by: Member, sample: Sample, approvable: list[Decision]) -> None:
    """Each in the name of whoever found it right."""
    judges = dict(sample.draws.filter(is_right=True).values_list("decision", "judged_by"))
    read = [each for each in approvable if each.pk in judges]
    _approve(by, read, is_audited=False)
    update_rows(Decision, {each.pk: {"reviewed_by_id": judges[each.pk]} for each in read})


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
