"""What annotators do with a conflict."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from rld_curation.bulk import chunks, insert_rows
from rld_curation.entries.models import Entry, Term, TermState
from rld_curation.entries.models.terms import DOUBTFUL
from rld_curation.language.tags import TAGS
from rld_curation.language.typography import tidy
from rld_curation.lexicons.loaded import matcher_for
from rld_curation.projects.acting import action, record, record_many
from rld_curation.projects.models import Member, Role
from rld_curation.projects.proposals import Status, still_waiting
from rld_curation.projects.verbs import Verb
from rld_curation.reconciliation.linking import relink
from rld_curation.reconciliation.models import Comment, Decision
from rld_curation.refusal import Refusal

MAX_COMMENT = 2000


class Answer(NamedTuple):
    """A link for a term, or "absent" if it has no lemma."""

    term_id: int
    lemma: str = ""
    tag: str = ""
    for_training: bool = True


@action(Role.ANNOTATOR)
def propose(by: Member, answers: Sequence[Answer], *, entry: Entry | None = None, batch: int | None = None) -> int:
    """Propose these answers, but for terms that someone has just proposed for, and say how many that is."""
    free: dict[int, Term] = {}
    for ids in chunks(answer.term_id for answer in answers):
        free.update(by.project.terms.filter(proposed=False).in_bulk(ids))
    taken = {answer.term_id: answer for answer in answers if answer.term_id in free}
    if not taken:
        raise Refusal("Nothing changed: a proposal for this term is already waiting for review.")
    decisions = [_decision(by, free[pk], answer) for pk, answer in taken.items()]
    fields = ["term_id", "lemma", "tag", "cause", "for_training"]
    rows = ([getattr(decision, name) for name in fields] for decision in decisions)
    insert_rows(Decision, fields, rows, project=by.project, proposed_by=by.user, entry=entry, batch_id=batch)
    for ids in chunks(taken):
        Term.objects.filter(pk__in=ids).update(proposed=True, held_by=None, deferred_at=None, returned_to=None)
    record_decisions(by, Verb.PROPOSED, decisions)
    return len(decisions)


@action(Role.ANNOTATOR)
def propose_page(by: Member, ticked: Sequence[Answer], shown: Collection[int]) -> int:
    """Propose the ticked answers of a page of sure ones. The others go to the queue."""
    by.project.terms.filter(pk__in=set(shown) - {answer.term_id for answer in ticked}).update(
        is_contested=True, held_by=None
    )
    queued = set(by.project.terms.queued().filter(pk__in=shown).values_list("pk", flat=True))
    answers = [answer for answer in ticked if answer.term_id in queued]
    return propose(by, answers) if answers else 0


@action(Role.ANNOTATOR)
def propose_for_entry(by: Member, entry: Entry, answer: Answer) -> None:
    """Propose a decision for one entry alone. It gets a term of its own, which it joins on approval."""
    term = entry.term
    if Decision.objects.pending().filter(entry=entry).exists():
        raise Refusal("Nothing changed: a proposal for this term is already waiting for review.")
    if not term.is_own:
        term = by.project.terms.create(
            headword=term.headword, key=term.key, folded=term.folded, tag=term.tag, is_own=True
        )
        relink(by.project, [term.pk])
    propose(by, [answer._replace(term_id=term.pk)], entry=entry)


def _decision(by: Member, term: Term, answer: Answer) -> Decision:
    matcher = matcher_for(by.project)
    row = matcher.lexicon.get(answer.lemma, answer.tag)
    if answer.lemma and not (row and row.tag in TAGS):
        raise Refusal("The lexicon has no “%(lemma)s” %(tag)s.", lemma=answer.lemma, tag=answer.tag)
    target = (row.lemma, row.tag) if row else ("", "")
    if term.is_exact and not row:
        cause = DOUBTFUL
    elif term.state == TermState.OPEN and term.cause and target == (term.suggested_lemma, term.suggested_tag):
        cause = term.cause
    else:
        candidates = matcher.candidates(term.headword, term.tag)
        cause = next((each.cause.value for each in candidates if (each.lemma, each.tag) == target), "chosen")
    return Decision(term=term, lemma=target[0], tag=target[1], cause=cause, for_training=answer.for_training or not row)


@action(Role.ANNOTATOR)
def withdraw(by: Member, ids: Collection[int]) -> list[Decision]:
    pending = by.project.decisions.pending().select_related("term")
    decisions = [decision for each in chunks(ids) for decision in pending.filter(pk__in=each)]
    still_waiting(decisions)
    if not by.is_lead and any(decision.proposed_by_id != by.user_id for decision in decisions):
        raise PermissionDenied
    close(decisions, status=Status.WITHDRAWN)
    record_decisions(by, Verb.WITHDRAWN, decisions)
    return decisions


@action(Role.ANNOTATOR)
def defer(by: Member, term: Term) -> None:
    """Send a conflict to the end of the queue."""
    by.project.terms.filter(pk=term.pk).update(
        deferred_at=timezone.now(), deferred_by=by.user, held_by=None, returned_to=None
    )


@action(Role.ANNOTATOR)
def undo(by: Member) -> list[Term]:
    """Take back this member's last step in the queue: a proposal, a page of them, or a deferral."""
    mine = by.project.decisions.pending().filter(proposed_by=by.user, batch_id=None)
    last = mine.order_by("-proposed_at").first()
    deferred = by.project.terms.filter(deferred_by=by.user, deferred_at__isnull=False).order_by("-deferred_at").first()
    if deferred and deferred.deferred_at and not (last and last.proposed_at > deferred.deferred_at):
        by.project.terms.filter(pk=deferred.pk).update(deferred_at=None)
        return [deferred]
    if last is None:
        raise Refusal("You have nothing to undo. A reviewer can revert an approved decision.")
    together = list(mine.filter(proposed_at=last.proposed_at).values_list("pk", flat=True))
    return [each.entry.term if each.entry else each.term for each in withdraw(by, together)]


@action(Role.ANNOTATOR)
def comment(by: Member, term: Term, text: str) -> None:
    if not 0 < len(text := tidy(text)) <= MAX_COMMENT:
        raise Refusal("A comment has between 1 and %(limit)d characters.", limit=MAX_COMMENT)
    Comment.objects.create(term=by.project.terms.get(pk=term.pk), author=by.user, text=text)
    record(by, Verb.COMMENTED, term.headword, detail=text, term_id=term.pk)


def close(decisions: Sequence[Decision], **fields: object) -> None:
    """End pending proposals with these fields, which frees their terms."""
    for each in chunks(decisions):
        Decision.objects.filter(pk__in=[decision.pk for decision in each]).update(**fields)
        Term.objects.filter(pk__in=[decision.term_id for decision in each]).update(proposed=False)


def record_decisions(by: Member, verb: Verb, decisions: Iterable[Decision], note: str = "") -> None:
    events = ((each.term.headword, f"{each.summary} {note}".strip(), each.term_id) for each in decisions)
    record_many(by, verb, ["detail", "term_id"], events)
