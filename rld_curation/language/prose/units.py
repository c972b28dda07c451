"""A text as units: expressions first, then words, each read as its sentence suggests or as a person has chosen."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from rld_curation.language.typography import canonical

from .context import Lexeme, Option, Slot, likeliest
from .multiwords import Multiword, MultiwordFinder
from .names import NAME, NameFinder
from .pieces import Joint, Piece, cut
from .slots import grammar_slots
from .vocabulary import RARE, Vocabulary

APART = Lexeme("", "APART")
"""The choice that reads an expression word by word."""
LONGEST_PHRASE = 200
_NUMBER = Option(Lexeme("", "NUMBER"), Slot.OTHER, 1.0)


@dataclass(frozen=True)
class Unit:
    place: int
    """Of its first piece, which no choice changes."""
    start: int
    end: int
    options: list[Option]
    """The one that it is read as comes first."""
    regroupings: tuple[Lexeme, ...] = ()
    """The choices that would cut the text otherwise here."""

    @property
    def lexeme(self) -> Lexeme:
        return self.options[0].lexeme

    @property
    def lexemes(self) -> list[Lexeme]:
        return list(dict.fromkeys(option.lexeme for option in self.options))

    @property
    def is_name(self) -> bool:
        return self.lexeme.tag == NAME


def read(text: str, vocabulary: Vocabulary, choices: Mapping[int, Lexeme]) -> list[Unit]:
    """The words, expressions and names. Numbers and stray letters are left out. `choices` are by place."""
    return [unit for unit in _Reader(text, vocabulary, choices).units() if unit.options[0] != _NUMBER]


def lexemes_of(text: str, vocabulary: Vocabulary) -> list[Lexeme]:
    """All that this one word or expression could be read as in a text."""
    units = read(text, vocabulary, {})
    return [lexeme for lexeme in units[0].lexemes if lexeme.tag != NAME] if len(units) == 1 else []


class _Reader:
    def __init__(self, text: str, vocabulary: Vocabulary, choices: Mapping[int, Lexeme]) -> None:
        self.text, self.vocabulary, self.choices = text, vocabulary, choices
        self.pieces = list(cut(text, vocabulary.profile))
        self.multiwords, self.names = MultiwordFinder(vocabulary), NameFinder(vocabulary, self.pieces)

    def units(self) -> Iterator[Unit]:
        for phrase in self._phrases():
            opening = Slot.START if self.pieces[phrase[0].place].joint is Joint.STOP else Slot.PAUSE
            best = likeliest([self._allowed(unit) for unit in phrase], opening)
            for unit, option in zip(phrase, best, strict=True):
                yield replace(unit, options=[option, *unit.options])

    def _allowed(self, unit: Unit) -> list[Option]:
        return [option for option in unit.options if option.lexeme == self.choices.get(unit.place)] or unit.options

    def _phrases(self) -> Iterator[list[Unit]]:
        phrase: list[Unit] = []
        place = 0
        while place < len(self.pieces):
            if phrase and (self.pieces[place].joint in (Joint.PAUSE, Joint.STOP) or len(phrase) == LONGEST_PHRASE):
                yield phrase
                phrase = []
            unit, length = self._unit(place)
            phrase.append(unit)
            place += length
        if phrase:
            yield phrase

    def _unit(self, place: int) -> tuple[Unit, int]:
        """With its length in pieces."""
        piece, multiword = self.pieces[place], self.multiwords.at(self.pieces, place)
        if self._is_numeral(place, found := multiword or Multiword(1, self._options(piece))):
            return Unit(place, piece.start, piece.end, [_NUMBER]), found.length
        if multiword and not self._is_taken_apart(place, multiword):
            return self._named(place, multiword, (APART,)), multiword.length
        if self._is_no_word(piece):
            return Unit(place, piece.start, piece.end, [_NUMBER]), 1
        joined = tuple(option.lexeme for option in multiword.options[:1]) if multiword else ()
        return self._named(place, Multiword(1, self._options(piece)), joined), 1

    def _is_numeral(self, place: int, found: Multiword) -> bool:
        """A number in letters is a word only where the books teach it."""
        numerals, pieces = self.vocabulary.profile.prose.numerals, self.pieces[place : place + found.length]
        is_number = all(piece.form in numerals for piece in pieces)
        return is_number and not any(self.vocabulary.is_taught(option.lexeme) for option in found.options)

    def _is_taken_apart(self, place: int, multiword: Multiword) -> bool:
        """Choosing a reading of its first word keeps it apart."""
        choice = self.choices.get(place)
        if choice is None or choice in (option.lexeme for option in multiword.options):
            return False
        return choice.tag != NAME or choice.lemma == self.pieces[place].written

    def _is_no_word(self, piece: Piece) -> bool:
        """A number, or a letter on its own, as in "8 h 30"."""
        if piece.is_number or len(piece.written) > 1:
            return piece.is_number
        letters = self.vocabulary.profile.prose.letter_words
        return piece.form not in letters if letters else not self.vocabulary.options(piece.written)

    def _options(self, piece: Piece) -> list[Option]:
        options = self.vocabulary.options(piece.written)
        if piece.joint is Joint.HYPHEN and grammar_slots(piece.form, self.vocabulary.profile):
            return [each._replace(slot=Slot.ATTACHED) for each in options if each.lexeme.tag == "PRO"] or options
        return options

    def _named(self, place: int, found: Multiword, regroupings: tuple[Lexeme, ...]) -> Unit:
        """The unit, which may also be a name, and is itself if nothing knows it."""
        start, end = self.pieces[place].start, self.pieces[place + found.length - 1].end
        written = canonical(self.text[start:end])
        options = found.options or [self._unlisted(written.lower())]
        name = self.names.option(place, written, found.options)
        return Unit(place, start, end, [*options, name] if name else options, regroupings)

    def _unlisted(self, form: str) -> Option:
        return Option(Lexeme(self.vocabulary.morphology.simple_lemma(form) or form, ""), Slot.OTHER, RARE * 20)
