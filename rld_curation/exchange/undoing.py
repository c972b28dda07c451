"""Taking back an import."""

from collections import defaultdict
from typing import Any

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from rld_curation.entries.actions.lines import correct_lines, discard_imported
from rld_curation.entries.actions.structure import discard_empty
from rld_curation.entries.printed import Printed
from rld_curation.projects.acting import action, record
from rld_curation.projects.models import Member, Role
from rld_curation.projects.verbs import Verb
from rld_curation.reconciliation.actions.proposing import withdraw
from rld_curation.refusal import Refusal

from .models import Batch


@action(Role.ANNOTATOR)
def undo(by: Member, batch: Batch) -> int:
    """Take back what an import did. Lines that someone has corrected since stay, and their number is returned."""
    if not (by.is_lead or batch.user_id == by.user_id):
        raise PermissionDenied
    in_force = by.project.batches.filter(pk=batch.pk, applied_at__isnull=False, undone_at=None)
    if not in_force.update(undone_at=timezone.now()):
        raise Refusal("This import is not in force.")
    its_lines = by.project.events.filter(batch_id=batch.pk).values("line_id")
    on_top = by.project.events.filter(line_id__in=its_lines, batch_id__gt=batch.pk).values("batch_id")
    if later := by.project.batches.filter(pk__in=on_top, undone_at=None).first():
        raise Refusal("“%(name)s” changed some of these lines later. Undo that import first.", name=later.name)
    if pending := list(by.project.decisions.pending().filter(batch_id=batch.pk).values_list("pk", flat=True)):
        withdraw(by, pending)
    kept = _reverse_corrections(by, batch) + _discard_lines(by, batch)
    added = by.project.events.filter(batch_id=batch.pk, verb=Verb.SECTION_ADDED)
    discard_empty(by, set(added.values_list("section_id", flat=True)))
    record(by, Verb.IMPORT_UNDONE, batch.name)
    return kept


def _reverse_corrections(by: Member, batch: Batch) -> int:
    events = by.project.events.filter(batch_id=batch.pk, verb=Verb.CORRECTED)
    made: dict[Any, Any] = dict(events.values_list("line_id", "changes"))
    reversals = {
        line.pk: (line.printed, line.printed.before(made[line.pk]))
        for line in by.project.lines.visible_to(by.user).filter(pk__in=events.values("line_id"))
        if all(getattr(line, name) == after for name, (_before, after) in made[line.pk].items())
    }
    correct_lines(by, reversals, batch=batch.pk)
    return len(made) - len(reversals)


def _discard_lines(by: Member, batch: Batch) -> int:
    lines = by.project.lines.known_to(by.user).filter(batch_id=batch.pk)
    corrections = defaultdict(list)
    for event in by.project.events.filter(verb=Verb.CORRECTED, line_id__in=lines.values("pk")):
        corrections[event.line_id].append(event.changes or {})
    untouched, kept = [], 0
    for pk, *values in lines.values_list("pk", *Printed._fields):
        original = today = Printed(*values)
        for changes in corrections.get(pk, ()):
            original = original.before(changes)
        if original == today:
            untouched.append(pk)
        else:
            kept += 1
    discard_imported(by, untouched)
    return kept
