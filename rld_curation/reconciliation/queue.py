"""Handing out conflicts, so that two people never work on the same one."""

from collections import Counter
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Case, Count, F, Q, When
from django.utils import timezone

from rld_curation.entries.models import Entry, Term
from rld_curation.entries.models.terms import TermQuerySet
from rld_curation.projects.acting import action
from rld_curation.projects.models import Member, Role

HOLD = timedelta(minutes=10)
IN_BULK = Q(sure=True, is_contested=False, deferred_at=None)


def narrowed(terms: TermQuerySet, *, cause: str = "", book: int = 0, section: int = 0) -> TermQuerySet:
    if cause:
        terms = terms.filter(cause=cause)
    if place := {name: value for name, value in (("line__book", book), ("line__section", section)) if value}:
        terms = terms.filter(pk__in=Entry.objects.counted().filter(**place).values("term"))
    return terms


def sure(terms: TermQuerySet) -> TermQuerySet:
    return terms.filter(IN_BULK).exclude(cause="")


@action(Role.ANNOTATOR)
def hand_out(by: Member, terms: TermQuerySet, count: int = 1) -> list[Term]:
    """Hold the next of these terms for this member, who lets go of those they held.

    Their own rejected proposals come first, then what needs thought; sure answers, which go faster in bulk, then
    deferred conflicts and other people's rejections come last.
    """
    now = timezone.now()
    rank = Case(
        When(deferred_at__isnull=False, then=3),
        When(returned_to=by.user, then=0),
        When(returned_to__isnull=False, then=4),
        When(IN_BULK, then=2),
        default=1,
    )
    free = terms.filter(Q(held_by=None) | Q(held_by=by.user) | Q(held_until__lt=now))
    handed = list(free.order_by(rank, F("deferred_at").asc(nulls_first=True), "cause", "folded", "pk")[:count])
    by.project.terms.filter(held_by=by.user).update(held_by=None)
    Term.objects.filter(pk__in=[term.pk for term in handed]).update(held_by=by.user, held_until=now + HOLD)
    return handed


class Facets(NamedTuple):
    """Counts that act as filters. Each ignores its own filter, to show what choosing another value would give."""

    causes: list[dict[str, Any]]
    books: dict[int, int]
    sections: dict[int, int]


def causes(terms: TermQuerySet) -> list[dict[str, Any]]:
    counted = (
        terms.exclude(cause="").values("cause").annotate(count=Count("pk"), sure_count=Count("pk", filter=IN_BULK))
    )
    return [dict(each) for each in counted.order_by("-count", "cause")]


def facets(terms: TermQuerySet, *, cause: str = "", book: int = 0, section: int = 0) -> Facets:
    entries = Entry.objects.counted().filter(term__in=narrowed(terms, cause=cause))
    places = list(entries.order_by().values_list("term", "line__book", "line__section"))
    books = {(term, its_book) for term, its_book, its_section in places if section in (0, its_section)}
    sections = {(term, its_section) for term, its_book, its_section in places if book in (0, its_book)}
    return Facets(
        causes(narrowed(terms, book=book, section=section)),
        Counter(place for _term, place in books),
        Counter(place for _term, place in sections),
    )
