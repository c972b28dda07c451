"""Recording who did what."""

from collections.abc import Iterable
from typing import Any

from rld_curation.bulk import Values, insert_rows
from rld_curation.language.typography import fold

from .models import Event, Member
from .verbs import Verb


def record(by: Member, verb: Verb, subject: object = "", **fields: Any) -> None:
    record_many(by, verb, [{"subject": str(subject), **fields}])


def record_many(by: Member, verb: Verb, events: Iterable[Values], **shared: Any) -> None:
    """Each event is a `subject` and any other fields of an Event."""
    searchable = ({**event, "folded": fold(event["subject"])} for event in events)
    insert_rows(Event, searchable, project=by.project, user=by.user, verb=verb, **shared)
