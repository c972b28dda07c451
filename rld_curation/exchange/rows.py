"""From a file to clean rows, and to a named cause for each row that is wrong. Nothing here touches the database."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import tablib
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from import_export.instance_loaders import BaseInstanceLoader
from import_export.resources import Resource

from rld_curation.entries.outline import Heading, heading, split_heading, unsorted
from rld_curation.jobs.running import Progress, unwatched
from rld_curation.language.columns import read_word
from rld_curation.language.profiles import profile_of
from rld_curation.language.typography import tidy
from rld_curation.refusal import Refusal
from rld_curation.tables.extent import column_letters
from rld_curation.tables.formulas import unescape
from rld_curation.tables.sheets import NumberCell, read_sheets

from .fields import IN_FILES, SheetField, importable_columns
from .identity import parse_id
from .layout import Layout, Options, layouts
from .section_numbers import LostZeros


class Problem(NamedTuple):
    sheet: str
    row: int
    column: str
    cause: str

    def __str__(self) -> str:
        place = [_("sheet %(name)s") % {"name": self.sheet}] if self.sheet else []
        if self.row and self.column:
            place.append(_("row %(row)d, cell %(column)s%(row)d") % {"row": self.row, "column": self.column})
        elif self.row:
            place.append(_("row %(row)d") % {"row": self.row})
        return _("%(field)s: %(error)s") % {"field": ", ".join(place), "error": self.cause} if place else self.cause


class FileRow:
    """A row's values, by header."""

    layout: Layout
    number: int
    read: list[str]
    heading: Heading
    may_be_a_number = False
    """Whether a spreadsheet may have stored its section as a number."""
    id = entry = level = chapter = section = section_title = lemma = tag = decision = for_training = ""
    pos = context = read_as = ""

    @property
    def cells(self) -> dict[str, Any]:
        """What the row says of a line. It says nothing in a column that its sheet lacks, or by an empty kind."""
        headers = {*self.layout.columns, *self.layout.defaults}
        given = {name: getattr(self, each.header) for name, each in IN_FILES.items() if each.header in headers}
        return {name: value for name, value in given.items() if value or name != "kind"}

    @property
    def extras(self) -> dict[str, str]:
        return {
            name: unescape(tidy("".join(self.read[place : place + 1]))) for name, place in self.layout.extras.items()
        }

    def problem(self, cause: str) -> Problem:
        return Problem(self.layout.sheet, self.number, "", cause)


class RowResource(Resource):
    """Cleans the rows of one sheet. It collects them instead of saving: the import plans before it writes."""

    class Meta:
        force_init_instance = skip_diff = True
        instance_loader_class = BaseInstanceLoader
        use_transactions = False
        using_db = "default"

    def __init__(self, layout: Layout, progress: Progress) -> None:
        super().__init__()
        self.layout, self.progress = layout, progress
        self.fields = {name: column for name, column in importable_columns().items() if name in layout.columns}
        self.rows: list[FileRow] = []
        self.filled_down = 0
        self._above = FileRow()
        self._zeros = LostZeros()
        self._heading = cache(_heading)

    def get_import_fields(self) -> list[SheetField]:
        return list(self.fields.values())

    def init_instance(self, row: Any = None) -> FileRow:
        return FileRow()

    def import_instance(self, instance: FileRow, row: dict[str, str], **kwargs: Any) -> None:
        instance.layout = self.layout
        instance.number, instance.read = self.layout.rows[kwargs["row_number"] - 1]
        errors = {}
        try:
            super().import_instance(instance, row, **kwargs)
        except ValidationError as invalid:
            errors = {name: causes[0] for name, causes in invalid.message_dict.items()}
            vars(instance).update(dict.fromkeys(errors, "?"))  # So that the rows below are not blamed for this one.
        if self.layout.has_lines:
            errors = self._place(instance, row) | errors
        if not instance.entry and (instance.pos or instance.context or instance.lemma):
            errors.setdefault("entry", _("The entry is empty."))
        if errors:
            raise ValidationError(errors)

    def save_instance(self, instance: FileRow, *args: Any, **kwargs: Any) -> None:
        if instance.entry:
            self.rows.append(instance)
        self.progress(kwargs["row_number"] / len(self.layout.rows))

    def save_m2m(self, *args: Any, **kwargs: Any) -> None:
        """A row has no relations."""

    def _place(self, row: FileRow, cells: dict[str, str]) -> dict[str, str]:
        """Give a row its level and section: its own, else those above it, else those set for the whole file."""
        above, defaults, errors = self._above, self.layout.defaults, {}
        inherits = bool(not row.level and above.level and "level" in cells)
        row.level = row.level or above.level or defaults.get("level", "")
        if not (row.section or row.section_title) and row.chapter in ("", above.chapter):
            inherits |= bool(above.section or above.section_title)
            row.chapter, row.section, row.section_title = above.chapter, above.section, above.section_title
        elif not row.section and row.section_title and row.section_title == above.section_title:
            row.section = above.section
        if not row.chapter and "." not in row.section:
            row.chapter = above.chapter
        self._above, self.filled_down = row, self.filled_down + (inherits and bool(row.entry))
        if row.entry and not row.level:
            errors["level"] = _("The level is missing.")
        is_number = isinstance(cells.get("section"), NumberCell)
        row.may_be_a_number = is_number or self.layout.is_delimited
        if (
            row.may_be_a_number
            and not parse_id(row.id)[0]
            and (code := self._zeros.lost(row.level, row.section, is_number))
        ):
            message = _(
                "Section %(code)s is stored as a number and may be %(code)s0. "
                "Format the column as text and type it again."
            )
            errors["section"] = message % {"code": code}
        if not row.pos and "pos" in defaults:
            row.pos = defaults["pos"]
        row.heading = self._heading(row.chapter, row.section, row.section_title, defaults.get("section", ""))
        return errors


def _heading(chapter: str, section: str, title: str, default: str) -> Heading:
    if not (section or title or default or chapter):
        return unsorted()
    found = heading(section or title or default or chapter, split_heading(chapter)[0])
    return found._replace(title=title) if section and title else found


@dataclass
class FileRows:
    layouts: list[Layout] = field(default_factory=list)
    rows: list[FileRow] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_rows(data: bytes, options: Options, progress: Progress = unwatched) -> FileRows:
    reading = FileRows()
    reading.layouts = layouts(read_sheets(data), options, reading.notes)
    for layout in reading.layouts:
        if "entry" not in layout.columns:
            reading.problems.append(Problem(layout.sheet, 0, "", _no_entries(layout).translate(_)))
        elif layout.has_lines and "level" not in layout.columns and "level" not in layout.defaults:
            message = _("No column is known to hold the level. Choose one, or give a level for the whole file.")
            reading.problems.append(Problem(layout.sheet, 0, "", message))
        else:
            _read_sheet(layout, reading, progress)
    if not reading.rows and not reading.problems:
        reading.problems.append(Problem("", 0, "", _("The file has no entries.")))
    return reading


def read_words(data: bytes, language: str) -> list[tuple[str, str]]:
    """The text and POS of each data row, whatever else the file holds."""
    words = []
    for layout in layouts(read_sheets(data), Options(), []):
        if "entry" not in layout.columns:
            raise _no_entries(layout)
        for entry, pos in layout.cells(["entry", "pos"]):
            words.append((mend_truth(unescape(tidy(entry)), language), tidy(pos)))
    return words


def mend_truth(text: str, language: str) -> str:
    """The word that a spreadsheet took for a truth value, or any other text as it is."""
    return read_word(text, profile_of(language)) if text.isupper() else text


def _no_entries(layout: Layout) -> Refusal:
    names = ", ".join(layout.headers[:20])
    return Refusal("No column is known to hold the entries. The headers are: %(names)s.", names=names)


def _read_sheet(layout: Layout, reading: FileRows, progress: Progress) -> None:
    width, cells = len(layout.headers), layout.cells(list(layout.columns))
    resource = RowResource(layout, progress)
    result = resource.import_data(tablib.Dataset(*cells, headers=list(layout.columns)))
    for failed in result.error_rows:
        raise failed.errors[0].error
    problems = [
        Problem(layout.sheet, layout.rows[invalid.number - 1][0], _letter(layout.columns.get(name)), causes[0])
        for invalid in result.invalid_rows
        for name, causes in invalid.error_dict.items()
    ]
    if layout.is_delimited:
        cause = _("This row has more cells than the header. Put quotes around text that holds the separator.")
        problems += [Problem(layout.sheet, n, "", cause) for n, row in layout.rows if "".join(row[width:]).strip()]
    reading.rows += resource.rows
    reading.problems += sorted(problems)
    if resource.filled_down:
        note = _("Rows whose level or section is blank take it from the row above: %(count)d.")
        reading.notes.append(note % {"count": resource.filled_down})


def _letter(place: int | None) -> str:
    return "" if place is None else column_letters(place + 1)
