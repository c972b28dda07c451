"""What each column of a sheet holds: by its header, by a person's choice or, with no header, by its cells."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from rld_curation.language.profiles import cell_words
from rld_curation.language.tags import parse_pos
from rld_curation.language.typography import fold
from rld_curation.refusal import Refusal
from rld_curation.tables.cells import NumberedRow, pick_cells

from .headers import EXTRA, is_extra, is_vague, recognise
from .options import Options
from .titles import Across, across_of, coded_level, is_plural, names_phrases

SAMPLE = 200
MOSTLY = 0.8
MAX_EXTRA_NAME = 40
RESERVED_HEADERS = {
    *("words", "links", "status", "lowest_level", "suggestion_cause", "proposed"),
    *("printed_line", "sections", "candidates", "sources", "basis", "probability", "step", "column"),
}
"""The exports' own, which an extra column would be mistaken for."""
YES, NO = set(cell_words("yes")), set(cell_words("no"))
WORDS_IN_A_GRID_CELL = 3


@dataclass
class Meanings:
    columns: dict[str, int] = field(default_factory=dict)
    across: dict[int, Across] = field(default_factory=dict)
    extras: dict[str, int] = field(default_factory=dict)
    """By their names in the project."""

    @property
    def has_entries(self) -> bool:
        return "entry" in self.columns or bool(self.across)

    @property
    def by_place(self) -> dict[int, str]:
        named = {place: name for name, place in self.columns.items()}
        return (
            named
            | dict.fromkeys(self.extras.values(), EXTRA)
            | {place: str(each) for place, each in self.across.items()}
        )


def of_header(header: list[str], rows: Sequence[NumberedRow] = ()) -> Meanings:
    columns = recognise(header)
    found = {place: across_of(text) for place, text in enumerate(header) if place not in columns.values()}
    across = {place: each for place, each in found.items() if any(each)}
    if "entry" in columns and _is_one_among_others(header[columns["entry"]], across, rows):
        across[columns.pop("entry")] = Across()
    if "entry" in columns:  # Ticks, for what no column gives.
        across = {
            place: each
            for place, each in across.items()
            if not ((each.level and "level" in columns) or (each.pos and "pos" in columns))
        }
        return Meanings(columns, across if len(set(across.values())) > 1 else {})
    if across:
        across |= {place: Across() for place in found if names_phrases(header[place])}
    are_plurals = len(across) > 1 and all(is_plural(header[place]) for place in across)
    is_enough = len(set(across.values())) > 1 or columns or are_plurals or any(map(is_extra, header))
    return Meanings(columns, dict(sorted(across.items())) if is_enough else {})


def _is_one_among_others(name: str, across: dict[int, Across], rows: Sequence[NumberedRow]) -> bool:
    """Whether the columns beside "Mots" or "Expressions" hold words too, and not ticks."""
    if not across or not (
        names_phrases(name) or (len(set(across.values())) > 1 and all(each.pos for each in across.values()))
    ):
        return False
    cells = [fold(cell) for _number, row in rows[:SAMPLE] for cell in pick_cells(row, across) if cell.strip()]
    words = [cell for cell in cells if sum(map(str.isalpha, cell)) > 1 and cell not in YES and cell not in NO]
    return len(words) > len(cells) / 2 if cells else names_phrases(name)


def of_grid(rows: list[NumberedRow]) -> Meanings | None:
    """Three or more columns of short text and nothing else are all words, set out to save space."""
    places = cells_by_column(rows)
    if len(places) < 3 or of_cells(rows).columns.keys() != {"entry", "context"}:
        return None
    is_short = all(len(cell.split()) <= WORDS_IN_A_GRID_CELL for cells in places.values() for cell in cells)
    return Meanings(across=dict.fromkeys(places, Across())) if is_short else None


def of_cells(rows: list[NumberedRow]) -> Meanings:
    """The first column of text is the entries, and the second their contexts."""
    tests: dict[str, Callable[[str], object]] = {
        "level": coded_level,
        "section": re.compile(r"\d+(?:\.\d+)+(?: .*)?").fullmatch,
        "page": re.compile(r"(?:p\. ?)?\d{1,5}").fullmatch,
        "pos": parse_pos,
    }
    columns: dict[str, int] = {}
    by_column = cells_by_column(rows)
    is_short = all(len(cells) < 3 for cells in by_column.values())
    for place, cells in by_column.items():
        fitting = [name for name, test in tests.items() if sum(map(bool, map(test, cells))) >= MOSTLY * len(cells)]
        if "entry" not in columns and fitting == ["pos"] and all(map(str.isalpha, cells)) and is_short:
            fitting = []  # "nom" and "art" are words too.
        if name := next((name for name in (*fitting, "entry", "context") if name not in columns), ""):
            columns[name] = place
    return Meanings(columns if "entry" in columns else {"entry": 0})


def cells_by_column(rows: list[NumberedRow]) -> dict[int, list[str]]:
    """The first cells of each column that has some. A row of one cell may be a heading, and is left aside."""
    sample = [row for _number, row in rows[:SAMPLE]]
    wide = [row for row in sample if sum(map(bool, row)) > 1] or sample
    columns = (list(filter(None, map(str.strip, cells))) for cells in zip_longest(*wide, fillvalue=""))
    return {place: cells for place, cells in enumerate(columns) if cells}


def settled(found: Meanings, headers: list[str], rows: list[NumberedRow], options: Options) -> Meanings:
    """With what a vague header turns out to hold, the person's choices, and the extra columns."""
    columns, place = dict(found.columns), found.columns.get("section_title")
    if place is not None and "pos" not in columns and is_vague(headers[place]):
        cells = [row[place] for _number, row in rows[:SAMPLE] if place < len(row) and row[place].strip()]
        if cells and all(map(parse_pos, cells)):
            columns["pos"] = columns.pop("section_title")
    chosen = {place: options.mapping[header] for place, header in enumerate(headers) if header in options.mapping}
    across = {place: each for place, each in found.across.items() if place not in chosen}
    across |= {place: Across(*name.split(":")[1:]) for place, name in chosen.items() if name.startswith("across:")}
    named = [(name, place) for place, name in chosen.items() if name not in ("", EXTRA) and place not in across]
    if len(dict(named)) < len(named):
        raise Refusal("Two columns are given the same meaning. Keep one.")
    columns = {name: place for name, place in columns.items() if place not in chosen} | dict(named)
    return Meanings(columns, across, _extras(headers, {*columns.values(), *across}, options))


def _extras(headers: list[str], used: set[int], options: Options) -> dict[str, int]:
    known = {fold(name): name for name in options.extra_columns}
    extras = {}
    for place, header in enumerate(headers):
        is_kept = fold(header) in known or (is_extra(header) and header.lower() not in RESERVED_HEADERS)
        if place not in used and options.mapping.get(header, EXTRA if is_kept else "") == EXTRA:
            extras[known.get(fold(header), header)] = place
    for name in extras:
        if len(name) > MAX_EXTRA_NAME or name.lower() in RESERVED_HEADERS or recognise([name]):
            raise Refusal("“%(name)s” cannot name an extra column. Give it another header.", name=name[:100])
    return extras
