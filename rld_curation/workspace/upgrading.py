"""The part of an upgrade that needs the lexicons and the imported files, which a migration cannot read."""

import logging

from django.db.models import Max

from rld_curation.bulk import insert_rows
from rld_curation.entries.deriving import recount
from rld_curation.entries.models import Line, Section
from rld_curation.entries.outline import Heading
from rld_curation.entries.readings import Reader
from rld_curation.exchange.importing import read_file, write_lines
from rld_curation.exchange.models import Batch, Mention
from rld_curation.exchange.planning import Plan, Planner
from rld_curation.projects.acting import action
from rld_curation.projects.models import Event, Member, Project, Role, UpgradeNote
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
    except (Refusal, OSError):
        by.project.upgrade_notes.create(kind=UpgradeNote.Kind.FILE_UNREAD, subject=batch.name)
        return
    plan = Planner(by).plan_lines(rows)
    earlier = by.project.batches.filter(applied_at__lt=batch.applied_at)
    shared = by.project.lines.filter(batch_id__in=earlier.values("pk")).values_list("pk", flat=True)
    insert_rows(Mention, ({"line_id": line} for line in sorted(set(shared) & set(plan.mentioned))), batch=batch)

    undone_since = earlier.filter(undone_at__gt=batch.applied_at).values("pk")
    erased = set(
        by.project.events.filter(verb=Verb.IMPORTED, batch_id__in=undone_since).values_list("level", "subject")
    )
    lost = [(row, content) for row, content in plan.new if (content.level, content.text) in erased]
    headings = dict.fromkeys(Heading(content.chapter, content.section, row.heading.title) for row, content in lost)
    added = write_lines(by, batch, Plan(new=lost, headings=headings), Reader(by.project))
    UpgradeNote.objects.bulk_create(
        UpgradeNote(project=by.project, kind=UpgradeNote.Kind.LINE_BACK, subject=content.text, line_id=line)
        for line, (_row, content) in zip(added, lost, strict=True)
    )
