"""A preview is the action itself, run and then rolled back. Confirming it commits only the outcome that was shown."""

import hashlib
from collections.abc import Callable, Collection
from dataclasses import dataclass

from django.db import transaction

from rld_curation.projects.models import Member, Role
from rld_curation.projects.transaction import action

from .changes import GoldChange, compare
from .standard import gold_grades


@dataclass(frozen=True)
class Outcome[T]:
    result: T
    """What the action returned. Its repr must say all that a preview shows of it."""
    changes: list[GoldChange]
    is_committed: bool = False

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(repr((self.result, self.changes)).encode()).hexdigest()


@action(Role.ANNOTATOR)
def attempt[T](
    by: Member,
    act: Callable[[Member], T],
    *,
    commit_if: Callable[[Outcome[T]], bool],
    lemmas: Collection[str] | None = None,
) -> Outcome[T]:
    """Run an action and see what it does to gold. `lemmas` narrows the look to those that the action can reach."""
    links = by.project.links.all() if lemmas is None else by.project.links.to_lemmas(lemmas)
    with transaction.atomic():
        before = gold_grades(links)
        result = act(by)
        outcome = Outcome(result, compare(before, gold_grades(links)))
        if commit_if(outcome):
            return Outcome(outcome.result, outcome.changes, is_committed=True)
        transaction.set_rollback(True)
    by.project.refresh_from_db()
    return outcome


def preview[T](by: Member, act: Callable[[Member], T], lemmas: Collection[str] | None = None) -> Outcome[T]:
    return attempt(by, act, commit_if=lambda outcome: False, lemmas=lemmas)


def confirm[T](by: Member, act: Callable[[Member], T], fingerprint: str) -> Outcome[T]:
    """Commit an action if it still does what its preview showed. Otherwise the outcome is a new preview."""
    return attempt(by, act, commit_if=lambda outcome: outcome.fingerprint == fingerprint)
