"""Reading order: cutting a page into columns and table cells, each read from the top."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import inf

from rld_curation.language.tags import parse_pos
from rld_curation.ocr.boxes import Box
from rld_curation.ocr.ink import X_HEIGHT
from rld_curation.ocr.phrases import Fragment, bounds

Phrases = Sequence[Fragment]
NUMBERING = re.compile(r"(?:\d{1,2}\.)+\d{0,2}|[IVX]+\.|[A-Z][.)]")


@dataclass(frozen=True)
class PrintColumn:
    lines: list[Fragment]
    measure: float  # the length that its lines seem allowed to reach


def arrange(phrases: Phrases, rules: Sequence[Box]) -> list[PrintColumn]:
    columns = _cut(_with_numbers_attached(phrases), rules) if phrases else []
    boxes = [_upright_bounds(lines) for lines in columns]
    return [PrintColumn(lines, _measure(box, boxes)) for lines, box in zip(columns, boxes, strict=True)]


def _upright_bounds(lines: Phrases) -> Box:
    """As wide as the longest line, since a column that leans covers more than its width."""
    box = bounds(lines)
    return box._replace(right=box.left + max(line.box.width for line in lines))


def _measure(column: Box, columns: Sequence[Box]) -> float:
    """A column of short lines does not show its own width, but its neighbours and its distance from them do."""
    beside = [other.left - column.left for other in columns if other.top < column.bottom and column.top < other.bottom]
    to_next = min((distance for distance in beside if distance > 0), default=0)
    to_previous = min((-distance for distance in beside if distance < 0), default=0)
    room = to_next or to_previous
    widths = [other.width for other in columns if other.width <= room]
    return max(column.width, 0.8 * room, *widths)


def _cut(phrases: Phrases, rules: Sequence[Box]) -> list[list[Fragment]]:
    parts = _split_at_gutters(phrases)
    if len(parts) == 1:
        parts = _split_at_spanning_lines(phrases)
    elif tops := _table_rows(parts, rules):
        return [column for cell in _cells(parts, tops) for column in _cut(cell, [])]
    if len(parts) == 1:
        return [[phrase for row in _rows(phrases) for phrase in row]]
    return [column for part in parts for column in _cut(part, rules)]


def _cells(columns: Sequence[Phrases], tops: Sequence[float]) -> Iterator[Phrases]:
    # A part of speech applies to what follows it, so it is read first wherever it stands in the row.
    labels = [[replace(phrase, labels_row=True) for phrase in column] for column in columns if _names_pos(column)]
    others = [column for column in columns if not _names_pos(column)]
    for top, bottom in pairwise([-inf, *tops, inf]):
        for column in (*labels, *others):
            if cell := [phrase for phrase in column if top <= phrase.box.middle < bottom]:
                yield cell


def _table_rows(columns: Sequence[Phrases], rules: Sequence[Box]) -> list[float]:
    """Where the rows start, if these columns are those of a table."""
    first, last = bounds(columns[0]), bounds(columns[-1])
    page = Box.around(map(bounds, columns))
    inner = [rule for rule in rules if page.top < rule.middle < page.bottom]
    starts = [rule for rule in inner if rule.left < first.left + X_HEIGHT < rule.right]
    ruled = [
        start.middle
        for start in starts
        if any(abs(rule.middle - start.middle) < X_HEIGHT and rule.left < last.left < rule.right for rule in inner)
    ]
    if len(ruled) >= 2:
        return sorted(ruled)
    labels = next(filter(_names_pos, columns), [])
    return sorted(label.box.top - 0.4 * X_HEIGHT for label in labels)


def _names_pos(column: Phrases) -> bool:
    return sum(bool(parse_pos(phrase.text)) for phrase in column) > max(0.6 * len(column), 1)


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
    crowded = [index for index, row in enumerate(rows) if len(row) > 1]
    best = range(0)
    for seed in crowded:
        if seed not in best:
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
            if titles:
                title = min(titles, key=lambda phrase: phrase.box.left)
                result.remove(number)
                result[result.index(title)] = number.followed_by(title)
    return result
