"""How a file is understood: which sheets are read, and what each gives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from django.utils.translation import gettext as _

from rld_curation.entries.outline import unsorted
from rld_curation.language.levels import parse_level
from rld_curation.language.typography import tidy
from rld_curation.refusal import Refusal
from rld_curation.tables.cells import NumberedRow, Sheet

from . import meanings as meaning
from .blocks import bands_of
from .header_row import Parts
from .meanings import Meanings
from .nesting import Outline
from .options import Options
from .shapes import Record, Shaper
from .titles import of_sheet_name
from .totals import holds_only_counts

EXPORTED_SHEETS = {"entries", "merges", "absent", "conflicts"}
DERIVED_HEADERS = [
    {"lemma", "sources", "sections"},
    {"headword", "sections", "status"},
    {"lemma", "probability", "gold_level"},
    {"lemma", "section", "basis"},
    {"lemma", "tag", "expert_level"},
    {"step", "count", "meaning"},
    {"sheet", "column", "explanation"},
]
"""What tells the exported gold, full list, predictions, funnel and explanations from lists of entries."""
NAMED = 12
SHORTEST_LIST = 3


@dataclass
class Layout:
    """One table. A sheet may hold several."""

    sheet: str
    parts: Parts
    headers: list[str]
    meanings: Meanings
    defaults: dict[str, str]
    is_delimited: bool
    records: list[Record] = field(default_factory=list)
    titles: list[NumberedRow] = field(default_factory=list)
    """The rows above the header that give nothing."""

    @property
    def words_above(self) -> list[int]:
        """Those of them that look like a list of words."""
        rows = [number for number, row in self.titles if "".join(row).strip()[:1].islower()]
        return rows if len(rows) >= SHORTEST_LIST else []

    @cached_property
    def filled_headers(self) -> dict[int, str]:
        """By place, without the columns that have neither a name nor a cell."""
        return {
            place: name
            for place, name in enumerate(self.headers)
            if name != f"#{place + 1}"
            or any(place < len(row) and row[place].strip() for _number, row in self.parts.below)
        }

    @property
    def holds_counts(self) -> bool:
        return holds_only_counts(self.parts.below, self.meanings)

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
    understood, outline = Understanding(), Outline()
    tables = [
        [[_layout(sheet, parts, options) for parts in band] for band in bands_of(sheet, no_header=options.no_header)]
        for sheet in sheets
    ]
    layouts = [[layout for band in bands for layout in band] for bands in tables]
    has_tables = any(each.parts.header and each.meanings.has_entries for own in layouts for each in own)
    for sheet, bands, own in zip(sheets, tables, layouts, strict=True):
        if reason := _reason_to_leave_out(sheet, own, options, has_tables):
            understood.left_out[sheet.name] = reason
            understood.notes.append(
                _("Sheet “%(sheet)s” is not read: %(reason)s") % {"sheet": sheet.name, "reason": reason}
            )
            continue
        outline = outline if sheet.is_passage else Outline()
        for band in bands:
            outlines = [outline.continued() for _layout in band]
            for layout, outline in zip(band, outlines, strict=True):
                understood.notes += _shape(
                    layout, outline, options, is_passage=sheet.is_passage, is_alone=len(own) == 1
                )
        understood.layouts += [each for each in own if each.records] or ([] if sheet.is_passage else own[:1])
    understood.notes = list(dict.fromkeys(understood.notes))
    return understood


def _shape(layout: Layout, outline: Outline, options: Options, *, is_passage: bool, is_alone: bool) -> list[str]:
    """Give a table its records, and say what was assumed."""
    no_section = layout.defaults.get("section") or unsorted().code
    shaper = Shaper(layout.meanings, None if options.no_headings else outline, no_section)
    layout.titles = shaper.follow_titles(layout.parts.above)
    if layout.holds_counts and not is_alone:
        shaper.totals = [number for number, _row in layout.parts.below]
    else:
        layout.records = shaper.records(layout.parts.below)
    where = f"{layout.sheet}: " if layout.sheet else ""
    return [where + note for note in _assumptions(layout, shaper, is_passage)] if layout.meanings.has_entries else []


def _is_for_publication(headers: set[str]) -> bool:
    is_entries = {"words", "links", "status"} <= headers and not headers & {"id", "context"}
    return is_entries or ({"headword", "cause", "approved_on"} <= headers and "proposed_by" not in headers)


def _refuse_exports(sheets: Sequence[Sheet]) -> None:
    headers = [set(sheet.rows[0][1]) for sheet in sheets]
    if any(_is_for_publication(each) for each in headers):
        raise Refusal("This is the version for publication, which lacks the printed lines. Import the full workbook.")
    if any(map(_is_derived, sheets)) and not any(sheet.name == "entries" for sheet in sheets):
        raise Refusal("This export is derived from the entries, and cannot be imported. Import the entries sheet.")


def _is_derived(sheet: Sheet) -> bool:
    return any(headers <= set(sheet.rows[0][1]) for headers in DERIVED_HEADERS)


def _reason_to_leave_out(sheet: Sheet, layouts: list[Layout], options: Options, has_tables: bool) -> str:
    if _is_derived(sheet):
        return _("it is derived from the entries.")
    if sheet.name in options.sheets:
        return "" if options.sheets[sheet.name] else _("it was unticked.")
    if sheet.is_hidden:
        return _("it is hidden.")
    if all(each.holds_counts for each in layouts):
        return _("it holds only numbers.")
    is_table = any(
        each.meanings.has_entries and (each.parts.header or len(each.meanings.columns) > 1) for each in layouts
    )
    is_wanted = is_table or sheet.is_passage or of_sheet_name(sheet.name) or not has_tables
    return "" if is_wanted else _("it has no column of entries.")


def _layout(sheet: Sheet, parts: Parts, options: Options) -> Layout:
    header = parts.header[1] if parts.header else []
    width = len(header) or max(len(row) for _number, row in parts.below)
    headers = [tidy(header[place]) if header and header[place].strip() else f"#{place + 1}" for place in range(width)]
    if header:
        found = meaning.of_header(header, parts.below)
    elif width > 1 and any(name in options.mapping for name in headers) and not sheet.is_passage:
        found = Meanings()  # Where a person names some columns of a file with no header, the others are not guessed.
    else:
        found = (sheet.is_passage and meaning.of_grid(parts.below)) or meaning.of_cells(parts.below)
    meanings = meaning.settled(found, headers, parts.below, options)
    defaults = {name: value for name, value in options.defaults.items() if value} | _from_name(sheet.name, meanings)
    return Layout(sheet.name, parts, headers, meanings, defaults, is_delimited=sheet.text is not None)


def _from_name(sheet: str, meanings: Meanings) -> dict[str, str]:
    """A name that is more than a level says nothing of what the table has a column for."""
    given = of_sheet_name(sheet)
    return {name: value for name, value in given.items() if name not in meanings.columns or parse_level(sheet)}


def _assumptions(layout: Layout, shaper: Shaper, is_passage: bool) -> Iterator[str]:
    header, across = layout.parts.header, layout.meanings.across
    if header is None and not is_passage:
        yield _("There is no header: every row is an entry.")
    elif header and (layout.parts.above or len(layout.headers) == 1):
        yield _("The header is on row %(row)d. Entries start below it.") % {"row": header[0]}
    if layout.titles:
        names = " · ".join(tidy(" ".join(row))[:40] for _number, row in layout.titles)
        yield _("Rows above the header are not read: %(names)s.") % {"names": names}
    if header is None and (place := layout.meanings.columns.get("context")) is not None:
        yield _("Column %(name)s is read as the words' contexts.") % {"name": layout.headers[place]}
    if shaper.outline and (found := shaper.outline.found):
        names = " · ".join(found[:NAMED]) + " …" * (len(found) > NAMED)
        yield _("Rows read as headings: %(count)d (%(names)s).") % {"count": len(found), "names": names}
    if names := ", ".join(layout.headers[place] for place, each in across.items() if not any(each)):
        yield _("Each cell of these columns is an entry: %(names)s.") % {"names": names}
    if names := ", ".join(layout.headers[place] for place, each in across.items() if any(each)):
        yield _("These columns give their level or part of speech to their words: %(names)s.") % {"names": names}
    if shaper.totals:
        yield _("Rows left out as totals: %(rows)s.") % {"rows": ", ".join(map(str, shaper.totals[:NAMED]))}
    if "level" not in layout.columns and "level" in of_sheet_name(layout.sheet):
        yield _("The sheet's name gives the level.")
    if "pos" not in layout.columns and "pos" in of_sheet_name(layout.sheet):
        yield _("The sheet's name gives the part of speech.")
    if (
        layout.records
        and layout.has_lines
        and not {"chapter", "section", "section_title"} & {*layout.columns, *layout.defaults}
    ):
        yield _("No section is given: the lines go into one named “Unsorted”.")
    used = layout.meanings.by_place
    ignored = [name for place, name in layout.filled_headers.items() if place not in used]
    if ignored and layout.sheet not in EXPORTED_SHEETS:
        yield _("Columns not read: %(names)s.") % {"names": ", ".join(ignored[:20])}
