"""Cleaning the records of one sheet into rows, with a named cause for each that is wrong."""

from collections import Counter
from functools import cache
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from import_export.instance_loaders import BaseInstanceLoader
from import_export.resources import Resource

from rld_curation.entries.outline import Heading, heading, split_heading, unsorted
from rld_curation.jobs.running import Progress
from rld_curation.language.typography import fold, tidy
from rld_curation.tables.cells import MergedCell, NumberCell
from rld_curation.tables.extent import column_letters
from rld_curation.tables.formulas import unescape

from .fields import IN_FILES, SheetField, importable_columns
from .identity import parse_id
from .layout import Layout
from .options import LEAVE_OUT, Options
from .problems import Problem
from .shapes import Record
from .widgets import is_date

SPARSE = 1 / 3
"""A column with at least this share of blanks is one where a value is written once for the rows below."""
PLACE = ("level", "chapter", "section", "section_title")


class FileRow:
    """A row's values, by header."""

    layout: Layout
    record: Record
    heading: Heading
    is_section_a_number = False
    lost_section = ""
    """The date that a spreadsheet made of an exported row's section."""
    id = entry = level = chapter = section = section_title = lemma = tag = decision = for_training = ""
    pos = context = read_as = suggestion = ""

    @property
    def may_be_a_number(self) -> bool:
        """Whether a spreadsheet may have stored its section as a number."""
        return self.is_section_a_number or self.layout.is_delimited

    @property
    def cells(self) -> dict[str, Any]:
        """What the row says of a line. It says nothing in a column that its sheet lacks, or by an empty kind."""
        headers = {*self.layout.columns, *self.layout.defaults}
        given = {name: getattr(self, each.header) for name, each in IN_FILES.items() if each.header in headers}
        return {name: value for name, value in given.items() if value or name != "kind"}

    @property
    def extras(self) -> dict[str, str]:
        return {name: unescape(tidy(cell)) for name, cell in self.record.extras.items()}

    def problem(self, cause: str, field: str = "", value: str = "") -> Problem:
        place = self.layout.meanings.columns.get(field)
        letter = "" if place is None else column_letters(place + 1)
        return Problem(self.layout.sheet, self.record.number, letter, cause, field, tidy(value))


class RowResource(Resource):
    """Cleans the rows of one sheet. It collects them instead of saving: the import plans before it writes."""

    class Meta:
        force_init_instance = skip_diff = True
        instance_loader_class = BaseInstanceLoader
        use_transactions = False
        using_db = "default"

    def __init__(self, layout: Layout, options: Options, progress: Progress) -> None:
        super().__init__()
        self.layout, self.progress = layout, progress
        self.fields = {name: column for name, column in importable_columns().items() if name in layout.columns}
        self.rows: list[FileRow] = []
        self.problems: list[Problem] = []
        self.mapped: Counter[tuple[str, str, str]] = Counter()
        self.filled_down = 0
        headers = {name: layout.headers[place] for name, place in layout.meanings.columns.items()}
        self._values = {
            name: found for name in self.fields if (found := options.values_of(name, headers.get(name, "")))
        }
        self._is_sparse = {"level": self._has_gaps("level"), "section": self._has_gaps("section", "section_title")}
        self._above = FileRow()
        self._wrong_above: dict[str, Problem] = {}
        self._heading = cache(_heading)

    def _has_gaps(self, *names: str) -> bool:
        if not set(names) & self.layout.meanings.columns.keys():
            return False
        entries = [record.cells for record in self.layout.records if record.cells.get("entry", "").strip()]
        written = [
            any(type(cell := cells.get(name, "")) is not MergedCell and cell.strip() for name in names)
            for cells in entries
        ]
        return written.count(False) >= SPARSE * len(written)

    def get_import_fields(self) -> list[SheetField]:
        return list(self.fields.values())

    def init_instance(self, row: Any = None) -> FileRow:
        return FileRow()

    def before_import_row(self, row: dict[str, str], **kwargs: Any) -> None:
        for name, values in self._values.items():
            if (new := values.get(fold(row[name]), LEAVE_OUT)) != LEAVE_OUT:
                self.mapped[name, tidy(row[name]), new] += 1
                row[name] = new

    def import_instance(self, instance: FileRow, row: dict[str, str], **kwargs: Any) -> None:
        instance.layout, instance.record = self.layout, self.layout.records[kwargs["row_number"] - 1]
        wrong = {}
        try:
            super().import_instance(instance, row, **kwargs)
        except ValidationError as invalid:
            wrong = {
                name: instance.problem(causes[0], name, row[name]) for name, causes in invalid.message_dict.items()
            }
        if "section" in wrong and parse_id(instance.id)[0] and is_date(row["section"]):
            instance.lost_section = wrong.pop("section").value
        vars(instance).update(dict.fromkeys(wrong, "?"))
        if self.layout.has_lines:
            wrong = self._place(instance, row, wrong)
        if not instance.entry and (instance.pos or instance.context or instance.lemma) and self._needs_an_entry:
            wrong.setdefault("entry", instance.problem(_("The entry is empty."), "entry"))
        self.problems += wrong.values()
        if instance.entry and not wrong:
            self.rows.append(instance)

    @property
    def _needs_an_entry(self) -> bool:
        return "entry" in self.layout.meanings.columns

    def save_instance(self, instance: FileRow, *args: Any, **kwargs: Any) -> None:
        self.progress(kwargs["row_number"] / len(self.layout.records))

    def save_m2m(self, *args: Any, **kwargs: Any) -> None:
        """A row has no relations."""

    def _place(self, row: FileRow, cells: dict[str, str], wrong: dict[str, Problem]) -> dict[str, Problem]:
        """Give a row its level and section: its own, else those above it, else those set for the whole file."""
        inherits, defaults = self._inherit_level(row) | self._inherit_section(row, wrong), self.layout.defaults
        self._above, self.filled_down = row, self.filled_down + (inherits and bool(row.entry))
        for name in PLACE:  # A wrong value is wrong for every row that takes it.
            if name in wrong:
                self._wrong_above[name] = wrong[name]
            elif row.entry and getattr(row, name) == "?" and name in self._wrong_above:
                wrong[name] = row.problem(self._wrong_above[name].cause, name, self._wrong_above[name].value)
        if row.entry and not row.level:
            wrong["level"] = row.problem(_("The level is missing."), "level")
        section = cells.get("section", "")
        row.is_section_a_number = isinstance(section, NumberCell) or ("," in section and "." in row.section)
        if not row.pos and "pos" in defaults:
            row.pos = defaults["pos"]
        row.heading = self._heading(row.chapter, row.section, row.section_title, defaults.get("section", ""))
        return wrong

    def _inherit_level(self, row: FileRow) -> bool:
        inherits = bool(not row.level and self._above.level and self._is_sparse["level"])
        row.level = self._above.level if inherits else row.level or self.layout.defaults.get("level", "")
        return inherits

    def _inherit_section(self, row: FileRow, wrong: dict[str, Problem]) -> bool:
        above, inherits = self._above, False
        if not (row.section or row.section_title or row.lost_section) and row.chapter in ("", above.chapter):
            inherits = bool(above.section or above.section_title)
            if inherits and row.entry and not self._is_sparse["section"]:
                if "section" not in self.layout.defaults:
                    wrong["section"] = row.problem(_("The section is missing."), "section")
                return False
            row.chapter, row.section, row.section_title = above.chapter, above.section, above.section_title
        elif not row.section and row.section_title and row.section_title == above.section_title:
            row.section = above.section
        if not row.chapter and "." not in row.section:
            row.chapter = above.chapter
        return inherits


def _heading(chapter: str, section: str, title: str, default: str) -> Heading:
    if not (section or title or default or chapter):
        return unsorted()
    found = heading(section or title or default or chapter, split_heading(chapter)[0])
    return found._replace(title=title) if section and title else found
