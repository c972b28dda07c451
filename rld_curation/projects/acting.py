"""What every change of state shares: one transaction, a permission check, and the history."""

from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.core.exceptions import PermissionDenied
from django.db import transaction

from rld_curation.bulk import insert_rows
from rld_curation.language.typography import fold

from .models import Event, Member, Project, Role
from .verbs import Verb

P = ParamSpec("P")
T = TypeVar("T")

_acting: ContextVar[Member | None] = ContextVar("acting", default=None)


def action(role: Role) -> Callable[[Callable[Concatenate[Member, P], T]], Callable[Concatenate[Member, P], T]]:
    """Run a function for a member who has this role, all or nothing, as the project's only writer.

    The member and the project are read again under the lock, so the function can trust them.
    """

    def decorate(function: Callable[Concatenate[Member, P], T]) -> Callable[Concatenate[Member, P], T]:
        @wraps(function)
        def act(by: Member, /, *args: P.args, **kwargs: P.kwargs) -> T:
            if _acting.get() is by:  # One action calls another: the lock is held already.
                require(by, role)
                return function(by, *args, **kwargs)
            with transaction.atomic():
                by = _locked(by)
                require(by, role)
                token = _acting.set(by)
                try:
                    return function(by, *args, **kwargs)
                finally:
                    _acting.reset(token)

        return act

    return decorate


def require(by: Member, role: Role) -> None:
    if by.role < role:
        raise PermissionDenied


def _locked(by: Member) -> Member:
    project = Project.objects.select_for_update(no_key=True).get(pk=by.project_id)
    if by.user.is_operator:
        return Member(project=project, user=by.user, role=Role.LEAD)
    member = Member.objects.filter(pk=by.pk, is_active=True).first()
    if member is None:
        raise PermissionDenied
    member.project, member.user = project, by.user
    return member


def record(by: Member, verb: Verb, subject: object = "", **fields: Any) -> None:
    record_many(by, verb, list(fields), [(str(subject), *fields.values())])


def record_many(by: Member, verb: Verb, names: Sequence[str], rows: Iterable[Sequence[Any]], **shared: Any) -> None:
    """One event for each row, which is a subject followed by the named fields."""
    searchable = ((fold(row[0]), *row) for row in rows)
    insert_rows(Event, ["folded", "subject", *names], searchable, project=by.project, user=by.user, verb=verb, **shared)
