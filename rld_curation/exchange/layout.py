"""Finding the header and the columns of each sheet."""

import csv
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from rld_curation.language.levels import parse_level
from rld_curation.language.tags import parse_pos
from rld_curation.language.typography import fold, tidy
from rld_curation.refusal import Refusal
from rld_curation.tables.sheets import HEADER_WITHIN, Sheet, pick_cells

from .headers import EXTRA, is_extra, is_vague, recognise

EXPORTED_SHEETS = {"entries", "merges", "absent", "conflicts"}
MAX_EXTRA_NAME = 40
RESERVED_HEADERS = {
    *("words", "links", "status", "lowest_level", "suggestion", "suggestion_cause", "proposed"),
    *("printed_line", "sections", "candidates", "sources", "basis", "probability", "step", "column"),
}
"""The exports' own, which an extra column would be mistaken for."""
DERIVED_HEADERS = [
    {"lemma", "sources", "sections"},
    {"headword", "sections", "status"},
    {"lemma", "probability", "gold_level"},
    {"lemma", "section", "basis"},
    {"step", "count", "meaning"},
    {"sheet", "column", "explanation"},
]
"""What tells the exported gold, full list, predictions, funnel and explanations from lists of entries."""


@dataclass(frozen=True)
class Options:
    """What a person tells the import about a file."""

    mapping: Mapping[str, str] = field(default_factory=dict)
    """Header to field, or to "" for a column to ignore."""
    defaults: Mapping[str, str] = field(default_factory=dict)
    """Field to its value where the file gives none."""
    no_header: bool = False
    extra_columns: Sequence[str] = ()
    """Those that the project has already."""


@dataclass
class Layout:
    sheet: str
    headers: list[str]
    columns: dict[str, int]
    rows: list[tuple[int, list[str]]]
    defaults: dict[str, str]
    is_delimited: bool
    extras: dict[str, int]
    """The place of each extra column, by its name in the project."""

    def cells(self, fields: Sequence[str]) -> Iterator[list[str]]:
        """These fields of each row, empty where the row or the sheet lacks them."""
        places = [self.columns.get(name, -1) for name in fields]
        return (pick_cells(row, places) for _number, row in self.rows)

    @property
    def has_decisions(self) -> bool:
        return "lemma" in self.columns or ("decision" in self.columns and "level" not in self.columns)

    @property
    def has_lines(self) -> bool:
        return not self.has_decisions or "level" in self.columns or "level" in self.defaults


def layouts(sheets: Sequence[Sheet], options: Options, notes: list[str]) -> list[Layout]:
    """The sheets to read. What is assumed about them is added to `notes`."""
    if derived := [sheet for sheet in sheets if any(headers <= set(sheet.rows[0][1]) for headers in DERIVED_HEADERS)]:
        if not any(sheet.name == "entries" for sheet in sheets):
            raise Refusal("This export is derived from the entries, and cannot be imported. Import the entries sheet.")
        names = ", ".join(sheet.name for sheet in derived)
        notes.append(_("These sheets are derived, and are not read: %(names)s.") % {"names": names})
        sheets = [sheet for sheet in sheets if sheet not in derived]
    found = [(sheet, *_header(sheet, options)) for sheet in sheets]
    some_are_tables = any(index is not None and "entry" in recognise(rows[index][1]) for _sheet, rows, index in found)
    kept = []
    for sheet, rows, index in found:
        layout = _layout(sheet, rows, index, options)
        is_table = index is not None and "entry" in layout.columns
        if some_are_tables and not is_table and not parse_level(sheet.name):
            notes.append(_("Sheet “%(sheet)s” has no column of entries and is not read.") % {"sheet": sheet.name})
            continue
        kept.append(layout)
        if "entry" in layout.columns:
            notes += _assumptions(layout, rows, index)
    return kept


def _header(sheet: Sheet, options: Options) -> tuple[list[tuple[int, list[str]]], int | None]:
    """The sheet's rows, and which of them is the header if one is."""
    rows = sheet.rows
    scores = [len(named) * ("entry" in named) for named in (recognise(row) for _number, row in rows[:HEADER_WITHIN])]
    best = scores.index(max(scores))
    if (best or max(scores) < 2) and (items := _plain_list(sheet)):
        return items, None if options.no_header else _list_header(items)
    if options.no_header:
        return rows, None
    if max(scores) > 1:
        return rows, best
    widths = [sum(map(bool, map(str.strip, row))) for _number, row in rows[:HEADER_WITHIN]]
    first_wide = next((index for index, width in enumerate(widths) if width > 1), 0)
    return rows, min(best, first_wide) if max(scores) else first_wide


def _list_header(items: list[tuple[int, list[str]]]) -> int | None:
    """Words such as "mot" and "entrée" are a header only at the top of a list, or under a title and a gap."""
    names = [fold(cell) for _number, (cell,) in items[:HEADER_WITHIN]]
    has_title = len(items) > 1 and items[1][0] > items[0][0] + 1
    places = [names.index("entry")] if "entry" in names else [1, 0] if has_title else [0]
    return next((place for place in places if "entry" in recognise([names[place]])), None)


def _plain_list(sheet: Sheet) -> list[tuple[int, list[str]]]:
    """The sheet as one entry a row, if that is what it is. Commas within a line do not make it a table."""
    filled = {index for _number, row in sheet.rows for index, cell in enumerate(row) if cell.strip()}
    if len(filled) == 1:
        (column,) = filled
        return [(number, [row[column]]) for number, row in sheet.rows]
    if sheet.text is None:
        return []
    if _is_table([row for _number, row in sheet.rows]):
        return []
    lines = enumerate(map(str.strip, sheet.text.splitlines()), 1)
    return [(number, [_unquoted(line)]) for number, line in lines if line]


def _is_table(rows: list[list[str]]) -> bool:
    """Whether a text file's separators part columns. In a list, they are irregular or followed by a space."""
    width, count = Counter(map(len, rows)).most_common(1)[0]
    is_regular = width > 1 and count > len(rows) / 2
    is_tight = not all(cell.startswith(" ") for row in rows[:200] for cell in row[1:])
    header = next((row for row in rows[:HEADER_WITHIN] if len(row) > 1 and "entry" in recognise(row)), None)
    if header is None:
        return is_regular and is_tight
    return is_regular or is_tight or len(header) == len(rows[-1])


def _unquoted(line: str) -> str:
    cells = next(csv.reader([line])) if line[0] == line[-1] == '"' and len(line) > 1 else []
    return cells[0] if len(cells) == 1 else line


def _layout(sheet: Sheet, rows: list[tuple[int, list[str]]], index: int | None, options: Options) -> Layout:
    header = [] if index is None else rows[index][1]
    data = [each for each in rows[0 if index is None else index + 1 :] if len(header) < 2 or each[1] != header]
    width = len(header) or max(len(row) for _number, row in rows)
    headers = [tidy(header[place]) if header and header[place].strip() else f"#{place + 1}" for place in range(width)]
    columns = recognise(header) if header or width > 1 else {"entry": 0}
    place = columns.get("section_title")
    if place is not None and "pos" not in columns and is_vague(headers[place]):
        cells = [row[place] for _number, row in data[:200] if place < len(row) and row[place].strip()]
        if cells and all(map(parse_pos, cells)):
            columns["pos"] = columns.pop("section_title")
    columns = {name: place for name, place in columns.items() if headers[place] not in options.mapping}
    mapped = [(options.mapping[name], place) for place, name in enumerate(headers) if options.mapping.get(name)]
    mapped = [(name, place) for name, place in mapped if name != EXTRA]
    if len(dict(mapped)) < len(mapped):
        raise Refusal("Two columns are given the same meaning. Keep one.")
    columns |= dict(mapped)
    defaults = {name: value for name, value in options.defaults.items() if value}
    if level := parse_level(sheet.name):
        defaults["level"] = level
    extras = _extras(headers, set(columns.values()), options)
    return Layout(sheet.name, headers, columns, data, defaults, is_delimited=sheet.text is not None, extras=extras)


def _extras(headers: list[str], used: set[int], options: Options) -> dict[str, int]:
    known = {fold(name): name for name in options.extra_columns}
    extras = {}
    for place, header in enumerate(headers):
        is_kept = fold(header) in known or is_extra(header)
        if place not in used and options.mapping.get(header, EXTRA if is_kept else "") == EXTRA:
            extras[known.get(fold(header), header)] = place
    for name in extras:
        if len(name) > MAX_EXTRA_NAME or name.lower() in RESERVED_HEADERS or recognise([name]):
            raise Refusal("“%(name)s” cannot name an extra column. Give it another header.", name=name[:100])
    return extras


def _assumptions(layout: Layout, rows: list[tuple[int, list[str]]], index: int | None) -> Iterator[str]:
    where = f"{layout.sheet}: " if layout.sheet else ""
    if index is None:
        yield where + _("There is no header: every row is an entry.")
    elif index or len(layout.headers) == 1:
        yield where + _("The header is on row %(row)d. Entries start below it.") % {"row": rows[index][0]}
    if "level" not in layout.columns and parse_level(layout.sheet):
        yield where + _("The sheet's name gives the level.")
    if layout.has_lines and not {"chapter", "section", "section_title"} & {*layout.columns, *layout.defaults}:
        yield where + _("No section is given: the lines go into one named “Unsorted”.")
    used = {*layout.columns.values(), *layout.extras.values()}
    if layout.sheet not in EXPORTED_SHEETS and (
        ignored := [name for place, name in enumerate(layout.headers) if place not in used]
    ):
        yield where + _("Columns not read: %(names)s.") % {"names": ", ".join(ignored[:20])}
