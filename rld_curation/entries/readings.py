"""The words that a project reads in a printed line.

A reading is data. When the lexicons or the parser change, the readings that would change with them are held, for
old lines and new ones alike, until a lead accepts the new ones.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from rld_curation.language.conventions import Conventions
from rld_curation.language.notation import NO_WORDS, Kind, Notation, Word, written_words
from rld_curation.language.tags import parse_pos
from rld_curation.language.typography import canonical
from rld_curation.lexicons.loaded import matcher_for
from rld_curation.projects.models import Project

from .models import Entry, HeldReading
from .printed import MAX_HEADWORD, Cells

_LETTERS = re.compile(r"\w+")


class Wording(NamedTuple):
    """All of a line that its reading depends on."""

    text: str
    tag: str
    kind: str
    read_as: str = ""

    @classmethod
    def typed(cls, text: str, pos: str, kind: str = "", read_as: str = "") -> "Wording":
        return cls(text=text, tag=parse_pos(pos), kind=kind, read_as=read_as)

    @classmethod
    def of(cls, cells: Cells) -> "Wording":
        return cls.typed(cells.text, cells.pos, cells.kind, cells.read_as)


class TermKey(NamedTuple):
    key: str
    tag: str

    @classmethod
    def of(cls, word: Word) -> "TermKey":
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
            words = written_words(wording.read_as)
            return Notation(Kind(wording.kind or (Kind.CLOSED if words and is_descriptor else notation.kind)), words)
        if wording.kind == Kind.DESCRIPTOR:
            return Notation(Kind.DESCRIPTOR, ())
        if wording.kind and is_descriptor:  # "noms de famille" may be a word to learn.
            return Notation(Kind(wording.kind), (Word(wording.text, wording.tag),))
        return notation._replace(kind=Kind(wording.kind)) if wording.kind else notation

    def carried_over(self, before: Wording, after: Wording) -> str:
        """The reading that a person gave a line, with what a correction of its text respells, adds and removes."""
        old, new = (self.parse(each._replace(read_as="")) for each in (before, after))
        words = [_respelled(word, before.text, after.text) for word in written_words(before.read_as)]
        if not (old.unread or new.unread):
            were = {_respelled(word, before.text, after.text).headword for word in old.words}
            gone, known = were - {word.headword for word in new.words}, were | {word.headword for word in words}
            words = [word for word in words if word.headword not in gone]
            words += [word for word in new.words if word.headword not in known]
        return Notation(new.kind, tuple(words)).summary or NO_WORDS


def _respelled(word: Word, old_text: str, new_text: str) -> Word:
    old, new = _LETTERS.findall(old_text), _LETTERS.findall(new_text)
    changes = {was: now for was, now in zip(old, new, strict=False) if len(old) == len(new) and was not in new}
    return word._replace(headword=_LETTERS.sub(lambda found: changes.get(found[0], found[0]), word.headword))


@dataclass(frozen=True)
class Rereading:
    line_id: int
    wording: Wording
    stored: Notation
    parsed: Notation


def rereadings(project: Project) -> list[Rereading]:
    """The lines that the parser now reads otherwise than they are stored."""
    words = defaultdict(list)
    entries = Entry.objects.filter(line__project=project)
    for each in entries.values_list("line", "term__headword", "term__tag", "note", "in_combination", named=True):
        words[each.line].append(Word(each.term__headword, each.term__tag, each.note, each.in_combination))
    reader, found = Reader(project), []
    lines = project.lines.filter(read_as="").in_printed_order()
    for line in lines.values_list("pk", "text", "pos", "kind", "read_kind", "unread", named=True):
        wording = Wording.typed(line.text, line.pos, line.kind)
        stored = Notation(Kind(line.read_kind), tuple(words[line.pk]), line.unread)
        if _outline(parsed := reader.parse(wording)) != _outline(stored):
            found.append(Rereading(line.pk, wording, stored, parsed))
    return found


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
