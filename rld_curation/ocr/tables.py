"""Tables: a column of words, with their examples or parts of speech beside them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise

from rld_curation.language.tags import parse_pos
from rld_curation.ocr.boxes import X_HEIGHT
from rld_curation.ocr.lines import LineRole
from rld_curation.ocr.phrases import Fragment, open_brackets
from rld_curation.ocr.roles import SECTION_NUMBER, is_heading, names_pos
from rld_curation.ocr.spelling import Frequency

Column = Sequence[Fragment]  # from the top down
OPENS_SENTENCE = re.compile(r"\W*[A-ZÀ-Ý]")
ENDS_SENTENCE = re.compile(r"[.!?…][ »”“\"]*$")


def annotates(column: Column, words: Column) -> bool:
    """Whether a column holds the examples or the parts of speech of the words on its left."""
    if not (_holds_pos(column) or _holds_examples(column)) or _holds_examples(words):
        return False
    beside = sum(any(abs(word.box.middle - line.box.middle) < 1.5 * X_HEIGHT for line in column) for word in words)
    level = sum(any(abs(word.box.middle - line.box.middle) < 1.5 * X_HEIGHT for word in words) for line in column)
    return beside >= 0.5 * len(words) or level >= max(0.9 * len(column), 2)


def read_table(words: Column, others: Sequence[Column], frequency: Frequency) -> Iterator[Fragment]:
    """Row by row. A part of speech applies to what follows it, so it comes first."""
    labels = [line for column in others if _holds_pos(column) for line in column]
    examples = [line for column in others if not _holds_pos(column) for line in column]
    cells = _word_cells(words, [*labels, *examples], frequency)
    owned: list[list[Fragment]] = [[] for _ in cells]
    for sentence in _sentences(examples, cells, frequency):
        owned[_row_of(sentence, cells)].append(sentence)
    for index, (cell, sentences) in enumerate(zip(cells, owned, strict=True)):
        own_labels = [label for label in labels if _row_of(label, cells) == index]
        yield from (replace(each, role=LineRole.POS if parse_pos(each.text) else LineRole.NOISE) for each in own_labels)
        if not sentences:
            yield cell
            continue
        example = reduce(Fragment.followed_by, sentences)
        # Words are often bold or italic in a table. Over the examples' own heading, though, stands a heading.
        is_header = index == 0 and is_heading(example) and not ENDS_SENTENCE.search(example.text)
        role = LineRole.POS if names_pos(cell) and not own_labels else LineRole.NOISE if is_header else LineRole.ENTRY
        yield replace(cell, role=role)
        yield replace(example, role=LineRole.CONTEXT)


def _holds_pos(column: Column) -> bool:
    return sum(bool(parse_pos(line.text)) for line in column) > max(0.6 * len(column), 1)


def _holds_examples(column: Column) -> bool:
    ended = sum(bool(ENDS_SENTENCE.search(line.text)) and " " in line.text for line in column)
    opened = sum(bool(OPENS_SENTENCE.match(line.text)) for line in column)
    leaning = sum(line.style.italic and " " in line.text for line in column)
    return min(ended, opened) > 0.4 * len(column) or leaning > 0.7 * len(column)


def _word_cells(words: Column, beside: Column, frequency: Frequency) -> list[Fragment]:
    cells = [words[0]]
    for above, line in pairwise(words):
        is_close = line.box.middle - above.box.middle < 3.4 * X_HEIGHT and not SECTION_NUMBER.match(line.text)
        has_own = any(other.box.is_level_with(line.box) and OPENS_SENTENCE.match(other.text) for other in beside)
        is_open = re.search(r"[,/]$|\w-$", above.text) or open_brackets(cells[-1].text) > 0
        if is_close and (is_open or (line.text[0] in "(-/" and not has_own)):
            cells[-1] = cells[-1].followed_by(line, frequency)
        else:
            cells.append(line)
    return cells


def _sentences(lines: Column, cells: Column, frequency: Frequency) -> list[Fragment]:
    sentences: list[Fragment] = []
    for line in lines:
        starts_row = any(abs(cell.box.top - line.box.top) < 0.7 * X_HEIGHT for cell in cells)
        is_close = bool(sentences) and 0 < line.box.bottom - sentences[-1].box.bottom < 3.4 * X_HEIGHT
        if is_close and not starts_row and not ENDS_SENTENCE.search(sentences[-1].text):
            sentences[-1] = sentences[-1].followed_by(line, frequency)
        else:
            sentences.append(line)
    return sentences


def _row_of(line: Fragment, cells: Column) -> int:
    """The last word that starts above its middle, since a word may be centred beside an example of several lines."""
    return max(sum(cell.box.top < line.box.middle for cell in cells) - 1, 0)
