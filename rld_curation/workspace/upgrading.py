"""The part of an upgrade that needs the lexicons and the imported files, which a migration cannot read."""

import logging
from collections.abc import Iterable
from dataclasses import replace

from django.db.models import Max

from rld_curation.bulk import insert_rows
from rld_curation.entries.models import Line, Section
from rld_curation.entries.outline import Heading
from rld_curation.entries.readings import Reader
from rld_curation.entries.terms import recount
from rld_curation.exchange.importing import read_file, write_lines
from rld_curation.exchange.models import Batch, Mention
from rld_curation.exchange.planning import Plan, Planner
from rld_curation.projects.models import Event, Member, Project, Role, UpgradeNote
from rld_curation.projects.transaction import action
from rld_curation.projects.verbs import Verb
from rld_curation.reconciliation.actions.lexicon import rederive
from rld_curation.refusal import Refusal

from .sequences import skip_ids

logger = logging.getLogger(__name__)


def catch_up() -> None:
    named = Event.objects.aggregate(line=Max("line_id", default=0), section=Max("section_id", default=0))
    skip_ids({Line._meta.db_table: named["line"], Section._meta.db_table: named["section"]})
    for project in Project.objects.filter(is_behind=True):
        try:
            _catch_up(Member.operator(project))
        except OSError:  # The other projects must still open.
            logger.exception("project “%s” needs a file that the data folder has lost", project)


@action(Role.LEAD, when_archived=True)
def _catch_up(by: Member) -> None:
    rederive(by)
    recount(by.project.links.values_list("pk", flat=True))
    for batch in by.project.batches.in_force().filter(mentions=None).order_by("applied_at"):
        if (batch.summary or {}).get("unchanged") or (batch.summary or {}).get("changed"):
            _find_shared_lines(by, batch)
    by.project.is_behind = False
    by.project.save(update_fields=["is_behind"])


def _find_shared_lines(by: Member, batch: Batch) -> None:
    """Note the lines that a file shares with earlier imports, and bring back those that undoing one of them erased."""
    try:
        rows = [row for row in read_file(batch).rows if row.layout.has_lines]
    except Refusal, OSError:
        by.project.upgrade_notes.create(kind=UpgradeNote.Kind.FILE_UNREAD, subject=batch.name)
        return
    plan = Planner(by).plan_lines(rows)
    earlier = by.project.batches.filter(applied_at__lt=batch.applied_at)
    shared = by.project.lines.filter(batch_id__in=earlier.values("pk")).values_list("pk", flat=True)
    insert_rows(Mention, ({"line_id": line} for line in sorted(set(shared) & set(plan.mentioned))), batch=batch)

    _bring_back(by, batch, plan, erased=_erased(by, earlier.filter(undone_at__gt=batch.applied_at)))


def _erased(by: Member, undone: Iterable[Batch]) -> dict[tuple[str, str], int | None]:
    """The level and text of each line that counted until one of these imports was undone, and its section."""
    erased: dict[tuple[str, str], int | None] = {}
    for batch in undone:
        events = by.project.events.filter(at__gte=batch.undone_at)
        if end := events.filter(verb=Verb.IMPORT_UNDONE).last():
            erased |= {
                (each.level, each.subject): each.section_id for each in events.filter(verb=Verb.DELETED, pk__lt=end.pk)
            }
    return erased


def _bring_back(by: Member, batch: Batch, plan: Plan, erased: dict[tuple[str, str], int | None]) -> None:
    own = set(by.project.events.filter(verb=Verb.IMPORTED, batch_id=batch.pk).values_list("level", "subject"))
    sections, lost = by.project.sections.tree().in_bulk(), Plan()
    titles = {heading.key: heading.title for heading in plan.headings if heading.title}
    for content in plan.new:
        if (line := (content.level, content.text)) not in erased or line in own:
            continue
        if section := sections.get(erased[line]):  # It may have been renumbered since.
            if section.lines.present().filter(book__level=content.level, text=content.text).exists():
                continue
            content = replace(content, chapter=section.chapter, section=section.code)
        lost.new.append(content)
        lost.headings[Heading(content.chapter, content.section, titles.get(content.section_key, ""))] = None
    added = write_lines(by, batch, lost, Reader(by.project))
    UpgradeNote.objects.bulk_create(
        UpgradeNote(project=by.project, kind=UpgradeNote.Kind.LINE_BACK, subject=content.text, line_id=line)
        for line, content in zip(added, lost.new, strict=True)
    )
