"""Typing, correcting, deleting and restoring lines. The desk, scans and imports all come through here."""

from collections.abc import Collection, Iterable, Mapping
from uuid import UUID

from rld_curation.bulk import chunks, insert_rows, newest_ids, update_rows
from rld_curation.entries.deriving import add_entries, read, recount_lines, replace_entries
from rld_curation.entries.models import Line, Standing
from rld_curation.entries.places import Places
from rld_curation.entries.printed import Printed
from rld_curation.language.typography import fold
from rld_curation.lexicons.loaded import matcher_for
from rld_curation.projects.acting import action, record_many
from rld_curation.projects.models import Member, Role
from rld_curation.projects.verbs import Verb
from rld_curation.refusal import Refusal

EVENT_FIELDS = ["level", "section_id", "line_id"]


class ChangedMeanwhile(Refusal):
    """Someone corrected the line after this user last saw it."""


@action(Role.ANNOTATOR)
def type_line(by: Member, uid: UUID, printed: Printed, above: UUID | None = None) -> int:
    """Save a typed line, once however often it is sent, and give its id."""
    if saved := by.project.lines.filter(uid=uid).values_list("pk", flat=True)[:1]:
        return saved[0]
    neighbours = by.project.lines.filter(book=printed.book_id, section=printed.section_id)
    below = neighbours.filter(uid=above).first() if above else None
    return add_lines(by, {uid: printed}, above=below)[0]


@action(Role.ANNOTATOR)
def add_lines(
    by: Member, lines: Mapping[UUID, Printed], *, above: Line | None = None, batch: int | None = None
) -> list[int]:
    matcher, places = matcher_for(by.project), Places(by, lines.values())
    located = [places.locate(line.cleaned()) for line in lines.values()]
    notations = [read(matcher, line) for line in located]
    rows = [
        (
            uid,
            *line._replace(kind=notation.kind.value),
            _searchable(line),
            places.standing(line),
            places.insert_above(above) if above else places.append(line),
        )
        for uid, line, notation in zip(lines, located, notations, strict=True)
    ]
    fields = ["uid", *Printed._fields, "folded", "standing", "position"]
    insert_rows(Line, fields, rows, project=by.project, typed_by=by.user, batch_id=batch)
    ids = newest_ids(by.project.lines.all(), len(rows))
    add_entries(by.project, {pk: notation.words for pk, notation in zip(ids, notations, strict=True)})
    places.void_sign_offs(located)
    events = (_event(places, pk, line) for pk, line in zip(ids, located, strict=True))
    record_many(by, Verb.IMPORTED if batch else Verb.TYPED, EVENT_FIELDS, events, batch_id=batch)
    return ids


@action(Role.ANNOTATOR)
def correct_lines(by: Member, corrections: Mapping[int, tuple[Printed, Printed]], *, batch: int | None = None) -> None:
    """Change each line from what its corrector saw to what they want, unless it has become something else."""
    matcher = matcher_for(by.project)
    lines = _on_desk(by, corrections)
    places = Places(by, [printed for pair in corrections.values() for printed in pair])
    rows, words, events, touched = [], {}, [], []
    for line in lines:
        seen, wanted = (places.locate(printed.cleaned()) for printed in corrections[line.pk])
        if wanted.kind == seen.kind == matcher.parse(seen.text, seen.pos).kind:
            wanted = wanted._replace(kind="")  # It came from the old text: let the new one say.
        notation = read(matcher, wanted)
        wanted = wanted._replace(kind=notation.kind.value)
        if line.printed == wanted:
            continue
        if line.is_deleted:
            raise ChangedMeanwhile("Someone deleted “%(text)s” in the meantime.", text=line.text)
        if line.printed != seen._replace(kind=read(matcher, seen).kind.value):
            raise ChangedMeanwhile("Someone changed this line to “%(text)s” in the meantime.", text=line.text)
        position = line.position if wanted[:2] == seen[:2] else _move(places, line, wanted)
        rows.append((*wanted, _searchable(wanted), position, line.pk))
        words[line.pk] = notation.words
        events.append((*_event(places, line.pk, wanted), line.printed.changes_to(wanted)))
        touched += [seen, wanted]
    update_rows(Line, [*Printed._fields, "folded", "position"], rows)
    replace_entries(by.project, words)
    places.void_sign_offs(touched)
    record_many(by, Verb.CORRECTED, [*EVENT_FIELDS, "changes"], events, batch_id=batch)


@action(Role.ANNOTATOR)
def delete_lines(by: Member, ids: Collection[int]) -> None:
    _set_deleted(by, ids, True)


@action(Role.ANNOTATOR)
def restore_lines(by: Member, ids: Collection[int]) -> None:
    _set_deleted(by, ids, False)


@action(Role.ANNOTATOR)
def discard_imported(by: Member, ids: Collection[int]) -> None:
    """Remove for good the lines of an import that is undone. Its file is kept, and the history names them."""
    delete_lines(by, ids)
    for each in chunks(ids):
        by.project.lines.filter(pk__in=each, batch_id__isnull=False).only("pk").delete()


def _set_deleted(by: Member, ids: Collection[int], deleted: bool) -> None:
    lines = {line.pk: line.printed for line in _on_desk(by, ids) if line.is_deleted != deleted}
    places = Places(by, lines.values())
    update_rows(Line, ["is_deleted"], ((deleted, pk) for pk in lines))
    recount_lines(lines)
    places.void_sign_offs(lines.values())
    events = (_event(places, pk, line) for pk, line in lines.items())
    record_many(by, Verb.DELETED if deleted else Verb.RESTORED, EVENT_FIELDS, events)


def _on_desk(by: Member, ids: Iterable[int]) -> list[Line]:
    wanted = set(ids)
    lines = [line for each in chunks(wanted) for line in by.project.lines.on_desk_of(by.user).filter(pk__in=each)]
    if len(lines) < len(wanted):
        raise Refusal("This line no longer exists.")
    return lines


def _move(places: Places, line: Line, wanted: Printed) -> int:
    if not line.standing == places.standing(wanted) == Standing.COUNTED:
        raise Refusal("A line cannot move into or out of a section while that is typed twice.")
    return places.append(wanted)


def _searchable(line: Printed) -> str:
    return fold(f"{line.text} {line.context}" if line.context else line.text)


def _event(places: Places, pk: int, line: Printed) -> tuple[str, str, int, int]:
    return line.text, places.levels[line.book_id], line.section_id, pk
