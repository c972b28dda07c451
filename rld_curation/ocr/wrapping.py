"""Joining the printed lines of an entry that was too long for its column."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from itertools import pairwise

from rld_curation.language.profiles import profile_of
from rld_curation.language.profiles.profile import WrapWords
from rld_curation.ocr.boxes import X_HEIGHT
from rld_curation.ocr.columns import PrintColumn
from rld_curation.ocr.phrases import Fragment, open_brackets
from rld_curation.ocr.spelling import Frequency

NARROWEST_MEASURE = 16 * X_HEIGHT


class Wrap(IntEnum):
    NO = auto()
    POSSIBLE = auto()  # left apart, and flagged
    LIKELY = auto()  # joined, and flagged
    SURE = auto()


@dataclass(frozen=True)
class Break:
    """The place between two lines of a column."""

    above: Fragment
    below: Fragment
    column: PrintColumn

    @property
    def is_close(self) -> bool:
        spacing = (self.below.box.middle - self.above.box.middle) / (X_HEIGHT * max(self.above.style.size, 1))
        return 1 < spacing < 3.6 and self.above.style.prominent == self.below.style.prominent

    @property
    def is_indented(self) -> bool:
        return 0.6 * X_HEIGHT < self.below.box.left - self.above.box.left < 6 * X_HEIGHT

    @property
    def is_forced(self) -> bool:
        """Whether the first word below might not have fitted above."""
        opening = re.split("(?<=[ /])", self.below.text)[0]
        needed = self.below.box.width * (len(opening) + 1) / len(self.below.text)
        nearby = (line for line in self.column.lines if abs(line.box.top - self.above.box.top) < 10 * X_HEIGHT)
        used = self.above.box.right - min(line.box.left for line in nearby)
        return used + needed > max(self.column.measure, NARROWEST_MEASURE) - X_HEIGHT

    @property
    def is_marked(self) -> bool:
        """Whether the layout itself shows a wrap, by an indent or by the lack of a bullet."""
        is_set_in = (self.is_indented and not self.starts_sublist) or self.above.bulleted
        return self.is_close and self.is_forced and is_set_in and not (self.below.bulleted or self.starts_example)

    @property
    def starts_sublist(self) -> bool:
        """Whether the line below is set in, and followed by another like it though it had room to go on."""
        after = [
            Break(self.below, line, self.column) for line in self.column.lines if line.box.top > self.below.box.top
        ]
        is_aligned = bool(after) and abs(after[0].below.box.left - self.below.box.left) < 0.5 * X_HEIGHT
        return self.is_indented and is_aligned and not after[0].is_forced and open_brackets(self.below.text) >= 0

    @property
    def starts_example(self) -> bool:
        text, is_italic = self.below.text, self.below.style.italic
        return text[0].isupper() and (is_italic or text[-1] in ".!?") and not self.above.style.italic


@dataclass(frozen=True)
class EntryEdges:
    """Telling by its words where an entry starts and ends."""

    words: WrapWords
    articles_follow: bool = False  # as in "niveau le"

    @classmethod
    def of(cls, language: str, lines: Sequence[str]) -> EntryEdges:
        edges = cls(profile_of(language).wrap_words)
        return replace(edges, articles_follow=sum(map(edges.ends_in_article, lines)) >= max(3, 0.1 * len(lines)))

    def starts_entry(self, text: str) -> bool:
        first = re.split("[ /(,]", text)[0]
        # As in "Paris", "(se) laver", "grand(e)" and "chaud ≠ froid".
        is_notation = re.match(r"[A-ZÀ-Ý(\d]|\w+\(|\S+ ?[≠~]", text)
        return bool(is_notation or re.fullmatch(f"{self.words.article}|{self.words.opening}", first))

    def links(self, word: str) -> bool:
        return bool(re.fullmatch(self.words.link, word))

    def ends_in_article(self, text: str) -> bool:
        articles = [bool(re.fullmatch(rf"(?:{self.words.article}|\w+'),?", word)) for word in re.split("[ /]+", text)]
        return articles[-2:] == [False, True]  # not in a list of articles

    def is_unfinished(self, text: str) -> bool:
        return self.ends_in_article(text) and not self.articles_follow

    def continues(self, last_text: str, first_text: str) -> bool:
        """Whether an entry at the foot of a page or column plainly goes on at the top of the next."""
        if open_brackets(last_text) > 0 and open_brackets(first_text) < 0:
            return True
        is_open = self.is_unfinished(last_text) or bool(re.search(r"[/≠=,]$|\w-$", last_text))
        return first_text.startswith(("/", "≠", "=")) or (is_open and not first_text[:1].isupper())


def unwrap(columns: Sequence[PrintColumn], language: str, frequency: Frequency) -> list[Fragment]:
    edges = EntryEdges.of(language, [line.text for column in columns for line in column.lines])
    breaks = [Break(*pair, column) for column in columns if not column.is_table for pair in pairwise(column.lines)]
    # How far a line may be taken for a wrap with no sign of one depends on how the page's plain wraps look.
    is_wrapped = any(_judge(place.above, place, Wrap.NO, edges) == Wrap.SURE for place in breaks)
    unmarked = Wrap.NO if sum(each.is_marked for each in breaks) >= 2 else Wrap.LIKELY if is_wrapped else Wrap.POSSIBLE
    entries: list[Fragment] = []
    for column in columns:
        first, *others = column.lines if column.is_table else _entries(column, unmarked, edges, frequency)
        is_plain = entries and not any(each.style.prominent or each.role for each in (entries[-1], first))
        if is_plain and not first.bulleted and edges.continues(entries[-1].text, first.text):
            # A box around both parts would take in two whole columns.
            last = entries.pop()
            first = replace(last.followed_by(first, frequency), box=last.box, doubtful=True)
        entries += [first, *others]
    return entries


def _entries(column: PrintColumn, unmarked: Wrap, edges: EntryEdges, frequency: Frequency) -> Iterator[Fragment]:
    entry = column.lines[0]
    for above, line in pairwise(column.lines):
        wrap = _judge(entry, Break(above, line, column), unmarked, edges)
        if wrap in (Wrap.POSSIBLE, Wrap.LIKELY):
            entry, line = replace(entry, doubtful=True), replace(line, doubtful=True)
        if wrap in (Wrap.LIKELY, Wrap.SURE):
            entry = entry.followed_by(line, frequency)
        else:
            yield entry
            entry = line
    yield entry


def _judge(entry: Fragment, place: Break, unmarked: Wrap, edges: EntryEdges) -> Wrap:
    """Whether the line below goes on with the entry that has reached the line above."""
    line = place.below
    if line.bulleted or not place.is_close:
        return Wrap.NO
    if entry.style.prominent:
        is_alike = abs(entry.style.size - line.style.size) < 0.15 and entry.style.coloured == line.style.coloured
        goes_on = line.text[0].islower() or line.text[0] == "(" or edges.is_unfinished(entry.text)
        return Wrap.LIKELY if is_alike and goes_on and place.is_forced else Wrap.NO
    if place.is_marked:
        return Wrap.SURE
    if wrap := _judge_by_punctuation(entry, place):
        return wrap
    is_set_in = line.box.left - entry.box.left > 0.6 * X_HEIGHT
    if place.starts_example and place.is_forced and is_set_in and not line.style.italic:
        return Wrap.POSSIBLE  # a wrap that starts with a name looks the same
    if place.starts_example or place.starts_sublist or re.search(r"[!?]$|^[A-ZÀ-Ý].*\.$", entry.text):
        return Wrap.NO
    if not place.is_forced:
        if edges.is_unfinished(entry.text):
            return Wrap.LIKELY
        return Wrap.POSSIBLE if place.is_indented and not edges.starts_entry(line.text) else Wrap.NO
    if is_set_in or edges.is_unfinished(entry.text):
        return Wrap.SURE
    return min(_judge_by_edges(entry.text, line.text, edges), unmarked)


def _judge_by_punctuation(entry: Fragment, place: Break) -> Wrap | None:
    text = place.below.text
    # A bracket that is never closed flags its line anyway.
    if open_brackets(entry.text) > 0 and (open_brackets(text) < 0 or place.is_forced):
        return Wrap.SURE
    if re.search(r"[/≠=]$|\w-$", entry.text) or re.match("[/≠=]", text):
        return Wrap.SURE if place.is_forced else Wrap.LIKELY
    if entry.text[-1] in ",;":
        is_long = place.above.box.width > 0.7 * place.column.measure
        return Wrap.SURE if place.is_forced or is_long else Wrap.POSSIBLE
    if re.fullmatch(r"\([^()]*\)?|(?:\([^()]*\) ?)+", text):
        return Wrap.SURE if place.is_forced else Wrap.LIKELY
    return None


def _judge_by_edges(entry: str, line: str, edges: EntryEdges) -> Wrap:
    """With nothing else to go by, a line after a full one is a new entry if it starts like one."""
    if edges.links(line.split()[0]) or open_brackets(line) < 0:
        return Wrap.LIKELY
    if entry[-1] in ")." or edges.ends_in_article(entry):
        return Wrap.NO if edges.starts_entry(line) or edges.articles_follow else Wrap.POSSIBLE
    # A list that wraps mostly does so after a comma.
    if (edges.starts_entry(line) or "," in entry + line) and not edges.links(entry.split()[-1]):
        return Wrap.POSSIBLE
    # In a list of bare words, nothing starts like an entry and the longest words look like full lines.
    return Wrap.LIKELY if len(entry.split()) > 2 else Wrap.POSSIBLE
