"""Storing the matcher's answers for each term."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from rld_curation.bulk import insert_rows
from rld_curation.entries.models import LinkState, Suggestion, Term
from rld_curation.entries.models.terms import DOUBTFUL
from rld_curation.jobs import running
from rld_curation.jobs.models import UNFINISHED, Job
from rld_curation.language.candidates import Cause
from rld_curation.language.matcher import Matcher
from rld_curation.lexicons.loaded import matcher_for
from rld_curation.projects.models import Member, Project, Role
from rld_curation.projects.transaction import action

from .hinting import hints_of

EXAMINED_AT_ONCE = 500
WHILE_ONE_WAITS = 20
"""How many terms a page may examine itself. More are left to a worker."""


def unexamined(project: Project) -> QuerySet[Term]:
    """Less the expressions that need no decision, which are examined only if someone opens one."""
    return project.terms.filter(suggestion=None).exclude(links__state=LinkState.EXPRESSION)


def suggest(matcher: Matcher, term: Term, hint: str = "") -> dict[str, Any]:
    """The fields of a term's Suggestion."""
    candidates = matcher.candidates(term.headword, term.tag, hint)
    best, cause = candidates[0], candidates[0].cause.value
    if best.cause == Cause.EXACT and not best.sure:
        best, cause = candidates[1], DOUBTFUL
    ranked = [each._asdict() for each in candidates]
    return {
        "term_id": term.pk,
        "cause": cause,
        "lemma": best.lemma,
        "tag": best.tag,
        "sure": best.sure,
        "ranked": ranked,
    }


def examine(by: Member, terms: Sequence[Term]) -> None:
    """Rank these terms' candidates, outside the lock. Without a lexicon there are none to rank."""
    matcher = matcher_for(by.project)
    if terms and len(matcher.lexicon):
        hints = hints_of(by.project, [term for term in terms if not matcher.lexicon.get(term.key, term.tag)])
        _store(by, [suggest(matcher, term, hints.get(term.pk, "")) for term in terms], by.project.lexicon_stamp)


@action(Role.ANNOTATOR, when_archived=True)
def _store(by: Member, suggestions: list[dict[str, Any]], stamp: UUID) -> None:
    if by.project.lexicon_stamp == stamp:
        done = Suggestion.objects.filter(term__in=[each["term_id"] for each in suggestions])
        taken = set(done.values_list("term", flat=True))
        insert_rows(Suggestion, (each for each in suggestions if each["term_id"] not in taken))


def examine_all(by: Member, progress: running.Progress = running.unwatched) -> None:
    total, done = unexamined(by.project).count(), 0
    is_exact = Exists(by.project.links.filter(term=OuterRef("pk"), is_exact=True))
    while len(matcher_for(by.project).lexicon):
        terms = list(unexamined(by.project).order_by(is_exact, "pk")[:EXAMINED_AT_ONCE])
        if not terms:
            return
        examine(by, terms)
        done += len(terms)
        progress(done / max(total, done))
        by.project.refresh_from_db()


def catch_up(by: Member) -> Job | None:
    """See to the terms that have no suggestion yet, and give the job that is at it if one is needed."""
    waiting = list(unexamined(by.project)[: WHILE_ONE_WAITS + 1])
    if len(waiting) <= WHILE_ONE_WAITS or not len(matcher_for(by.project).lexicon):
        examine(by, waiting)
        return None
    jobs = by.project.jobs.filter(kind="suggest", state__in=UNFINISHED)
    return jobs.first() or running.start(by, "suggest")
