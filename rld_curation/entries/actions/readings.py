"""Changing how the project reads its lines. One line's reading is overruled by correcting its `read_as`."""

from rld_curation.entries.readings import Rereading, rereadings
from rld_curation.entries.terms import store_readings
from rld_curation.language.conventions import Conventions
from rld_curation.projects.history import record, record_many
from rld_curation.projects.models import Member, Role
from rld_curation.projects.transaction import action
from rld_curation.projects.verbs import Verb
from rld_curation.refusal import Refusal

MAX_CONVENTIONS = 100


@action(Role.LEAD)
def read_again(by: Member) -> list[Rereading]:
    """Accept the parser's present reading of every line."""
    by.project.held_readings.all().delete()
    return _accept(by, rereadings(by.project))


@action(Role.LEAD)
def set_convention(by: Member, sign: str, meaning: str) -> list[Rereading]:
    """Give a sign a meaning, or none, and read again the lines that print it."""
    project = by.project
    if project.conventions.get(sign, "") == meaning:
        raise Refusal("Nothing changed: “%(sign)s” is already read that way.", sign=sign)
    project.conventions = {each: value for each, value in (project.conventions | {sign: meaning}).items() if value}
    if len(project.conventions) > MAX_CONVENTIONS:
        raise Refusal("A project describes at most %(limit)d signs.", limit=MAX_CONVENTIONS)
    project.save(update_fields=["conventions"])
    record(by, Verb.CONVENTION_SET if meaning else Verb.CONVENTION_REMOVED, sign, detail=meaning)
    its_own = Conventions({sign: meaning})
    for held in project.held_readings.all():
        if its_own.concern(held.text):
            held.delete()
    return _accept(by, rereadings(project, its_own.concern))


def _accept(by: Member, found: list[Rereading]) -> list[Rereading]:
    store_readings(by.project, {each.line_id: each.parsed for each in found})
    shown = by.project.lines.present().select_related("book").in_bulk([each.line_id for each in found])
    events = (
        {
            "subject": line.text,
            "level": line.book.level,
            "section_id": line.section_id,
            "line_id": line.pk,
            "changes": {"words": [each.stored.summary, each.parsed.summary]},
        }
        for each in found
        if (line := shown.get(each.line_id))
    )
    record_many(by, Verb.REREAD, events)
    return found
