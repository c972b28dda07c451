from collections.abc import Iterable
from functools import cached_property
from operator import itemgetter
from typing import Any

from django_stubs_ext import StrOrPromise
from import_export.fields import Field
from import_export.resources import Resource

from rld_curation.projects.models import Member
from rld_curation.tables.writing import Table

Record = dict[str, Any]


class Column(Field):
    def __init__(self, explanation: StrOrPromise = "", *, numeric: bool = False, private: bool = False) -> None:
        """A `private` column holds the books' contexts or people's names, and is left out for publication."""
        super().__init__(readonly=True)
        self.explanation, self.numeric, self.private = explanation, numeric, private


class Sheet(Resource):
    """Exports the dictionaries that `records` gives, under its columns' names."""

    name: str
    title: StrOrPromise

    def __init__(self, member: Member, *, public: bool = False) -> None:
        super().__init__()
        self.member, self.project, self.public = member, member.project, public
        self.fields = {name: column for name, column in self.columns().items() if not (public and column.private)}
        for name, column in self.fields.items():
            column.column_name = name

    def columns(self) -> dict[str, Column]:
        return self.fields

    def everything(self) -> Any:
        """What the sheet holds when no list has been filtered."""
        raise NotImplementedError

    def records(self, selection: Any) -> Iterable[Record]:
        return selection

    def export_resource(self, instance: Record, selected_fields: Any = None, **kwargs: Any) -> tuple[Any, ...]:
        return self._cells(instance)

    @cached_property
    def _cells(self) -> itemgetter:
        return itemgetter(*self.fields)

    def table(self, selection: Any = None) -> Table:
        dataset = self.export(self.records(self.everything() if selection is None else selection))
        numeric = [name for name, column in self.fields.items() if column.numeric]
        return Table(self.name, dataset.headers, list(dataset), numeric)
