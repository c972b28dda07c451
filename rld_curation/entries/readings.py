"""The words that a project reads in a printed line.

A reading is data. When the lexicons or the parser change, the readings that would change with them are held, for
old lines and new ones alike, until a lead accepts the new ones.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from rld_curation.language.matcher import Matcher
from rld_curation.language.notation import Kind, Notation, Word
from rld_curation.language.tags import parse_pos
from rld_curation.language.typography import canonical
from rld_curation.lexicons.loaded import matcher_for
from rld_curation.projects.models import Project

from .models import Entry, HeldReading
from .printed import MAX_HEADWORD, Printed


class Wording(NamedTuple):
    """All that a line's reading depends on."""

    text: str
    tag: str
    kind: str

    @classmethod
    def typed(cls, text: str, pos: str, kind: str = "") -> "Wording":
        return cls(text=text, tag=parse_pos(pos), kind=kind)

    @classmethod
    def of(cls, printed: Printed) -> "Wording":
        return cls.typed(printed.text, printed.pos, printed.kind)


class TermKey(NamedTuple):
    key: str
    tag: str

    @classmethod
    def of(cls, word: Word) -> "TermKey":
        return cls(key=canonical(word.headword)[:MAX_HEADWORD], tag=word.tag)


class Reader:
    """Remembers what it has read, so that a large import can do its reading before it takes the project's lock."""

    def __init__(self, project: Project) -> None:
        self.matcher = matcher_for(project)
        self._parsed: dict[Wording, Notation] = {}
        self.refresh(project)

    def refresh(self, project: Project) -> None:
        if (matcher := matcher_for(project)) is not self.matcher:
            self.matcher, self._parsed = matcher, {}
        self._held = {
            Wording(held.text, held.tag, held.kind): Notation(
                Kind(held.read_kind), tuple(Word(**word) for word in held.words)
            )
            for held in project.held_readings.all()
        }

    def read(self, wording: Wording) -> Notation:
        if wording not in self._parsed:
            self._parsed[wording] = parse(self.matcher, wording)
        return self._held.get(wording) or self._parsed[wording]


def parse(matcher: Matcher, wording: Wording) -> Notation:
    """The kind and the words of a line. A kind that a person marked prevails over the notation."""
    if wording.kind == Kind.DESCRIPTOR:
        return Notation(Kind.DESCRIPTOR, ())
    notation = matcher.parse(wording.text, wording.tag)
    if not wording.kind:
        return notation
    is_overruled = notation.kind == Kind.DESCRIPTOR  # "noms de famille" may be a word to learn.
    words = (Word(wording.text, wording.tag),) if is_overruled else notation.words
    return Notation(Kind(wording.kind), words)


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
    for line, headword, tag, note in entries.values_list("line", "term__headword", "term__tag", "note"):
        words[line].append(Word(headword, tag, note))
    matcher, found = matcher_for(project), []
    lines = project.lines.in_printed_order().values_list("pk", "text", "pos", "kind", "read_kind")
    for pk, text, pos, kind, read_kind in lines:
        wording, stored = Wording.typed(text, pos, kind), Notation(Kind(read_kind), tuple(words[pk]))
        if _outline(parsed := parse(matcher, wording)) != _outline(stored):
            found.append(Rereading(pk, wording, stored, parsed))
    return found


def hold_readings(project: Project) -> None:
    """Keep today's readings, now that the lexicons or the parser have changed."""
    held = {each.wording: each.stored for each in rereadings(project)}
    project.held_readings.all().delete()
    HeldReading.objects.bulk_create(
        HeldReading(
            project=project,
            **wording._asdict(),
            read_kind=stored.kind.value,
            words=[word._asdict() for word in stored.words],
        )
        for wording, stored in held.items()
    )


def _outline(notation: Notation) -> tuple[Kind, list[tuple[TermKey, str]]]:
    """A reading, less the typography of its headwords."""
    return notation.kind, [(TermKey.of(word), word.note) for word in notation.words]
