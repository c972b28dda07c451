"""Putting sheets together into the files that people download."""

from collections.abc import Iterator, Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from rld_curation.entries.models.structure import Book, book_reference
from rld_curation.gold.models import Release
from rld_curation.gold.statements import quality_statements
from rld_curation.labels import DEMO_NOTICE, KIND_LABELS, TAG_LABELS
from rld_curation.language.levels import LEVELS
from rld_curation.lexicons.models import LexiconKind
from rld_curation.lexicons.sources import credit_for
from rld_curation.projects.citing import LICENCES, read_creators
from rld_curation.projects.models import Member
from rld_curation.reconciliation.quality import quality
from rld_curation.refusal import Refusal
from rld_curation.tables.writing import Table

from .fields import line_columns
from .sheets.base import SheetResource
from .sheets.books import EntriesSheet
from .sheets.expert_levels import ExpertLevelsSheet
from .sheets.results import ChangesSheet, FunnelSheet, PredictionsSheet
from .sheets.terms import (
    AbsentSheet,
    ConflictsSheet,
    ExpressionsSheet,
    FullListSheet,
    GoldSheet,
    LexiconLayoutSheet,
    LinksSheet,
    MergesSheet,
    SensesSheet,
    TermSheet,
)

WORKBOOK = [
    EntriesSheet,
    GoldSheet,
    FullListSheet,
    MergesSheet,
    AbsentSheet,
    ConflictsSheet,
    PredictionsSheet,
    FunnelSheet,
    SensesSheet,
    ExpressionsSheet,
    ExpertLevelsSheet,
]
WORKING_SHEETS = (EntriesSheet, ConflictsSheet)
SHEETS = {sheet.name: sheet for sheet in (*WORKBOOK, LexiconLayoutSheet)}
METHOD = (
    "Pintard & François 2020, Combining Expert Knowledge with Frequency Information "
    "to Infer CEFR Levels for Words, READI."
)
EXPORTS = ["workbook", *SHEETS, "about", "template"]


def tables(member: Member, what: str, *, public: bool = False) -> list[Table]:
    """The tables of one of the EXPORTS."""
    if what == "template":
        return [_template()]
    if what == "predictions" and not member.project.runs.latest_model():
        raise Refusal("There are no predictions yet. Train a model first.")
    if what in SHEETS:
        return [SHEETS[what](member, public=public).table()]
    sheets = [sheet(member, public=public) for sheet in WORKBOOK if not (public and sheet in WORKING_SHEETS)]
    return [*(sheet.table() for sheet in sheets if what == "workbook"), about(member, sheets)]


def release_sheets(member: Member, release: Release, *, public: bool = False) -> list[SheetResource]:
    kinds: list[type[TermSheet]] = [GoldSheet, FullListSheet, FunnelSheet, SensesSheet, ExpressionsSheet, LinksSheet]
    kinds += [ExpertLevelsSheet] if release.expert_levels else []
    kinds += [ChangesSheet] if release.previous() else []
    return [kind(member, release=release, public=public) for kind in kinds]


def release_tables(member: Member, release: Release) -> list[Table]:
    sheets = release_sheets(member, release)
    return [*(sheet.table() for sheet in sheets), about(member, sheets, release)]


def _template() -> Table:
    choices = {"level": LEVELS, "pos": [str(label) for label in TAG_LABELS.values()], "kind": list(KIND_LABELS)}
    return Table(
        "entries", [name for name in line_columns() if name != "read_as"], [], numeric=["page"], choices=choices
    )


def about(member: Member, sheets: Sequence[SheetResource], release: Release | None = None) -> Table:
    rows = [("", *row) for row in _provenance(member, release)]
    if member.project.rights_statement and all(sheet.public for sheet in sheets):
        rows.append(("", _("Printed text"), member.project.rights_statement))
    for sheet in sheets:
        rows.append((sheet.name, "", str(sheet.title)))
        rows += [(sheet.name, name, str(column.explanation)) for name, column in sheet.fields.items()]
    return Table("about", ["sheet", "column", "explanation"], rows)


def _provenance(member: Member, release: Release | None) -> Iterator[tuple[str, str]]:
    project = member.project
    yield _("Project"), release.project_name if release else project.name
    if project.is_demo:
        yield _("Demo"), str(DEMO_NOTICE)
    if release:
        yield _("Release"), release.name
    yield _("Date"), f"{timezone.localdate(release.created_at if release else None)}"
    cited = release or project
    if cited.creators:
        yield _("Creators"), "; ".join(map(str, read_creators(cited.creators)))
    if cited.licence:
        yield _("Licence"), LICENCES[cited.licence].name
    if cited.doi:
        yield "DOI", cited.doi
    count = release.self_approved if release else project.decisions.applied().filter(self_approved=True).count()
    if count:
        yield _("Review"), _("Decisions approved by their own author: %(count)d.") % {"count": count}
    for statement in quality_statements(release.quality if release else quality(project)):
        yield _("Review"), statement
    for book in release.books if release else project.books.values("level", *Book.DETAILS):
        yield (
            _("Book %(level)s") % {"level": book["level"]},
            f"{book_reference(book)} " + _("The levels are the work of its authors, who keep their rights."),
        )
    lexicons = [release.lexicon, release.l1] if release else [project.lexicons.used(kind) for kind in LexiconKind]
    for lexicon in filter(None, lexicons):
        checksum = f" SHA-256 {lexicon.checksum}" if lexicon.checksum else ""
        yield lexicon.get_kind_display(), f"{lexicon.name}. {credit_for(lexicon)}{checksum}"
    yield _("Method"), METHOD
