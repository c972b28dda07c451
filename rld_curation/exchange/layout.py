"""How a file is understood: which sheets are read, and what each gives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from django.utils.translation import gettext as _

from rld_curation.language.levels import parse_level
from rld_curation.language.typography import tidy
from rld_curation.refusal import Refusal
from rld_curation.tables.cells import Sheet

from . import meanings as meaning
from .header_row import Parts, parts_of
from .heading_rows import Outline
from .meanings import Meanings
from .options import Options
from .shapes import Record, Shaper

EXPORTED_SHEETS = {"entries", "merges", "absent", "conflicts"}
DERIVED_HEADERS = [
    {"lemma", "sources", "sections"},
    {"headword", "sections", "status"},
    {"lemma", "probability", "gold_level"},
    {"lemma", "section", "basis"},
    {"step", "count", "meaning"},
    {"sheet", "column", "explanation"},
]
"""What tells the exported gold, full list, predictions, funnel and explanations from lists of entries."""
NAMED = 12


@dataclass
class Layout:
    sheet: str
    parts: Parts
    headers: list[str]
    meanings: Meanings
    defaults: dict[str, str]
    is_delimited: bool
    records: list[Record] = field(default_factory=list)

    @cached_property
    def columns(self) -> list[str]:
        """The fields that its records have, from a column or from a heading."""
        return list({**self.meanings.columns, **{name: 0 for record in self.records for name in record.cells}})

    @property
    def has_decisions(self) -> bool:
        return "lemma" in self.columns or "decision" in self.columns

    @property
    def has_lines(self) -> bool:
        return not self.has_decisions or "level" in self.columns or "level" in self.defaults


@dataclass
class Understanding:
    layouts: list[Layout] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)
    """Each sheet that is not read, and why."""
    notes: list[str] = field(default_factory=list)


def understand(sheets: Sequence[Sheet], options: Options) -> Understanding:
    _refuse_exports(sheets)
    understood, shared = Understanding(), Outline()
    layouts = [_layout(sheet, options) for sheet in sheets]
    has_tables = any(each.parts.header and each.meanings.has_entries for each in layouts)
    for sheet, layout in zip(sheets, layouts, strict=True):
        if reason := _reason_to_leave_out(sheet, layout, options, has_tables):
            understood.left_out[sheet.name] = reason
            understood.notes.append(
                _("Sheet “%(sheet)s” is not read: %(reason)s") % {"sheet": sheet.name, "reason": reason}
            )
            continue
        outline = Outline(shared.values, is_pos_outermost=shared.is_pos_outermost) if sheet.is_passage else Outline()
        shaper = Shaper(layout.meanings, None if options.no_headings else outline)
        shaper.follow_titles(layout.parts.above)
        layout.records, shared = list(shaper.records(layout.parts.below)), outline
        if layout.records or not sheet.is_passage:
            understood.layouts.append(layout)
        if layout.meanings.has_entries:
            where = f"{layout.sheet}: " if layout.sheet else ""
            understood.notes += [where + note for note in _assumptions(layout, shaper, sheet.is_passage)]
    return understood


def _refuse_exports(sheets: Sequence[Sheet]) -> None:
    headers = [set(sheet.rows[0][1]) for sheet in sheets]
    if any({"entry", "words", "links", "status"} <= each and not each & {"id", "context"} for each in headers):
        raise Refusal("This is the version for publication, which rewrites some lines. Import the full workbook.")
    if any(map(_is_derived, sheets)) and not any(sheet.name == "entries" for sheet in sheets):
        raise Refusal("This export is derived from the entries, and cannot be imported. Import the entries sheet.")


def _is_derived(sheet: Sheet) -> bool:
    return any(headers <= set(sheet.rows[0][1]) for headers in DERIVED_HEADERS)


def _reason_to_leave_out(sheet: Sheet, layout: Layout, options: Options, has_tables: bool) -> str:
    if _is_derived(sheet):
        return _("it is derived from the entries.")
    if sheet.name in options.sheets:
        return "" if options.sheets[sheet.name] else _("it was unticked.")
    if sheet.is_hidden:
        return _("it is hidden.")
    is_table = layout.meanings.has_entries and (layout.parts.header or len(layout.meanings.columns) > 1)
    is_wanted = is_table or sheet.is_passage or parse_level(sheet.name) or not has_tables
    return "" if is_wanted else _("it has no column of entries.")


def _layout(sheet: Sheet, options: Options) -> Layout:
    parts = parts_of(sheet, no_header=options.no_header)
    header = parts.header[1] if parts.header else []
    width = len(header) or max(len(row) for _number, row in parts.below)
    headers = [tidy(header[place]) if header and header[place].strip() else f"#{place + 1}" for place in range(width)]
    if header:
        found = meaning.of_header(header)
    else:  # Where a person names some columns of a file with no header, the others are not guessed.
        is_named = any(name in options.mapping for name in headers)
        found = Meanings() if is_named and width > 1 else meaning.of_cells(parts.below)
    defaults = {name: value for name, value in options.defaults.items() if value}
    if level := parse_level(sheet.name):
        defaults["level"] = level
    meanings = meaning.settled(found, headers, parts.below, options)
    return Layout(sheet.name, parts, headers, meanings, defaults, is_delimited=sheet.text is not None)


def _assumptions(layout: Layout, shaper: Shaper, is_passage: bool) -> Iterator[str]:
    header, across = layout.parts.header, layout.meanings.across
    if header is None and not is_passage:
        yield _("There is no header: every row is an entry.")
    elif header and (layout.parts.above or len(layout.headers) == 1):
        yield _("The header is on row %(row)d. Entries start below it.") % {"row": header[0]}
    if shaper.outline and (found := shaper.outline.found):
        names = " · ".join(found[:NAMED]) + " …" * (len(found) > NAMED)
        yield _("Rows read as headings: %(count)d (%(names)s).") % {"count": len(found), "names": names}
    if across:
        names = ", ".join(layout.headers[place] for place in across)
        yield _("These columns give their level or part of speech to their words: %(names)s.") % {"names": names}
    if shaper.totals:
        yield _("Rows left out as totals: %(rows)s.") % {"rows": ", ".join(map(str, shaper.totals[:NAMED]))}
    if "level" not in layout.columns and parse_level(layout.sheet):
        yield _("The sheet's name gives the level.")
    if (
        layout.records
        and layout.has_lines
        and not {"chapter", "section", "section_title"} & {*layout.columns, *layout.defaults}
    ):
        yield _("No section is given: the lines go into one named “Unsorted”.")
    used = layout.meanings.by_place
    ignored = [name for place, name in enumerate(layout.headers) if place not in used]
    if ignored and layout.sheet not in EXPORTED_SHEETS:
        yield _("Columns not read: %(names)s.") % {"names": ", ".join(ignored[:20])}
