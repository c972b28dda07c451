"""Reading order: cutting a page into columns and tables, each read from the top."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from statistics import median

from rld_curation.ocr.boxes import X_HEIGHT, Box
from rld_curation.ocr.phrases import Fragment
from rld_curation.ocr.roles import is_heading, names_pos
from rld_curation.ocr.spelling import Frequency
from rld_curation.ocr.tables import annotates, read_table

Phrases = Sequence[Fragment]
Group = list[list[Fragment]]  # a column, then any that annotate it
NUMBERING = re.compile(r"(?:\d{1,2}\.)+\d{0,2}|[IVX]+\.|[A-Z][.)]")


@dataclass(frozen=True)
class PrintColumn:
    lines: list[Fragment]
    measure: float  # the length that its lines seem allowed to reach
    is_table: bool = False  # then its lines are whole cells


def arrange(phrases: Phrases, frequency: Frequency) -> list[PrintColumn]:
    groups = _cut(_with_numbers_attached(phrases)) if phrases else []
    columns = [words for words, *_ in groups]
    return [
        PrintColumn(
            list(read_table(words, notes, frequency)) if notes else words, _measure(words, columns), bool(notes)
        )
        for words, *notes in groups
    ]


def _measure(column: Phrases, columns: Sequence[Phrases]) -> float:
    """A column of short lines does not show its own width, but its neighbours and its distance from them do."""
    own, *boxes = (Box.around(line.box for line in each) for each in (column, *columns))
    beside = [other.left - own.left for other in boxes if other.top < own.bottom and own.top < other.bottom]
    to_next = min((distance for distance in beside if distance > 0), default=0)
    room = to_next or min((-distance for distance in beside if distance < 0), default=0)
    # Near the spine, letters and columns narrow alike.
    narrowing = min(_letter_width(column) / _letter_width([line for other in columns for line in other]), 1)
    return max(own.width, 0.8 * room, *(narrowing * other.width for other in boxes if other.width <= room))


def _letter_width(phrases: Phrases) -> float:
    return median(phrase.box.width / len(phrase.text) for phrase in phrases)


def _cut(phrases: Phrases) -> list[Group]:
    parts = _split_above_pos_headings(phrases)
    if len(parts) == 1:
        parts = _split_at_gutters(phrases)
        if len(parts) > 1:
            return [each for group in _side_by_side(parts) for each in ([group] if group[1:] else _cut(group[0]))]
        parts = _split_at_spanning_lines(phrases)
    if len(parts) == 1:
        return [[_in_order(phrases)]]
    return [group for part in parts for group in _cut(part)]


def _side_by_side(columns: Sequence[Phrases]) -> list[Group]:
    groups: list[Group] = []
    for column in map(_in_order, columns):
        if groups and annotates(column, groups[-1][0]):
            groups[-1].append(column)
        else:
            groups.append([column])
    return groups


def _in_order(phrases: Phrases) -> list[Fragment]:
    return [phrase for row in _rows(phrases) for phrase in row]


def _split_above_pos_headings(phrases: Phrases) -> list[list[Fragment]]:
    """A row such as "Noms, Verbes" starts its columns afresh, and a title over it belongs to them all."""
    rows = _rows(phrases)
    for index, row in enumerate(rows):
        is_header = len(row) > 1 and all(names_pos(phrase) or is_heading(phrase) for phrase in row)
        if index and is_header and sum(map(names_pos, row)) > 1:
            title = index - (index > 1 and len(rows[index - 1]) == 1 and is_heading(rows[index - 1][0]))
            parts = (rows[:title], rows[title:index], rows[index:])
            return [[phrase for row in part for phrase in row] for part in parts if part]
    return [list(phrases)]


def _split_at_gutters(phrases: Phrases) -> list[list[Fragment]]:
    columns: list[list[Fragment]] = []
    reached = -inf
    for phrase in sorted(phrases, key=lambda phrase: phrase.box.left):
        if phrase.box.left > reached:
            columns.append([])
        columns[-1].append(phrase)
        # In a photo the columns lean, and the end of a long line may stand under the next column's start.
        reached = max(reached, phrase.box.right - min(0.15 * phrase.box.width, 3 * X_HEIGHT))
    return columns


def _split_at_spanning_lines(phrases: Phrases) -> list[list[Fragment]]:
    """Bands from top to bottom: the longest run of rows that has columns, and what is above and below it."""
    rows = _rows(phrases)
    best = range(0)
    for seed, row in enumerate(rows):
        if len(row) > 1 and seed not in best:
            best = max(best, _grow_band(rows, seed), key=len)
    parts = (rows[: best.start], rows[best.start : best.stop], rows[best.stop :])
    return [[phrase for row in part for phrase in row] for part in parts if part]


def _grow_band(rows: Sequence[Phrases], seed: int) -> range:
    band, start, stop = list(rows[seed]), seed, seed + 1

    def takes(row: Phrases) -> bool:
        return len(_split_at_gutters([*band, *row])) >= max(len(_split_at_gutters(band)), 2)

    while stop < len(rows) and takes(rows[stop]):
        band += rows[stop]
        stop += 1
    while start > 0 and takes(rows[start - 1]):
        start -= 1
        band += rows[start]
    return range(start, stop)


def _rows(phrases: Phrases) -> list[list[Fragment]]:
    rows: list[list[Fragment]] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.box.middle):
        if not rows or not rows[-1][0].box.is_level_with(phrase.box):
            rows.append([])
        rows[-1].append(phrase)
    return [sorted(row, key=lambda phrase: phrase.box.left) for row in rows]


def _with_numbers_attached(phrases: Phrases) -> list[Fragment]:
    """A heading's number is often a tab away from its title."""
    result = list(phrases)
    for number in phrases:
        if NUMBERING.fullmatch(number.text) and number in result:
            titles = [
                phrase
                for phrase in result
                if phrase.box.is_level_with(number.box) and 0 < phrase.box.left - number.box.right < 8 * X_HEIGHT
            ]
            if title := min(titles, key=lambda phrase: phrase.box.left, default=None):
                result.remove(number)
                result[result.index(title)] = number.followed_by(title)
    return result
