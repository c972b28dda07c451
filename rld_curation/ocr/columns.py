"""Reading order: cutting a page into columns and table cells, each read from the top."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from rld_curation.language.tags import parse_pos
from rld_curation.ocr.boxes import Box
from rld_curation.ocr.ink import X_HEIGHT
from rld_curation.ocr.phrases import Phrase, bounds

Phrases = Sequence[Phrase]
NUMBERING = re.compile(r"(?:\d{1,2}\.)+\d{0,2}|[IVX]+\.|[A-Z][.)]")


@dataclass(frozen=True)
class Column:
    lines: list[Phrase]
    room: float  # from its left edge to the next column, or to the end of the page's text
    measure: float  # the longest line in any of the columns beside it that would fit in it
    is_cell: bool = False


def arrange(phrases: Phrases, rules: Sequence[Box]) -> list[Column]:
    if not phrases:
        return []
    phrases = _with_numbers_attached(phrases)
    return _cut(phrases, rules, bounds(phrases).right, phrases)


def _cut(phrases: Phrases, rules: Sequence[Box], limit: float, beside: Phrases, is_cell: bool = False) -> list[Column]:
    columns = _split_at_gutters(phrases)
    if len(columns) == 1:
        bands = _split_at_spanning_lines(phrases)
        if len(bands) > 1:
            return [column for band in bands for column in _cut(band, rules, limit, beside, is_cell)]
        room = limit - bounds(phrases).left
        measure = max(phrase.box.width for phrase in beside if phrase.box.width <= room or phrase in phrases)
        return [Column([phrase for row in _rows(phrases) for phrase in row], room, measure, is_cell)]
    limits = [*(bounds(column).left for column in columns[1:]), limit]
    if tops := _table_rows(columns, rules):
        return _cut_table(columns, limits, tops)
    return [part for column, end in zip(columns, limits, strict=True) for part in _cut(column, rules, end, phrases)]


def _cut_table(columns: Sequence[Phrases], limits: Sequence[float], tops: Sequence[float]) -> list[Column]:
    # A part of speech applies to what follows it, so it is read first wherever it stands in the row.
    order = sorted(zip(columns, limits, strict=True), key=lambda pair: not _names_parts_of_speech(pair[0]))
    cells = []
    for top, bottom in pairwise([-float("inf"), *tops, float("inf")]):
        for column, limit in order:
            if cell := [phrase for phrase in column if top <= phrase.box.middle < bottom]:
                cells += _cut(cell, [], limit, column, is_cell=True)
    return cells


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
    labels = next(filter(_names_parts_of_speech, columns), [])
    return sorted(label.box.top - 0.4 * X_HEIGHT for label in labels)


def _names_parts_of_speech(column: Phrases) -> bool:
    return sum(bool(parse_pos(phrase.text)) for phrase in column) > max(0.6 * len(column), 1)


def _split_at_gutters(phrases: Phrases) -> list[list[Phrase]]:
    columns: list[list[Phrase]] = []
    reached = -float("inf")
    for phrase in sorted(phrases, key=lambda phrase: phrase.box.left):
        if phrase.box.left > reached:
            columns.append([])
        columns[-1].append(phrase)
        # In a photo the columns lean, and the end of a long line may stand under the next column's start.
        reached = max(reached, phrase.box.right - min(0.15 * phrase.box.width, 3 * X_HEIGHT))
    return columns


def _split_at_spanning_lines(phrases: Phrases) -> list[list[Phrase]]:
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


def _rows(phrases: Phrases) -> list[list[Phrase]]:
    rows: list[list[Phrase]] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.box.middle):
        if not rows or not rows[-1][0].box.is_level_with(phrase.box):
            rows.append([])
        rows[-1].append(phrase)
    return [sorted(row, key=lambda phrase: phrase.box.left) for row in rows]


def _with_numbers_attached(phrases: Phrases) -> list[Phrase]:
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
