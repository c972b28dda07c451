"""Keeping terms in step with the lexicon and the decisions."""

from collections.abc import Iterable

from django.db import transaction

from rld_curation.bulk import chunks, update_rows
from rld_curation.entries.deriving import LINK_FIELDS, undecided_link
from rld_curation.entries.models import Term, TermState
from rld_curation.entries.models.terms import DOUBTFUL
from rld_curation.jobs.running import Progress
from rld_curation.language.candidates import Cause
from rld_curation.language.matcher import Matcher
from rld_curation.lexicons.loaded import lexicon_for, matcher_for, resolve
from rld_curation.projects.models import Member, Project

from .models import Decision

SUGGESTION_FIELDS = ["cause", "suggested_lemma", "suggested_tag", "sure"]
EXAMINED_AT_ONCE = 2000


def relink(project: Project, terms: Iterable[int]) -> None:
    """Set each term's link: its approved decision if that still resolves, else its exact match, else none."""
    lexicon, corrections = lexicon_for(project), project.corrections.changes()
    for ids in chunks(terms):
        decisions = {each.term_id: each for each in Decision.objects.in_force().filter(term__in=ids)}
        rows = []
        for pk, key, tag in Term.objects.filter(pk__in=ids).values_list("pk", "key", "tag"):
            exact, decision = lexicon.get(key, tag), decisions.get(pk)
            target = resolve(lexicon, corrections, decision.lemma, decision.tag) if decision else None
            if decision and target:
                link = bool(exact), TermState.LINKED.value, target.lemma, target.tag
                rows.append((*link, decision.for_training, decision.cause, pk))
            elif decision and not decision.lemma and not (exact and decision.cause != DOUBTFUL):
                rows.append((bool(exact), TermState.ABSENT.value, "", "", True, decision.cause, pk))
            else:  # Also "absent", once a new lexicon has the word.
                link = (True, TermState.OPEN.value, "", "") if decision and exact else undecided_link(exact)
                rows.append((*link, True, "", pk))
        update_rows(Term, [*LINK_FIELDS, "for_training", "cause"], rows)


def examine(project: Project, terms: Iterable[Term]) -> None:
    """Store the matcher's best answer for the terms that it has not seen. The work is done outside the lock."""
    matcher = matcher_for(project)
    answers = {term: _suggestion(matcher, term) for term in terms if not term.cause}
    if not answers:
        return
    with transaction.atomic():
        if not Project.objects.select_for_update(no_key=True).filter(
            pk=project.pk, lexicon_stamp=project.lexicon_stamp
        ):
            return
        waiting = set(
            Term.objects.unexamined().filter(pk__in=[term.pk for term in answers]).values_list("pk", flat=True)
        )
        update_rows(
            Term, SUGGESTION_FIELDS, ((*answer, term.pk) for term, answer in answers.items() if term.pk in waiting)
        )
    for term, answer in answers.items():
        term.cause, term.suggested_lemma, term.suggested_tag, term.sure = answer


def examine_some(project: Project) -> int:
    """Examine a batch of terms, conflicts first, and say how many that was."""
    terms = list(project.terms.unexamined().order_by("is_exact", "pk")[:EXAMINED_AT_ONCE])
    examine(project, terms)
    return len(terms)


def examine_all(by: Member, progress: Progress) -> None:
    total, done = by.project.terms.unexamined().count(), 0
    while count := examine_some(by.project):
        done += count
        progress(done / max(total, done))
        by.project.refresh_from_db()


def _suggestion(matcher: Matcher, term: Term) -> tuple[str, str, str, bool]:
    if term.state != TermState.EXACT:
        best = matcher.candidates(term.headword, term.tag)[0]
        return best.cause.value, best.lemma, best.tag, best.sure
    if likelier := matcher.doubt(term.headword, term.tag):
        return DOUBTFUL, likelier.lemma, likelier.tag, False
    return Cause.EXACT.value, "", "", False
