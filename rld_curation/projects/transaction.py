"""What every change of state shares: one transaction, the project's lock, and a permission check."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from threading import BoundedSemaphore
from typing import Concatenate

from django.core.exceptions import PermissionDenied
from django.db import transaction

from rld_curation.refusal import Refusal

from .models import Member, Project, Role

type Action[**P, T] = Callable[Concatenate[Member, P], T]

MAX_WRITERS = 32
"""How many of a process's threads may wait for a lock. The web server has more, so that reading never waits."""
MAX_WRITERS_A_PROJECT = 24

_writers = BoundedSemaphore(MAX_WRITERS)
_writers_of: dict[int, BoundedSemaphore] = defaultdict(lambda: BoundedSemaphore(MAX_WRITERS_A_PROJECT))
_acting: ContextVar[Member | None] = ContextVar("acting", default=None)


class Busy(Exception):
    """Too many writes are waiting already."""


def action[**P, T](role: Role, *, when_archived: bool = False) -> Callable[[Action[P, T]], Action[P, T]]:
    """Run a function for a member who has this role, all or nothing, as the project's only writer.

    The member and the project are read again under the lock, so the function can trust them.
    """

    def decorate(function: Action[P, T]) -> Action[P, T]:
        @wraps(function)
        def act(by: Member, /, *args: P.args, **kwargs: P.kwargs) -> T:
            with _turn(by) as by:
                require(by, role)
                if by.project.is_archived and not when_archived:
                    raise Refusal("This project is archived, so nothing in it can change.")
                return function(by, *args, **kwargs)

        return act

    return decorate


def require(by: Member, role: Role) -> None:
    if by.role < role:
        raise PermissionDenied


@contextmanager
def _turn(by: Member) -> Iterator[Member]:
    if _acting.get() is by:  # One action calls another: the lock is held already.
        yield by
        return
    with _seat(_writers_of[by.project_id]), _seat(_writers), transaction.atomic():
        token = _acting.set(by := _locked(by))
        try:
            yield by
        finally:
            _acting.reset(token)


@contextmanager
def _seat(seats: BoundedSemaphore) -> Iterator[None]:
    if not seats.acquire(blocking=False):
        raise Busy
    try:
        yield
    finally:
        seats.release()


def _locked(by: Member) -> Member:
    project = Project.objects.select_for_update(no_key=True).filter(pk=by.project_id).first()
    if project is None:
        raise PermissionDenied
    if by.pk is None:
        return Member.outsider(project, by.user)
    member = Member.objects.filter(pk=by.pk, is_active=True).first()
    if member is None:
        raise PermissionDenied
    member.project, member.user = project, by.user
    return member
