"""Previewing and applying an import."""

from pathlib import Path
from typing import Any
from uuid import uuid4

from django.core.files.base import File
from django.utils import timezone
from django.utils.translation import gettext as _

from rld_curation.entries.actions.lines import add_lines, correct_lines
from rld_curation.entries.actions.structure import add_sections, save_book
from rld_curation.entries.printed import Printed
from rld_curation.jobs import running
from rld_curation.jobs.running import Progress
from rld_curation.language.typography import tidy
from rld_curation.projects.acting import action, record
from rld_curation.projects.models import Member, Role
from rld_curation.projects.verbs import Verb
from rld_curation.reconciliation.actions.proposing import Answer, propose
from rld_curation.reconciliation.linking import examine_all
from rld_curation.refusal import Refusal
from rld_curation.tables.reading import check_size, read_limited

from .decisions import Proposals, plan_decisions
from .identity import Content
from .layout import Options
from .models import Batch
from .planning import Plan, Planner
from .reading import Problem, Reading, read_rows

EXAMPLES = 30
PROBLEMS_KEPT = 10_000


def new_batch(by: Member, file: File, options: dict[str, Any] | None = None) -> Batch:
    check_size(file.size)
    batch = Batch(project=by.project, user=by.user, name=tidy(Path(file.name or "").name)[-255:], options=options or {})
    batch.file.save("import", file, save=False)
    return batch


@action(Role.ANNOTATOR)
def start(by: Member, batch: Batch, *, apply: bool = False) -> None:
    """Have a worker preview the batch with its present options, or apply it."""
    if batch.pk:
        _require_open(by, batch)
    batch.save()
    batch.job = running.start(by, apply_in_background if apply else preview_in_background, batch=batch.pk)
    batch.save(update_fields=["job"])


def _require_open(by: Member, batch: Batch) -> None:
    stored = by.project.batches.get(pk=batch.pk, user=by.user)
    if stored.applied_at or (stored.job and stored.job.is_unfinished):
        raise Refusal("This file is already being read, or has been imported.")


def preview_in_background(by: Member, progress: Progress, batch: int) -> None:
    stored = by.project.batches.get(pk=batch)
    reading = _read(stored, progress)
    by.project.batches.filter(pk=batch).update(summary=_summary(reading, *_plan(by, reading)))


def apply_in_background(by: Member, progress: Progress, batch: int) -> None:
    import_file(by, by.project.batches.get(pk=batch), progress)


def import_file(by: Member, batch: Batch, progress: Progress = running.unwatched) -> None:
    _apply(by, batch, _read(batch, lambda fraction: progress(fraction / 2)), progress)


def _read(batch: Batch, progress: Progress) -> Reading:
    return read_rows(read_limited(Path(batch.file.path)), Options(**batch.options), progress)


def _plan(by: Member, reading: Reading) -> tuple[Plan, Proposals, list[Problem]]:
    plan = Planner(by).plan_lines([row for row in reading.rows if row.layout.has_lines])
    incoming = ((content.text, content.pos) for content in plan.written)
    proposals = plan_decisions(by.project, reading.rows, incoming)
    return plan, proposals, sorted(reading.problems + plan.problems + proposals.problems)


@action(Role.ANNOTATOR)
def _apply(by: Member, batch: Batch, reading: Reading, progress: Progress) -> None:
    if batch.pk and by.project.batches.get(pk=batch.pk).applied_at:
        return
    plan, proposals, problems = _plan(by, reading)
    if problems:
        listed = "\n".join(map(str, problems[:PROBLEMS_KEPT]))
        raise Refusal("Nothing was imported, because of these problems:\n%(list)s", list=listed)
    progress(0.6)
    batch.summary, batch.applied_at = _summary(reading, plan, proposals, problems), timezone.now()
    batch.save()
    books = dict(by.project.books.values_list("level", "pk"))
    for level in sorted({content.level for content in plan.written} - books.keys()):
        books[level] = save_book(by, level).pk
    sections = {key: section.current_id for key, section in add_sections(by, plan.headings, batch=batch.pk).items()}

    def printed(content: Content) -> Printed:
        return Printed(books[content.level], sections[content.chapter, content.section], *content[3:])

    correct_lines(
        by, {line.pk: (line.printed, printed(content)) for _row, line, content in plan.changed}, batch=batch.pk
    )
    progress(0.7)
    add_lines(by, {uuid4(): printed(content) for _row, content in plan.new}, batch=batch.pk)
    progress(0.95)
    if proposals.links:
        terms = {
            (key, tag): pk for key, tag, pk in by.project.terms.filter(is_own=False).values_list("key", "tag", "pk")
        }
        if answers := [Answer(terms[key], *link) for key, link in proposals.links.items() if key in terms]:
            propose(by, answers, batch=batch.pk)
    record(by, Verb.FILE_IMPORTED, batch.name)
    running.start(by, examine_all)


def _summary(reading: Reading, plan: Plan, proposals: Proposals, problems: list[Problem]) -> dict[str, Any]:
    notes = list(reading.notes)
    if plan.kept:
        note = _("Lines changed or deleted in the app since, and left as they are there: %(count)d (%(entries)s).")
        notes.append(note % {"count": len(plan.kept), "entries": ", ".join(row.entry for row in plan.kept[:EXAMPLES])})
    if plan.mended_sections:
        note = _("A spreadsheet drops the last zero of these sections, so their lines stay in them: %(names)s.")
        notes.append(note % {"names": ", ".join(sorted(plan.mended_sections))})
    if plan.has_ids:
        notes.append(_("Removing a row from the file deletes no line, and section titles are changed in the app."))
    columns: dict[str, dict[str, Any]] = {}
    for layout in reading.layouts:
        fields = {place: name for name, place in layout.columns.items()}
        for place, header in enumerate(layout.headers[:60]):
            samples = [tidy(row[place])[:40] for _number, row in layout.rows[:3] if place < len(row)]
            columns.setdefault(header, {"header": header, "field": fields.get(place, ""), "samples": samples})
    return {
        "new": len(plan.new),
        "changed": len(plan.changed),
        "unchanged": plan.unchanged + len(plan.kept) + proposals.unchanged,
        "proposals": len(proposals.links),
        "wrong": len({problem[:2] for problem in problems}),
        "problems": [str(problem) for problem in problems[:PROBLEMS_KEPT]],
        "notes": notes,
        "columns": list(columns.values()),
        "new_examples": [content._asdict() for _row, content in plan.new[:EXAMPLES]],
        "changed_examples": [
            [line.content._asdict(), content._asdict()] for _row, line, content in plan.changed[:EXAMPLES]
        ],
    }
