from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from import_export.resources import Resource

from rld_curation.exchange.fields import Record, SheetField, named
from rld_curation.projects.models import Member
from rld_curation.tables.writing import Table

from .publication import is_public, published


class SheetResource(Resource):
    """Exports the dictionaries that `records` gives, under its columns' names."""

    name: str
    title: StrOrPromise

    def __init__(self, member: Member, *, public: bool = False) -> None:
        super().__init__()
        self.member, self.project, self.public = member, member.project, public
        columns = self.columns().items()
        self.fields = named({name: each for name, each in columns if not public or is_public(name, self.project)})

    def columns(self) -> dict[str, SheetField]:
        return self.fields

    def extra_columns(self) -> dict[str, SheetField]:
        names = () if self.public else self.project.extra_columns
        return {name: SheetField(_("A column that the project keeps.")) for name in names}

    def everything(self) -> Any:
        """What the sheet holds when no list has been filtered."""
        raise NotImplementedError

    def records(self, selection: Any) -> Iterable[Record]:
        return selection

    def export_resource(self, instance: Record, selected_fields: Any = None, **kwargs: Any) -> list[Any]:
        """No sheet has `dehydrate_` methods, and looking for them in every cell would double an export's time."""
        return [column.export(instance) for column in self.fields.values()]

    def table(self, selection: Any = None) -> Table:
        records = self.records(self.everything() if selection is None else selection)
        dataset = self.export(published(records, self.project) if self.public else records)
        numeric = [name for name, column in self.fields.items() if column.numeric]
        return Table(self.name, dataset.headers, list(dataset), numeric)
