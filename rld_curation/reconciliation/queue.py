"""Handing out conflicts, so that two people never work on the same one."""

from collections import Counter
from collections.abc import Collection
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Case, Count, Exists, F, OuterRef, Q, When
from django.utils import timezone

from rld_curation.bulk import chunks
from rld_curation.entries.models import Entry, Link, LinkState
from rld_curation.entries.models.terms import DOUBTFUL, LinkQuerySet
from rld_curation.lexicons.models import LexiconKind
from rld_curation.projects.models import Member, Project, Role
from rld_curation.projects.transaction import action

from .models import Decision, Ticket

HOLD = timedelta(minutes=10)
CAUSE = "term__suggestion__cause"
IN_BULK = Q(term__suggestion__sure=True, ticket__deferred_at=None) & (Q(ticket=None) | Q(ticket__is_contested=False))


def is_proposed() -> Exists:
    return Exists(Decision.objects.pending().filter(link=OuterRef("pk")))


def conflicts(project: Project) -> LinkQuerySet:
    """Undecided terms, doubtful matches and rejected proposals that wait for a proposal. None without a lexicon."""
    if not project.lexicons.used(LexiconKind.GRADED):
        return project.links.none()
    is_doubtful = Q(state=LinkState.EXACT, term__suggestion__cause=DOUBTFUL)
    waiting = Q(state=LinkState.OPEN) | is_doubtful | Q(ticket__returned_to__isnull=False)
    return project.links.printed().filter(waiting, ~is_proposed())


def narrowed(links: LinkQuerySet, *, cause: str = "", book: int = 0, section: int = 0) -> LinkQuerySet:
    if cause:
        links = links.filter(term__suggestion__cause=cause)
    if place := {name: value for name, value in (("line__book", book), ("line__section", section)) if value}:
        links = links.filter(pk__in=Entry.objects.counted().filter(**place).values("link"))
    return links


def sure(links: LinkQuerySet) -> LinkQuerySet:
    return links.filter(IN_BULK)


def unsure(links: LinkQuerySet) -> LinkQuerySet:
    return links.filter(Q(term__suggestion__sure=False) | Q(ticket__is_contested=True))


def waits_for_its_author(by: Member) -> Q:
    """A rejected proposal is its author's to rework, for as long as they are in the project."""
    others = by.project.members.working().exclude(user=by.user).values("user")
    return Q(pk__in=Ticket.objects.filter(returned_to__in=others).values("link"))


@action(Role.ANNOTATOR)
def hand_out(by: Member, links: LinkQuerySet, count: int = 1) -> list[Link]:
    """Hold the next of these conflicts for this member, who lets go of those they held.

    Their own rejected proposals come first, then what needs thought, then sure answers, which go faster in bulk, and
    last what was deferred.
    """
    now = timezone.now()
    is_deferred = Q(ticket__deferred_at__isnull=False)
    rank = Case(
        When(is_deferred & Q(ticket__deferred_by=by.user), then=3),
        When(ticket__returned_to=by.user, then=0),
        When(is_deferred, then=3),
        When(IN_BULK, then=2),
        default=1,
    )
    is_free = Q(ticket__held_by=None) | Q(ticket__held_by=by.user) | Q(ticket__held_until__lt=now)
    free = links.filter(is_free | Q(ticket__returned_to=by.user), ~waits_for_its_author(by))
    ranked = free.filter(term__suggestion__isnull=False).order_by(
        rank, F("ticket__deferred_at").asc(nulls_first=True), CAUSE, "term__folded", "pk"
    )
    handed = list(ranked.select_related("term__suggestion")[:count])
    Ticket.objects.filter(held_by=by.user, link__project=by.project).update(held_by=None)
    stamp_tickets([link.pk for link in handed], held_by=by.user, held_until=now + HOLD)
    return handed


def stamp_tickets(links: Collection[int], **fields: Any) -> None:
    for ids in chunks(links):
        tickets = [Ticket(link_id=pk, **fields) for pk in ids]
        Ticket.objects.bulk_create(tickets, update_conflicts=True, unique_fields=["link"], update_fields=list(fields))


class Facets(NamedTuple):
    """Counts that act as filters. Each ignores its own filter, to show what choosing another value would give."""

    causes: list[dict[str, Any]]
    books: dict[int, int]
    sections: dict[int, int]


def causes(links: LinkQuerySet) -> list[dict[str, Any]]:
    examined = links.filter(term__suggestion__isnull=False).values(cause=F(CAUSE))
    counted = examined.annotate(count=Count("pk"), sure_count=Count("pk", filter=IN_BULK))
    return [dict(each) for each in counted.order_by("-count", "cause")]


def facets(links: LinkQuerySet, *, cause: str = "", book: int = 0, section: int = 0) -> Facets:
    # Not as a subquery, which PostgreSQL runs again for every entry when it thinks that the project is small.
    ids = narrowed(links, cause=cause).order_by().values_list("pk", flat=True)
    entries = Entry.objects.counted().order_by().values_list("link", "line__book", "line__section")
    places = [place for chunk in chunks(ids) for place in entries.filter(link__in=chunk)]
    books = {(link, its_book) for link, its_book, its_section in places if section in (0, its_section)}
    sections = {(link, its_section) for link, its_book, its_section in places if book in (0, its_book)}
    return Facets(
        causes=causes(narrowed(links, book=book, section=section)),
        books=Counter(place for _link, place in books),
        sections=Counter(place for _link, place in sections),
    )
