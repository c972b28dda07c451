"""Saving a form's fields without undoing what someone else saved meanwhile."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Model

from rld_curation.refusal import Stale

Values = Mapping[str, Any]


def edits_to(record: Model, *, seen: Values, wanted: Values) -> dict[str, Any]:
    """The fields that this person edited, unless someone else has changed the same ones since they saw them."""
    edited = {name: value for name, value in wanted.items() if value != seen[name]}
    if any(getattr(record, name) not in (seen[name], value) for name, value in edited.items()):
        raise Stale("Someone changed these settings since you opened them. Save again to replace their version.")
    return edited


def save_edits(record: Model, edits: Values) -> dict[str, list[Any]]:
    """Returns what changed, as the history keeps it."""
    changes = {name: [getattr(record, name), new] for name, new in edits.items() if getattr(record, name) != new}
    for name, value in edits.items():
        setattr(record, name, value)
    record.save(update_fields=list(edits))
    return changes
