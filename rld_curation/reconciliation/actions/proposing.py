"""What annotators do with a conflict."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from rld_curation.bulk import chunks, insert_rows, update_all
from rld_curation.entries.models import Entry, Link, Term
from rld_curation.entries.models.terms import DOUBTFUL
from rld_curation.language.matcher import Matcher
from rld_curation.language.tags import TAGS
from rld_curation.language.typography import tidy
from rld_curation.lexicons.loaded import matcher_for
from rld_curation.lexicons.models import LexiconKind
from rld_curation.projects.history import record, record_many
from rld_curation.projects.models import Member, Role
from rld_curation.projects.proposals import Status, still_waiting
from rld_curation.projects.transaction import action
from rld_curation.projects.verbs import Verb
from rld_curation.reconciliation.linking import relink
from rld_curation.reconciliation.models import Comment, Decision, Ticket
from rld_curation.reconciliation.queue import conflicts, is_proposed, stamp_tickets
from rld_curation.refusal import Refusal

MAX_COMMENT = 2000
PROPOSED_FIELDS = ["link_id", "lemma", "tag", "cause", "for_training"]


@dataclass(frozen=True, kw_only=True)
class Answer:
    """A row of the lexicon for a link, or "absent" if it has no lemma."""

    link_id: int
    lemma: str = ""
    tag: str = ""
    for_training: bool = True


@action(Role.ANNOTATOR)
def propose(by: Member, answers: Sequence[Answer], **shared: object) -> int:
    """Propose these answers, but for terms that someone has just proposed for, and say how many that is.

    `shared` are other fields that each Decision gets.
    """
    lexicon = by.project.lexicons.used(LexiconKind.GRADED)
    if lexicon is None:
        raise Refusal("There is nothing to propose until the lead has loaded a graded lexicon.")
    free: dict[int, Link] = {}
    for ids in chunks(answer.link_id for answer in answers):
        free |= by.project.links.filter(~is_proposed()).select_related("term__suggestion").in_bulk(ids)
    taken = {answer.link_id: answer for answer in answers if answer.link_id in free}
    if not taken:
        raise Refusal("Nothing changed: a proposal for this term is already waiting for review.")
    matcher = matcher_for(by.project)
    decisions = [_decision(matcher, free[pk], answer) for pk, answer in taken.items()]
    rows = ({name: getattr(decision, name) for name in PROPOSED_FIELDS} for decision in decisions)
    insert_rows(Decision, rows, project=by.project, lexicon=lexicon, proposed_by=by.user, **shared)
    _take_off_queue(taken)
    record_decisions(by, Verb.PROPOSED, decisions)
    return len(decisions)


@action(Role.ANNOTATOR)
def propose_page(by: Member, chosen: Sequence[Answer], shown: Collection[int]) -> int:
    """Propose the answers chosen on a page. The terms left without one go to the queue."""
    queued = set(conflicts(by.project).filter(pk__in=shown).values_list("pk", flat=True))
    stamp_tickets(
        queued - {answer.link_id for answer in chosen}, deferred_at=timezone.now(), deferred_by=by.user, held_by=None
    )
    answers = [answer for answer in chosen if answer.link_id in queued]
    return propose(by, answers) if answers else 0


@action(Role.ANNOTATOR)
def propose_for_entry(by: Member, entry: Entry, answer: Answer) -> None:
    """Propose a decision for one entry alone. It gets a link of its own, which it follows once that is approved."""
    link, is_new = by.project.links.get_or_create(term_id=entry.term_id, line_id=entry.line_id)
    if is_new:
        relink(by.project, [link.pk])
    propose(by, [replace(answer, link_id=link.pk)])
    rejected = Decision.objects.filter(link=link, status=Status.REJECTED, proposed_by=by.user)
    if rejected.exists():  # The notice of that rejection is on the link that the entry follows.
        Ticket.objects.filter(link=entry.link_id, returned_to=by.user).update(returned_to=None)


def _take_off_queue(links: Iterable[int]) -> None:
    for ids in chunks(links):
        Ticket.objects.filter(link__in=ids).update(held_by=None, deferred_at=None, returned_to=None)


def _decision(matcher: Matcher, link: Link, answer: Answer) -> Decision:
    row, term = matcher.lexicon.get(answer.lemma, answer.tag), link.term
    if answer.lemma and not (row and row.tag in TAGS):
        raise Refusal("The lexicon has no “%(lemma)s” %(tag)s.", lemma=answer.lemma, tag=answer.tag)
    lemma, tag = (row.lemma, row.tag) if row else ("", "")
    is_examined = hasattr(term, "suggestion")
    candidates = term.suggestion.candidates if is_examined else matcher.candidates(term.headword, term.tag)
    cause = next((each.cause.value for each in candidates if (each.lemma, each.tag) == (lemma, tag)), "chosen")
    if link.is_exact and not row:
        cause = DOUBTFUL
    return Decision(link=link, lemma=lemma, tag=tag, cause=cause, for_training=answer.for_training or not row)


@action(Role.ANNOTATOR)
def withdraw(by: Member, ids: Collection[int]) -> list[Decision]:
    pending = by.project.decisions.pending().select_related("link__term")
    decisions = [decision for each in chunks(ids) for decision in pending.filter(pk__in=each)]
    still_waiting(decisions)
    if not by.is_lead and any(decision.proposed_by_id != by.user_id for decision in decisions):
        raise PermissionDenied
    if any(decision.is_held for decision in decisions):
        raise Refusal("This proposal is in a batch that waits for its audit, and cannot leave it alone.")
    update_all(Decision, (decision.pk for decision in decisions), status=Status.WITHDRAWN)
    record_decisions(by, Verb.WITHDRAWN, decisions)
    return decisions


@action(Role.ANNOTATOR)
def defer(by: Member, link: Link) -> None:
    """Send a conflict to the end of the queue."""
    stamp_tickets([link.pk], deferred_at=timezone.now(), deferred_by=by.user, held_by=None)


@action(Role.ANNOTATOR)
def let_go(by: Member, link: Link) -> None:
    """Accept a rejection. The term stays as it was: settled, or in the queue for anyone."""
    Ticket.objects.filter(link=link, returned_to=by.user).update(returned_to=None, held_by=None)
    if conflicts(by.project).filter(pk=link.pk).exists():
        defer(by, link)


@action(Role.ANNOTATOR)
def undo(by: Member) -> list[Link]:
    """Take back this member's last step in the queue: a proposal, a page of them, or a deferral."""
    mine = by.project.decisions.pending().filter(proposed_by=by.user, batch_id=None, audit=None)
    last = mine.order_by("-proposed_at").first()
    deferrals = Ticket.objects.filter(link__project=by.project, deferred_by=by.user, deferred_at__isnull=False)
    deferred = deferrals.order_by("-deferred_at").first()
    if deferred and deferred.deferred_at and not (last and last.proposed_at >= deferred.deferred_at):
        deferrals.filter(pk=deferred.pk).update(deferred_at=None)
        return [deferred.link]
    if last is None:
        raise Refusal("You have nothing to undo. A reviewer can revert an approved decision.")
    together = list(mine.filter(proposed_at=last.proposed_at).values_list("pk", flat=True))
    return [decision.link for decision in withdraw(by, together)]


@action(Role.ANNOTATOR)
def comment(by: Member, term: Term, text: str) -> None:
    if not 0 < len(text := tidy(text)) <= MAX_COMMENT:
        raise Refusal("A comment has between 1 and %(limit)d characters.", limit=MAX_COMMENT)
    Comment.objects.create(term=by.project.terms.get(pk=term.pk), author=by.user, text=text)
    record(by, Verb.COMMENTED, term.headword, detail=text, term_id=term.pk)


def record_decisions(by: Member, verb: Verb, decisions: Iterable[Decision], note: str = "") -> None:
    events = (
        {"subject": each.term.headword, "detail": f"{each.summary} {note}".strip(), "term_id": each.term.pk}
        for each in decisions
    )
    record_many(by, verb, events)
