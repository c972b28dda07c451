"""Having a sample of decided terms linked again, blind, to measure how far two people agree."""

from collections.abc import Mapping
from random import SystemRandom

from django.db.models import Q
from django.utils import timezone

from rld_curation.accounts.models import User
from rld_curation.lexicons.loaded import matcher_for
from rld_curation.projects.history import record
from rld_curation.projects.models import Member, Role
from rld_curation.projects.transaction import action
from rld_curation.projects.verbs import Verb
from rld_curation.reconciliation.linking import Resolver
from rld_curation.reconciliation.models import Decision, SecondLink
from rld_curation.refusal import Refusal

from .proposing import Answer, propose

Word = tuple[str, str]


@action(Role.REVIEWER)
def assign(by: Member, annotator: User, size: int, *, unsure_only: bool = False) -> int:
    """Draw decisions in force that this person had no hand in, and say how many."""
    if not by.project.members.working().filter(user=annotator).exists():
        raise Refusal("This person is not in the project.")
    if annotator == by.user:
        raise Refusal("Someone else must draw your sample.")
    decisions = by.project.decisions
    had_a_hand = decisions.filter(
        Q(proposed_by=annotator) | Q(reviewed_by=annotator, is_audited=False) | Q(draws__judged_by=annotator)
    )
    drawn_before = by.project.second_links.filter(is_called_off=False)
    free = decisions.applied().filter(link__entry_count__gt=0).exclude(link__in=had_a_hand.values("link"))
    free = free.exclude(link__in=drawn_before.values("decision__link"))
    if unsure_only:
        free = free.filter(link__term__suggestion__sure=False)
    if not (ids := list(free.values_list("pk", flat=True))):
        raise Refusal("There is no decision left that this person neither proposed nor read.")
    drawn = SystemRandom().sample(ids, min(size, len(ids)))
    SecondLink.objects.bulk_create(SecondLink(project=by.project, decision_id=pk, annotator=annotator) for pk in drawn)
    record(by, Verb.RELINKING_ASSIGNED, annotator, detail=str(len(drawn)))
    return len(drawn)


@action(Role.REVIEWER)
def call_off(by: Member, annotator: User) -> None:
    """The answers already given still count."""
    if by.project.second_links.waiting().filter(annotator=annotator).update(is_called_off=True):
        record(by, Verb.RELINKING_CANCELLED, annotator)


@action(Role.ANNOTATOR)
def answer(by: Member, answers: Mapping[int, Word]) -> int:
    """An answer is final, since its author may then see the first."""
    waiting = by.project.second_links.waiting().filter(annotator=by.user, pk__in=answers)
    resolver, seconds = Resolver(by.project), list(waiting.select_related("decision__link__term"))
    for second in seconds:
        word, first = answers[second.pk], resolver.row(second.decision)
        if word[0] and not resolver.matcher.lexicon.get(*word):
            raise Refusal("The lexicon has no “%(lemma)s” %(tag)s.", lemma=word[0], tag=word[1])
        first_word = first.word if first else second.decision.word
        (second.lemma, second.tag), (second.first_lemma, second.first_tag) = word, first_word
        second.rank, second.first_rank = (_rank(by, second.decision, each) for each in (word, first_word))
        second.answered_at = timezone.now()
        second.save()
    return len(seconds)


def _rank(by: Member, decision: Decision, word: Word) -> str:
    term = decision.term
    is_examined = hasattr(term, "suggestion")
    ranked = term.suggestion.candidates if is_examined else matcher_for(by.project).candidates(term.headword, term.tag)
    words = [(each.lemma, each.tag) for each in ranked]
    return str(words.index(word) + 1) if word in words else " ".join(word)


@action(Role.REVIEWER)
def adjudicate(by: Member, pk: int, *, is_upheld: bool) -> None:
    """Keep the decision, or propose the second answer in its place."""
    second = by.project.second_links.disputed().filter(pk=pk).select_related("decision__link__term").first()
    if second is None:
        raise Refusal("Nothing changed: this disagreement has been settled.")
    if second.annotator == by.user:
        raise Refusal("You cannot adjudicate your own answer. Another reviewer must.")
    if is_upheld:
        propose(by, [Answer(link_id=second.decision.link_id, lemma=second.lemma, tag=second.tag)])
    second.adjudicated_by, second.is_upheld = by.user, is_upheld
    second.save(update_fields=["adjudicated_by", "is_upheld"])
    kept = f"{second.lemma} {second.tag}" if is_upheld else f"{second.first_lemma} {second.first_tag}"
    term = second.decision.term
    record(by, Verb.ADJUDICATED, term.headword, detail=f"→ {kept.strip() or '∅'}", term_id=term.pk)
