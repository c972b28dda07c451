"""Previewing and applying an import."""

from collections.abc import Callable
from pathlib import Path
from typing import Any
from uuid import uuid4

from django.core.files.base import File
from django.utils import timezone

from rld_curation.bulk import insert_rows
from rld_curation.entries.actions.lines import Edit, add_lines, correct_lines
from rld_curation.entries.actions.structure import add_book, add_sections
from rld_curation.entries.printed import MAX_EXTRA_COLUMNS, Printed, unpack_extras
from rld_curation.entries.readings import Reader, Wording
from rld_curation.gold import changes as gold_changes
from rld_curation.gold.previews import Outcome, attempt
from rld_curation.jobs import running
from rld_curation.jobs.running import Progress
from rld_curation.language.typography import fold, tidy
from rld_curation.projects.history import record
from rld_curation.projects.models import Member, Project, Role
from rld_curation.projects.transaction import action
from rld_curation.projects.verbs import Verb
from rld_curation.reconciliation.actions.proposing import Answer, propose
from rld_curation.refusal import Refusal
from rld_curation.tables.sheets import check_size, read_limited, read_sheets

from .decisions import Proposals, plan_decisions
from .file_rows import FileRows, read_rows
from .identity import Content
from .models import Batch, Mention
from .options import Options
from .planning import Plan, Planner
from .summary import EXAMPLES, Summary, summarise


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
    batch.job = running.start(by, "apply import" if apply else "preview import", batch=batch.pk)
    batch.save(update_fields=["job"])


def _require_open(by: Member, batch: Batch) -> None:
    stored = by.project.batches.get(pk=batch.pk, user=by.user)
    if stored.applied_at or (stored.job and stored.job.is_unfinished):
        raise Refusal("This file is already being read, or has been imported.")


def preview_in_background(by: Member, progress: Progress, batch: int) -> None:
    _run(by, by.project.batches.get(pk=batch), progress, commit_if=lambda outcome: False)


def apply_in_background(by: Member, progress: Progress, batch: int) -> None:
    """Import the file if that does what its preview showed. Otherwise it has a new preview, which says so."""
    stored = by.project.batches.get(pk=batch)
    shown = (stored.summary or {}).get("fingerprint")
    _run(by, stored, progress, commit_if=lambda outcome: outcome.fingerprint == shown, is_outdated=True)


def import_file(by: Member, batch: Batch, *, dry_run: bool = False) -> None:
    """Import a file with no preview, or only fill in its summary."""
    _run(by, batch, running.unwatched, commit_if=lambda outcome: _refuse_problems(outcome) and not dry_run)


def _refuse_problems(outcome: Outcome[Summary]) -> bool:
    if problems := outcome.result["problems"]:
        raise Refusal("Nothing was imported, because of these problems:\n%(list)s", list="\n".join(problems))
    return True


def read_file(batch: Batch, progress: Progress = running.unwatched) -> FileRows:
    project = Project.objects.get(pk=batch.project_id)
    options = Options(**batch.options, extra_columns=project.extra_columns, remembered=project.value_mappings)
    return read_rows(read_sheets(read_limited(Path(batch.file.path))), options, progress)


def _run(
    by: Member, batch: Batch, progress: Progress, *, commit_if: Callable[[Outcome[Summary]], bool], **more: Any
) -> None:
    """All that needs no lock comes first, so that people who are typing wait only for the writing."""
    reading, reader = read_file(batch, lambda fraction: progress(0.4 * fraction)), Reader(by.project)
    for row in reading.rows:
        reader.read(Wording.typed(row.entry, row.pos, read_as=row.read_as))
    progress(0.6)

    @action(Role.ANNOTATOR)
    def locked(by: Member) -> None:
        if batch.pk is None:
            batch.save()
        elif by.project.batches.get(pk=batch.pk).applied_at:
            return
        reader.refresh(by.project)
        outcome = attempt(
            by,
            lambda by: _apply(by, batch, reading, reader, progress),
            commit_if=lambda outcome: commit_if(outcome) and not outcome.result["problems"],
        )
        batch.summary = outcome.result | {
            "gold": gold_changes.summary(outcome.changes, EXAMPLES),
            "fingerprint": outcome.fingerprint,
            **more,
        }
        batch.applied_at = timezone.now() if outcome.is_committed else None
        batch.save(update_fields=["summary", "applied_at"])

    locked(by)


def _apply(by: Member, batch: Batch, reading: FileRows, reader: Reader, progress: Progress) -> Summary:
    plan = Planner(by).plan_lines([row for row in reading.rows if row.layout.has_lines])
    incoming = ((content.text, content.pos) for content in plan.written)
    proposals = plan_decisions(by.project, reader, reading.rows, incoming)
    summary = summarise(reading, plan, proposals, reader)
    if not summary["problems"]:
        progress(0.7)
        _add_extra_columns(by, plan)
        _remember_values(by, summary)
        write_lines(by, batch, plan, reader)
        progress(0.95)
        _propose(by, batch, proposals)
        record(by, Verb.FILE_IMPORTED, batch.name)
        running.start(by, "suggest")
    return summary


def _remember_values(by: Member, summary: Summary) -> None:
    for each in summary["mapped"]:
        by.project.value_mappings.setdefault(each["field"], {})[fold(each["value"])] = each["to"]
    by.project.save(update_fields=["value_mappings"])


def _add_extra_columns(by: Member, plan: Plan) -> None:
    filled = (name for content in plan.written for name in unpack_extras(content.extras))
    by.project.extra_columns = list(dict.fromkeys([*by.project.extra_columns, *filled]))
    if len(by.project.extra_columns) > MAX_EXTRA_COLUMNS:
        raise Refusal("A project keeps at most %(limit)d extra columns.", limit=MAX_EXTRA_COLUMNS)
    by.project.save(update_fields=["extra_columns"])


def write_lines(by: Member, batch: Batch, plan: Plan, reader: Reader) -> list[int]:
    """Carry out a plan, and give the ids of its new lines."""
    books = dict(by.project.books.values_list("level", "pk"))
    for level in sorted({content.level for content in plan.written} - books.keys()):
        books[level] = add_book(by, level, batch=batch.pk).pk
    sections = add_sections(by, plan.headings, batch=batch.pk)

    def printed(content: Content, kind: str) -> Printed:
        section = sections[content.section_key].current_id
        cells: dict[str, Any] = content.cells | {"kind": kind}
        return Printed(book_id=books[content.level], section_id=section, **cells)

    def marked_kind(content: Content) -> str:
        """A file gives the kind of every line, but it is a person's mark only where the notation says otherwise."""
        is_marked = content.kind and content.kind != reader.read(Wording.of(content)._replace(kind="")).kind
        return content.kind if is_marked else ""

    edits = {}
    for correction in plan.changed:
        line, content = correction.line, correction.content
        kind = line.printed.kind if content.kind == line.content.kind else marked_kind(content)
        edits[line.pk] = Edit(seen=line.printed, wanted=printed(content, kind))
    correct_lines(by, edits, batch=batch.pk)
    new = {uuid4(): printed(content, marked_kind(content)) for content in plan.new}
    insert_rows(Mention, ({"line_id": line} for line in plan.mentioned), batch=batch)
    return add_lines(by, new, batch=batch.pk, reader=reader)


def _propose(by: Member, batch: Batch, proposals: Proposals) -> None:
    if not proposals.links:
        return
    links = {(key, tag): pk for key, tag, pk in by.project.links.general().values_list("term__key", "term__tag", "pk")}
    answers = [
        Answer(link_id=links[term], lemma=target.lemma, tag=target.tag, for_training=target.for_training)
        for term, target in proposals.links.items()
        if term in links
    ]
    if answers:
        propose(by, answers, batch_id=batch.pk)
