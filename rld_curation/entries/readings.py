"""The words that a project reads in a printed line.

A reading is data. When the lexicons or the parser change, the readings that would change with them are held, for
old lines and new ones alike, until a lead accepts the new ones.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple

from django.db.models import Q

from rld_curation.bulk import MAX_PARAMETERS
from rld_curation.language.conventions import Conventions
from rld_curation.language.notation import NO_WORDS, Kind, Notation, Word, is_expression, written_words
from rld_curation.language.tags import parse_pos
from rld_curation.language.typography import canonical
from rld_curation.lexicons.loaded import matcher_for
from rld_curation.projects.models import Project

from .models import Entry, HeldReading
from .printed import MAX_HEADWORD, Cells

_LETTERS = re.compile(r"\w+")
MOST_SIGNS = 5


class Wording(NamedTuple):
    """All of a line that its reading depends on."""

    text: str
    tag: str
    kind: str
    read_as: str = ""

    @classmethod
    def typed(cls, text: str, pos: str, kind: str = "", read_as: str = "") -> Wording:
        return cls(text=text, tag=parse_pos(pos), kind=kind, read_as=read_as)

    @classmethod
    def of(cls, cells: Cells) -> Wording:
        return cls.typed(cells.text, cells.pos, cells.kind, cells.read_as)


class TermKey(NamedTuple):
    key: str
    tag: str

    @classmethod
    def of(cls, word: Word) -> TermKey:
        return cls(key=canonical(word.headword)[:MAX_HEADWORD], tag=word.tag)


class Reader:
    """Remembers what it has read, so that a large import can do its reading before it takes the project's lock."""

    def __init__(self, project: Project) -> None:
        self.matcher, self.conventions = matcher_for(project), Conventions(project.conventions)
        self._parsed: dict[Wording, Notation] = {}
        self.refresh(project)

    def refresh(self, project: Project) -> None:
        matcher = matcher_for(project)
        if matcher is not self.matcher or project.conventions != self.conventions.meanings:
            self.matcher, self.conventions, self._parsed = matcher, Conventions(project.conventions), {}
        self._held = {
            Wording(held.text, held.tag, held.kind): Notation(
                Kind(held.read_kind), tuple(Word(**word) for word in held.words), held.unread
            )
            for held in project.held_readings.all()
        }

    def read(self, wording: Wording) -> Notation:
        return self._held.get(wording) or self.parse(wording)

    def parse(self, wording: Wording) -> Notation:
        """As today's parser has it. A line that it does not understand gives no word."""
        if wording not in self._parsed:
            notation = self.guess(wording)
            self._parsed[wording] = notation._replace(words=()) if notation.unread else notation
        return self._parsed[wording]

    def guess(self, wording: Wording) -> Notation:
        """The kind and the words that a person gave prevail over the notation."""
        notation = self.matcher.parse(self.conventions.rewritten(wording.text), wording.tag)
        is_descriptor = notation.kind == Kind.DESCRIPTOR
        if wording.read_as:
            words, kind = self._given_words(wording), Kind(wording.kind or notation.kind)
            return Notation(Kind.OPEN if words and kind == Kind.DESCRIPTOR else kind, words)
        if wording.kind == Kind.DESCRIPTOR:
            return Notation(Kind.DESCRIPTOR, ())
        if wording.kind and is_descriptor:  # "noms de famille" may be a word to learn.
            return Notation(Kind(wording.kind), (Word(wording.text, wording.tag),))
        return notation._replace(kind=Kind(wording.kind)) if wording.kind else notation

    def likely_words(self, wording: Wording) -> tuple[Word, ...]:
        """The words of the notation alone, a sign that is not understood being taken to part two of them."""
        wording = wording._replace(read_as="")
        notation = self.guess(wording)
        for _ in range(MOST_SIGNS):
            if notation.unread in ("", *"()[]{}"):
                break
            wording = wording._replace(text=Conventions({notation.unread: "separator"}).rewritten(wording.text))
            notation = self.guess(wording)
        return notation.words

    def _given_words(self, wording: Wording) -> tuple[Word, ...]:
        """A person's words, each with the note that the notation gives its headword."""
        printed = [(TermKey.of(word), word.note) for word in self.likely_words(wording)]
        by_term, by_headword = dict(printed), {term.key: note for term, note in printed if note}
        return tuple(
            word._replace(note=by_term.get(term := TermKey.of(word), by_headword.get(term.key, "")))
            for word in written_words(wording.read_as)
        )

    def carried_over(self, before: Wording, after: Wording) -> str:
        """The reading that a person gave a line, with what a correction of its text respells, adds and removes."""
        correction, new = Correction(before.text, after.text), self.likely_words(after)
        given = [correction.respelled(word) for word in written_words(before.read_as)]
        were = {correction.respelled(word).headword for word in self.likely_words(before)}
        gone = were - {word.headword for word in new}
        kept = [word for word in given if word.headword not in gone and not correction.removes(word)]
        known = were | {word.headword for word in kept}
        refused = were - {word.headword for word in given}
        added = [
            each for word in new if word.headword not in known for each in correction.brought_by(word, kept, refused)
        ]
        return Notation(Kind.CLOSED, tuple(dict.fromkeys(kept + added))).summary or NO_WORDS


class Correction:
    """What a change of a line's text does to its printed words."""

    def __init__(self, old_text: str, new_text: str) -> None:
        old, new = _LETTERS.findall(old_text), _LETTERS.findall(new_text)
        self.respellings = {
            was: now
            for _, start, end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
            if end - start == new_end - new_start
            for was, now in zip(old[start:end], new[new_start:new_end], strict=True)
            if was not in new and now not in old
        }
        respelled = _tokens(" ".join(self.respellings.get(each, each) for each in old))
        self.removed, self.added = respelled - _tokens(new_text), _tokens(new_text) - respelled

    def respelled(self, word: Word) -> Word:
        headword = _LETTERS.sub(lambda found: self.respellings.get(found[0], found[0]), word.headword)
        return word._replace(headword=headword)

    def removes(self, word: Word) -> bool:
        return bool(_tokens(word.headword) & self.removed)

    def brought_by(self, word: Word, kept: list[Word], refused: set[str]) -> list[Word]:
        """What a word that the notation now gives adds to a reading. An expression that was taken apart stays so."""
        tokens = _tokens(word.headword)
        was_apart = any(is_expression(each) and _tokens(each) - self.removed <= tokens for each in refused)
        if was_apart and tokens & _tokens(" ".join(each.headword for each in kept)) and is_expression(word.headword):
            fresh = " ".join(part for part in word.headword.split() if _tokens(part) & self.added)
            return [word._replace(headword=fresh)] if fresh else []
        return [word]


def _tokens(text: str) -> set[str]:
    return set(_LETTERS.findall(canonical(text).lower()))


@dataclass(frozen=True)
class Rereading:
    line_id: int
    wording: Wording
    stored: Notation
    parsed: Notation


def rereadings(project: Project, concerns: Callable[[str], bool] = lambda text: True) -> list[Rereading]:
    """The lines that the parser now reads otherwise than they are stored, of those whose text `concerns` a change."""
    lines = project.lines.filter(read_as="").in_printed_order()
    rows = lines.values_list("pk", "text", "pos", "kind", "read_kind", "unread", named=True)
    concerned = [line for line in rows if concerns(line.text)]
    reader, words, found = Reader(project), _stored_words(project, [line.pk for line in concerned]), []
    for line in concerned:
        wording = Wording.typed(line.text, line.pos, line.kind)
        stored = Notation(Kind(line.read_kind), tuple(words[line.pk]), line.unread)
        parsed = reader.parse(wording)
        if parsed != stored and _outline(parsed) != _outline(stored):
            found.append(Rereading(line.pk, wording, stored, parsed))
    return found


def _stored_words(project: Project, lines: list[int]) -> dict[int, list[Word]]:
    """Those of these lines at least: more lines than a query can name are fetched with the rest of the project."""
    words = defaultdict(list)
    entries = Entry.objects.filter(Q(line__in=lines) if len(lines) <= MAX_PARAMETERS else Q(line__project=project))
    for each in entries.values_list("line", "term__headword", "term__tag", "note", "in_combination", named=True):
        words[each.line].append(Word(each.term__headword, each.term__tag, each.note, each.in_combination))
    return words


def hold_readings(project: Project) -> None:
    """Keep today's readings, now that the lexicons or the parser have changed."""
    held = {each.wording: each.stored for each in rereadings(project)}
    project.held_readings.all().delete()
    HeldReading.objects.bulk_create(
        HeldReading(
            project=project,
            text=wording.text,
            tag=wording.tag,
            kind=wording.kind,
            unread=stored.unread,
            read_kind=stored.kind.value,
            words=[word._asdict() for word in stored.words],
        )
        for wording, stored in held.items()
    )


def _outline(notation: Notation) -> tuple[object, ...]:
    """A reading, less the typography of its headwords."""
    return notation.kind, notation.unread, [(TermKey.of(word), word.note, word.basis) for word in notation.words]
