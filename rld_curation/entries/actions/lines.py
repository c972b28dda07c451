"""Typing, correcting, deleting and restoring lines. The desk, scans and imports all come through here."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any
from uuid import UUID

from rld_curation.bulk import chunks, insert_rows, refresh_statistics, update_all, update_rows
from rld_curation.entries.models import Entry, Line, Link, Section, Standing, Term
from rld_curation.entries.models.lines import SET_ASIDE
from rld_curation.entries.outline import Heading
from rld_curation.entries.places import Places, lines_in, order_in, save_order
from rld_curation.entries.printed import Place, Printed, unpack_extras
from rld_curation.entries.readings import Reader, Wording
from rld_curation.entries.terms import add_entries, reading_fields, recount_lines, store_readings
from rld_curation.language.typography import fold
from rld_curation.projects.history import record_many
from rld_curation.projects.models import Member, Role
from rld_curation.projects.transaction import action
from rld_curation.projects.verbs import Verb
from rld_curation.refusal import Refusal, Stale

from .structure import add_sections

MANY_LINES = 200
FOLLOWED = "followed"
"""Among the changes of a line that moved: the line that was above it, so that an undo can put it back."""


@dataclass(frozen=True, kw_only=True)
class Edit:
    seen: Printed
    wanted: Printed

    @classmethod
    def of(cls, line: Line, **changes: Any) -> Edit:
        return cls(seen=line.printed, wanted=replace(line.printed, **changes))


@action(Role.ANNOTATOR)
def type_line(by: Member, uid: UUID, printed: Printed, above: UUID | None = None) -> int:
    """Save a typed line, once however often it is sent, and give its id."""
    if saved := by.project.lines.filter(uid=uid).values_list("pk", flat=True)[:1]:
        return saved[0]
    below = None
    if above:
        place = Places(by, [printed]).locate(printed).place
        below = lines_in(place).filter(uid=above).first()
    return add_lines(by, {uid: printed}, above=below)[0]


@action(Role.ANNOTATOR)
def add_lines(
    by: Member,
    lines: Mapping[UUID, Printed],
    *,
    above: Line | None = None,
    batch: int | None = None,
    reader: Reader | None = None,
) -> list[int]:
    reader, places = reader or Reader(by.project), Places(by, lines.values())
    located = [places.locate(line.cleaned()) for line in lines.values()]
    notations = [reader.read(Wording.of(line)) for line in located]
    rows = (
        {
            **_stored(line),
            "uid": uid,
            **reading_fields(notation),
            "standing": places.standing(line),
            "position": places.insert_above(above) if above else places.append(line),
        }
        for uid, line, notation in zip(lines, located, notations, strict=True)
    )
    ids = insert_rows(Line, rows, project=by.project, typed_by=by.user, batch_id=batch)
    add_entries(by.project, {pk: notation.words for pk, notation in zip(ids, notations, strict=True)})
    if len(ids) >= MANY_LINES:
        refresh_statistics(Line, Entry, Term, Link)
    _record(by, Verb.IMPORTED if batch else Verb.TYPED, places, dict(zip(ids, located, strict=True)), batch)
    return ids


@action(Role.ANNOTATOR)
def correct_lines(by: Member, edits: Mapping[int, Edit], *, batch: int | None = None) -> None:
    """Change each line from what its corrector saw to what they want, unless it has become something else."""
    places = Places(by, [printed for edit in edits.values() for printed in (edit.seen, edit.wanted)])
    reader, changed = Reader(by.project), {}
    for line in _on_desk(by, edits):
        edit = _with_its_reading(edits[line.pk], line, reader)
        if (wanted := places.locate(edit.wanted.cleaned())) != line.printed:
            _require_as_seen(line, places.locate(edit.seen.cleaned()))
            changed[line] = wanted
    followed = _lines_above({line.printed.place for line, new in changed.items() if new.place != line.printed.place})
    rows, events = {}, []
    for line, wanted in changed.items():
        changes, position = line.printed.changes_to(wanted), line.position
        if wanted.place != line.printed.place:
            changes[FOLLOWED], position = [followed[line.pk], None], _move(places, line, wanted)
        rows[line.pk] = {**_stored(wanted), "position": position}
        events.append({**_event(places, line.pk, wanted), "changes": changes})
    update_rows(Line, rows)
    reworded = {
        line.pk: Wording.of(new) for line, new in changed.items() if Wording.of(new) != Wording.of(line.printed)
    }
    store_readings(by.project, {pk: reader.read(wording) for pk, wording in reworded.items()})
    recount_lines(line.pk for line, new in changed.items() if new.book_id != line.book_id)
    places.void_sign_offs([*changed.values(), *(line.printed for line in changed)])
    record_many(by, Verb.CORRECTED, events, batch_id=batch)


def _with_its_reading(edit: Edit, line: Line, reader: Reader) -> Edit:
    """An edit that says nothing of a person's reading keeps it, in step with the corrected text."""
    if edit.seen.read_as != edit.wanted.read_as:
        return edit
    read_as, wanted = line.read_as, edit.wanted.cleaned()
    if read_as and wanted.text != line.text:
        read_as = reader.carried_over(Wording.of(line.printed), Wording.of(wanted))
    return Edit(seen=replace(edit.seen, read_as=line.read_as), wanted=replace(wanted, read_as=read_as))


@action(Role.ANNOTATOR)
def put_back(by: Member, followed: Mapping[int, int | None]) -> None:
    """Place each line under the one that it once followed, or first for 0. Failing that, by its age."""
    returning = defaultdict(list)
    for line in _on_desk(by, followed):
        returning[line.printed.place].append(line.pk)
    for place, lines in returning.items():
        save_order(_reinserted(order_in(place), {pk: followed[pk] for pk in sorted(lines)}))


def _reinserted(order: list[int], followed: Mapping[int, int | None]) -> list[int]:
    staying, known = [pk for pk in order if pk not in followed], {0, *order}
    below = defaultdict(list)
    for pk, above in followed.items():
        below[above if above in known else max(each for each in known if each < pk)].append(pk)
    placed, waiting = [], [*reversed(staying), 0]
    while waiting:
        placed.append(pk := waiting.pop())
        waiting += reversed(below.pop(pk, []))
    return [*placed[1:], *(pk for lines in below.values() for pk in lines)]


@action(Role.ANNOTATOR)
def delete_as_seen(by: Member, pk: int, seen: Printed) -> None:
    """Delete a line, unless it has become something that this person has not read."""
    for line in _on_desk(by, [pk]):
        if not line.is_removed:
            _require_as_seen(line, Places(by, [seen]).locate(seen.cleaned()))
    delete_lines(by, [pk])


@action(Role.ANNOTATOR)
def delete_lines(by: Member, ids: Collection[int]) -> None:
    lines = {line.pk: line.printed for line in _on_desk(by, ids) if not line.is_removed}
    update_all(Line, lines, is_deleted=True)
    recount_lines(lines)
    _record(by, Verb.DELETED, Places(by, lines.values()), lines)


@action(Role.ANNOTATOR)
def restore_lines(by: Member, ids: Collection[int]) -> None:
    """Bring back lines that were deleted, dropped with a second typing, or undone with their import."""
    removed = [line for line in _on_desk(by, ids) if line.is_removed]
    _bring_back_sections(by, [line for line in removed if line.standing not in SET_ASIDE])
    places = Places(by, [line.printed for line in removed])
    lines = {line.pk: places.locate(line.printed) for line in removed}
    standings = {
        line.pk: places.standing(line.printed) if line.standing in SET_ASIDE else line.standing for line in removed
    }
    update_rows(Line, {pk: {"is_deleted": False, "standing": standing} for pk, standing in standings.items()})
    recount_lines(lines)
    _record(by, Verb.RESTORED, places, lines)


def _bring_back_sections(by: Member, deleted: Sequence[Line]) -> None:
    """Undoing a scanned heading removes the section that it added, even from under deleted lines."""
    gone = Section.objects.filter(is_removed=True).in_bulk({line.section_id for line in deleted})
    for line in deleted:
        if section := gone.get(line.section_id):
            heading = Heading(section.chapter, section.code, section.title)
            line.section_id = add_sections(by, [heading])[heading.key].current_id
            line.save(update_fields=["section"])


@action(Role.ANNOTATOR)
def withdraw_imported(by: Member, lines: Mapping[int, Printed], batch: int) -> None:
    """Take out of the books the lines of an import that is undone."""
    update_all(Line, lines, standing=Standing.UNDONE)
    recount_lines(lines)
    _record(by, Verb.DELETED, Places(by, lines.values()), lines, batch)


def _on_desk(by: Member, ids: Iterable[int]) -> list[Line]:
    """These lines, in the order given."""
    mine = by.project.lines.on_desk_of(by.user)
    lines = {line.pk: line for each in chunks(ids) for line in mine.filter(pk__in=each)}
    if not all(pk in lines for pk in ids):
        raise Refusal("This line no longer exists.")
    return [lines[pk] for pk in ids]


def _require_as_seen(line: Line, seen: Printed) -> None:
    if line.is_removed:
        raise Stale("Someone deleted “%(text)s” in the meantime.", text=line.text)
    if line.read_as != seen.read_as and line.text == seen.text:
        raise Stale("Someone changed the reading of “%(text)s” in the meantime.", text=line.text)
    if line.printed != seen:
        raise Stale("Someone changed this line to “%(text)s” in the meantime.", text=line.text)


def _lines_above(places: Iterable[Place]) -> dict[int, int]:
    return {pk: above for place in places for above, pk in pairwise([0, *order_in(place)])}


def _move(places: Places, line: Line, wanted: Printed) -> int:
    if not line.standing == places.standing(wanted) == Standing.COUNTED:
        raise Refusal("A line cannot move into or out of a section while that is typed twice.")
    return places.append(wanted)


def _stored(line: Printed) -> dict[str, Any]:
    searched = filter(None, (line.text, line.context, *unpack_extras(line.extras).values()))
    return {**vars(line), "folded": fold(" ".join(searched))}


def _record(by: Member, verb: Verb, places: Places, lines: Mapping[int, Printed], batch: int | None = None) -> None:
    places.void_sign_offs(lines.values())
    record_many(by, verb, (_event(places, pk, line) for pk, line in lines.items()), batch_id=batch)


def _event(places: Places, pk: int, line: Printed) -> dict[str, Any]:
    return {"subject": line.text, "level": places.levels[line.book_id], "section_id": line.section_id, "line_id": pk}
