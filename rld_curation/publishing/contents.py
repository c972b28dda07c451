"""What goes into a deposit. The archive's files are all written from this."""

from dataclasses import dataclass

from django.db.models import Q

from rld_curation.exchange.exporting import release_sheets
from rld_curation.exchange.fields import Record
from rld_curation.exchange.sheets.base import SheetResource
from rld_curation.exchange.sheets.results import ReleasePredictionsSheet
from rld_curation.gold.models import Release
from rld_curation.projects.models import Member
from rld_curation.tables.writing import Table
from rld_curation.training.models import Run, RunKind, RunQuerySet

from .citation import completed


@dataclass(frozen=True, kw_only=True)
class Contents:
    release: Release
    run: Run | None
    rights_statement: str
    sheets: list[SheetResource]
    tables: dict[str, Table]
    """One for each sheet, by its name. They have only what may be published."""

    def records(self, name: str) -> list[Record]:
        table = self.tables.get(name)
        return [dict(zip(table.headers, row, strict=True)) for row in table.rows] if table else []


def contents_of(by: Member, release: Release) -> Contents:
    release, run = completed(release), retrainings_of(release).latest_model()
    sheets = release_sheets(by, release, public=True)
    if run:
        sheets.append(ReleasePredictionsSheet(by, public=True, run=run))
    tables = {sheet.name: sheet.table() for sheet in sheets}
    return Contents(
        release=release, run=run, rights_statement=by.project.rights_statement, sheets=sheets, tables=tables
    )


def retrainings_of(release: Release) -> RunQuerySet:
    """On this release, or on an earlier one with the same training data: people often train first, then name one."""
    same_data = Q(release__digest=release.digest, release__lt=release.pk) if release.digest else Q()
    return release.project.runs.filter(Q(release=release) | same_data, kind=RunKind.RETRAIN)
