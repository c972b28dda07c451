"""Taking back an import."""

from collections import defaultdict
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.utils import timezone

from rld_curation.bulk import update_rows
from rld_curation.entries.actions.lines import FOLLOWED, Edit, correct_lines, put_back, withdraw_imported
from rld_curation.entries.actions.structure import remove_unused
from rld_curation.entries.models import Assignment, Line, Pair, Standing
from rld_curation.entries.printed import PRINTED_FIELDS, Changes, Printed, unpack_extras
from rld_curation.projects.history import record
from rld_curation.projects.models import Member, Role
from rld_curation.projects.transaction import action
from rld_curation.projects.verbs import Verb
from rld_curation.reconciliation.actions.proposing import withdraw
from rld_curation.refusal import Refusal

from .models import Batch, Mention


@dataclass(frozen=True, kw_only=True)
class Undone:
    """What an undo takes back, as counts, and what it leaves, as ids."""

    removed: int
    reversed: int
    withdrawn: int
    corrected_since: list[int]
    in_another_file: list[int]
    approved: list[int]


@action(Role.ANNOTATOR)
def undo(by: Member, batch: Batch) -> Undone:
    if not (by.is_lead or batch.user_id == by.user_id):
        raise PermissionDenied
    if not by.project.batches.in_force().filter(pk=batch.pk).update(undone_at=timezone.now()):
        raise Refusal("This import is not in force.")
    _require_latest(by, batch)
    _require_typed_once(by, batch)
    proposals = by.project.decisions.filter(batch_id=batch.pk).order_by("pk")
    if pending := list(proposals.pending().values_list("pk", flat=True)):
        withdraw(by, pending)
    reversals, unreversed = _reverse_corrections(by, batch)
    handed_on = _hand_on(batch)
    removed, corrected = _withdraw_lines(by, batch)
    _reverse_structure(by, batch)
    _drop_empty_columns(by)
    record(by, Verb.BULK_UNDONE if batch.is_edit else Verb.IMPORT_UNDONE, batch.name)
    return Undone(
        removed=removed,
        reversed=reversals,
        withdrawn=len(pending),
        corrected_since=sorted(unreversed + corrected),
        in_another_file=handed_on,
        approved=list(proposals.approved().values_list("pk", flat=True)),
    )


def _require_latest(by: Member, batch: Batch) -> None:
    events = by.project.events.filter(verb__in=[Verb.IMPORTED, Verb.CORRECTED])
    its_lines = events.filter(batch_id=batch.pk).values("line_id")
    on_top = events.filter(verb=Verb.CORRECTED, line_id__in=its_lines).values("batch_id")
    if later := by.project.batches.in_force().filter(pk__in=on_top, applied_at__gt=batch.applied_at).first():
        raise Refusal("“%(name)s” changed some of these lines later. Undo that first.", name=later.name)


def _require_typed_once(by: Member, batch: Batch) -> None:
    corrections = by.project.events.filter(batch_id=batch.pk, verb=Verb.CORRECTED)
    moved = corrections.filter(changes__has_any_keys=["book_id", "section_id"]).values("line_id")
    lines = by.project.lines.filter(Q(batch_id=batch.pk) | Q(pk__in=moved))
    firsts = (
        Pair.objects.current()
        .filter(assignment__in=Assignment.objects.current().filter(book__project=by.project))
        .values("first")
    )
    if twice := lines.filter(Q(standing=Standing.FIRST) | Q(pk__in=firsts)).first():
        raise Refusal(
            "Section %(code)s of %(level)s has a second typing, which needs this import's lines. "
            "Undo its comparison and call it off first.",
            code=twice.section.code,
            level=twice.book.level,
        )


def _reverse_corrections(by: Member, batch: Batch) -> tuple[int, list[int]]:
    """How many corrections are reversed, and the lines whose correction cannot be."""
    events = by.project.events.filter(batch_id=batch.pk, verb=Verb.CORRECTED)
    made = {event.line_id: event.changes or {} for event in events}
    sections = {section.pk: section.current_id for section in by.project.sections.known()}
    books = set(by.project.books.values_list("pk", flat=True))

    def is_reversible(line: Printed, changes: Changes) -> bool:
        left = {name: after for name, (_before, after) in changes.items() if name in PRINTED_FIELDS}
        if "section_id" in left:
            left["section_id"] = sections.get(left["section_id"])
        before = line.before(changes)
        has_its_place = before.book_id in books and before.section_id in sections
        return has_its_place and all(getattr(line, name) == value for name, value in left.items())

    lines = by.project.lines.present().filter(pk__in=events.values("line_id")).printed_by_id()
    edits = {
        pk: Edit(seen=line, wanted=line.before(made[pk])) for pk, line in lines.items() if is_reversible(line, made[pk])
    }
    correct_lines(by, edits, batch=batch.pk)
    moved = (pk for pk, edit in edits.items() if edit.seen.place != edit.wanted.place)
    put_back(by, {pk: made[pk].get(FOLLOWED, [None])[0] for pk in moved})
    deleted = by.project.lines.filter(pk__in=events.values("line_id"), is_deleted=True).values_list("pk", flat=True)
    return len(edits), [pk for pk in (*lines, *deleted) if pk not in edits]


def _hand_on(batch: Batch) -> list[int]:
    """Give the lines that another file in force also lists to the first such import."""
    mentions = Mention.objects.filter(line__batch_id=batch.pk, batch__undone_at=None).order_by("-batch__applied_at")
    heirs = dict(mentions.values_list("line", "batch"))
    staying = sorted(mentions.filter(line__is_deleted=False).order_by().values_list("line", flat=True).distinct())
    update_rows(Line, {line: {"batch_id": heir} for line, heir in heirs.items()})
    return staying


def _withdraw_lines(by: Member, batch: Batch) -> tuple[int, list[int]]:
    """How many lines leave the books, and those that stay because someone has corrected them."""
    lines = by.project.lines.filter(batch_id=batch.pk, standing=Standing.COUNTED)
    deleted = set(lines.filter(is_deleted=True).values_list("pk", flat=True))
    corrections = defaultdict(list)
    for event in by.project.events.filter(verb=Verb.CORRECTED, line_id__in=lines.values("pk")):
        corrections[event.line_id].append(event.changes or {})
    sections = {section.pk: section.current_id for section in by.project.sections.all()}
    leaving, corrected = {}, []
    for pk, today in lines.printed_by_id().items():
        original = today
        for changes in corrections.get(pk, ()):
            original = original.before(changes)
        differences = original.changes_to(today).keys() if pk in corrections else set()
        if sections.get(original.section_id) == today.section_id:
            differences -= {"section_id"}
        if differences and pk not in deleted:
            corrected.append(pk)
        else:
            leaving[pk] = today
    withdraw_imported(by, leaving, batch.pk)
    return len(leaving.keys() - deleted), corrected


def _drop_empty_columns(by: Member) -> None:
    packed = by.project.lines.exclude(standing=Standing.UNDONE).exclude(extras="").values_list("extras", flat=True)
    filled = {name for each in packed for name in unpack_extras(each)}
    by.project.extra_columns = [name for name in by.project.extra_columns if name in filled]
    by.project.save(update_fields=["extra_columns"])


def _reverse_structure(by: Member, batch: Batch) -> None:
    events = by.project.events.filter(batch_id=batch.pk)
    for event in events.filter(verb=Verb.SECTION_TITLED):
        by.project.sections.filter(pk=event.section_id or 0, title=event.detail).update(title="")
    remove_unused(
        by,
        sections=set(events.filter(verb=Verb.SECTION_ADDED).values_list("section_id", flat=True)),
        levels=set(events.filter(verb=Verb.BOOK_SAVED).values_list("level", flat=True)),
    )
