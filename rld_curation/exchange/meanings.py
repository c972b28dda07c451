"""What each column of a sheet holds: by its header, by a person's choice or, with no header, by its cells."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from rld_curation.language.levels import parse_level
from rld_curation.language.tags import parse_pos
from rld_curation.language.typography import fold
from rld_curation.refusal import Refusal
from rld_curation.tables.cells import NumberedRow

from .headers import EXTRA, is_extra, is_vague, recognise
from .options import Options

SAMPLE = 200
MOSTLY = 0.8
MAX_EXTRA_NAME = 40
RESERVED_HEADERS = {
    *("words", "links", "status", "lowest_level", "suggestion_cause", "proposed"),
    *("printed_line", "sections", "candidates", "sources", "basis", "probability", "step", "column"),
}
"""The exports' own, which an extra column would be mistaken for."""
_LEVEL_CODE = re.compile(r"\b[abc][12]\b", re.IGNORECASE)


class Across(NamedTuple):
    """A column headed by a level, a part of speech or both. It holds words, or ticks beside a column of words."""

    level: str = ""
    pos: str = ""

    @classmethod
    def named(cls, header: str) -> "Across":
        if level := coded_level(header):
            return cls(level=level)
        code, rest = _LEVEL_CODE.search(header), _LEVEL_CODE.sub("", header).strip(" -–:")
        tag = parse_pos(rest) if len(rest) > 2 or "." in rest else ""
        return cls(code[0].upper() if code else "", tag) if tag else cls()

    def __str__(self) -> str:
        return ":".join(("across", *self))


def coded_level(text: str) -> str:
    """The level of "Niveau A1", but not of "seuil", which is also a word to learn."""
    return parse_level(text) if len(text) < 60 and _LEVEL_CODE.search(text.replace("_", " ")) else ""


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


def of_header(header: list[str]) -> Meanings:
    columns = recognise(header)
    found = {place: Across.named(text) for place, text in enumerate(header) if place not in columns.values()}
    across = {place: each for place, each in found.items() if any(each)}
    if "entry" in columns:  # Ticks, for what no column gives.
        across = {
            place: each
            for place, each in across.items()
            if not ((each.level and "level" in columns) or (each.pos and "pos" in columns))
        }
    is_enough = len(set(across.values())) > 1 or (columns and "entry" not in columns)
    return Meanings(columns, across if is_enough else {})


def of_cells(rows: list[NumberedRow]) -> Meanings:
    """The first column of text is the entries, and the second their contexts."""
    tests: dict[str, Callable[[str], object]] = {
        "level": coded_level,
        "section": re.compile(r"\d+(?:\.\d+)+(?: .*)?").fullmatch,
        "page": re.compile(r"(?:p\. ?)?\d{1,5}").fullmatch,
        "pos": parse_pos,
    }
    columns: dict[str, int] = {}
    wide = [row for _number, row in rows[:SAMPLE] if sum(map(bool, row)) > 1] or [row for _number, row in rows[:SAMPLE]]
    for place in range(max(map(len, wide))):
        if cells := [row[place].strip() for row in wide if place < len(row) and row[place].strip()]:
            fitting = [name for name, test in tests.items() if sum(map(bool, map(test, cells))) >= MOSTLY * len(cells)]
            if "entry" not in columns and fitting == ["pos"] and all(map(str.isalpha, cells)) and len(wide) < 3:
                fitting = []  # "nom" and "art" are words too.
            if name := next((name for name in (*fitting, "entry", "context") if name not in columns), ""):
                columns[name] = place
    return Meanings(columns if "entry" in columns else {"entry": 0})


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
