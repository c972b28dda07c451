"""Expressions and compounds in a text, whether inflected, elided or contracted."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from rld_curation.language.matcher import Matcher
from rld_curation.language.profiles.profile import Profile
from rld_curation.language.tags import OTHER

from .context import Lexeme, Option, Slot
from .pieces import Joint, Piece, cut
from .slots import contracted_prepositions, grammar_slots, slot_of
from .vocabulary import IN_THE_BOOKS, UNLISTED, BookWord, Vocabulary

LONGEST_COMPOUND = 5
_GLUED = (Joint.NOTHING, Joint.HYPHEN)


class Multiword(NamedTuple):
    length: int
    """In pieces."""
    options: list[Option]


class _Pattern(NamedTuple):
    parts: tuple[str, ...]
    hyphens: tuple[int, ...]
    """The parts that must follow a hyphen: "peut être" is not "peut-être"."""
    tag: str
    lexeme: Lexeme
    weight: float


class _Forms(NamedTuple):
    """What a piece of the text can stand for in an expression."""

    plain: set[str]
    verbs: set[str]
    nominals: set[str]
    prepositions: set[str]
    """That of a contraction: "à cause du" holds "à cause de"."""


class MultiwordFinder:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary, self.profile = vocabulary, vocabulary.profile
        self._indexes = (_books_index(vocabulary), _lexicon_index(vocabulary.matcher))
        self._forms = cache(self._find_forms)

    def at(self, pieces: Sequence[Piece], place: int) -> Multiword | None:
        """The longest that starts here. At equal length, the books' come before the lexicon's."""
        firsts = sorted(set().union(*self._forms(pieces[place].form)))
        compound = self._compound(pieces[place : place + LONGEST_COMPOUND])
        found = [
            pattern
            for index in self._indexes
            for first in firsts
            for pattern in index.get(first, ())
            if self._fits(pattern, pieces[place : place + len(pattern.parts)])
        ]
        length = max((len(pattern.parts) for pattern in found), default=0)
        if not found or (compound and compound.length > length):
            return compound
        return Multiword(length, [self._option(pattern) for pattern in found if len(pattern.parts) == length])

    def _option(self, pattern: _Pattern) -> Option:
        slot = Slot.OTHER if pattern.tag == "VER" else slot_of("", pattern.tag, self.profile)
        return Option(pattern.lexeme, slot, pattern.weight)

    def _fits(self, pattern: _Pattern, pieces: Sequence[Piece]) -> bool:
        if len(pieces) < len(pattern.parts):
            return False
        # "de nouveaux amis" does not hold "de nouveau".
        agrees = pattern.tag in ("NOM", "ADJ", "VER", "") and not self.profile.is_function_word(pattern.parts[0])
        for part, piece in zip(pattern.parts, pieces, strict=True):
            forms = self._forms(piece.form)
            is_conjugated = pattern.tag in ("VER", "") and part in forms.verbs
            is_contracted = pattern.tag != "VER" and part in forms.prepositions
            if not (part in forms.plain or is_conjugated or is_contracted or (agrees and part in forms.nominals)):
                return False
        return _is_unbroken(pieces) and all(pieces[place].joint is Joint.HYPHEN for place in pattern.hyphens)

    def _find_forms(self, form: str) -> _Forms:
        profile = self.profile
        plain = {_in_full(form, profile)}
        lexemes = {option.lexeme for option in self.vocabulary.options(form)}
        verbs = {lemma for lemma, tag in lexemes if tag == "VER"}
        if form in profile.prose.reflexive_forms:
            verbs |= profile.reflexives
        if profile.is_function_word(form):
            return _Forms(plain, verbs, set(), set(contracted_prepositions(form, profile)))
        guesses = [each for each in self.vocabulary.guesses(form) if not each.participle]
        nominals = {each.lemma for each in guesses if not each.feminine}
        return _Forms(plain, verbs, nominals | {lemma for lemma, tag in lexemes if tag in ("NOM", "ADJ", "")}, set())

    def _compound(self, pieces: Sequence[Piece]) -> Multiword | None:
        """One that is written without a space, and that only a dictionary has or that is a name: "Jean-Pierre"."""
        length = next((place for place, each in enumerate(pieces) if place and each.joint not in _GLUED), len(pieces))
        if length == 1 or (pieces[1].joint is Joint.NOTHING and grammar_slots(pieces[0].form, self.profile)):
            return None
        for run in (pieces[:end] for end in range(length, 1, -1)):
            if grammar_slots(run[-1].form, self.profile) or any(each.is_number for each in run):
                continue
            written = run[0].written + "".join("-" * (each.joint is Joint.HYPHEN) + each.written for each in run[1:])
            options = self.vocabulary.options(written)
            if options or (run[0].written.istitle() and run[-1].written.istitle()):
                return Multiword(len(run), options)
        return None


def _is_unbroken(pieces: Sequence[Piece]) -> bool:
    return all(piece.joint not in (Joint.PAUSE, Joint.STOP) for piece in pieces[1:])


def _in_full(form: str, profile: Profile) -> str:
    return profile.irregular.get(form, form) if form.endswith("'") else form


@lru_cache(maxsize=2)
def _books_index(vocabulary: Vocabulary) -> dict[str, list[_Pattern]]:
    return _index(((word, UNLISTED * IN_THE_BOOKS) for word in vocabulary.book_words), vocabulary.profile)


@lru_cache(maxsize=4)
def _lexicon_index(matcher: Matcher) -> dict[str, list[_Pattern]]:
    rows = (row for row in matcher.lexicon.rows if row.tag != OTHER)
    words = ((BookWord(row.lemma, row.tag, Lexeme(*row.word)), 1 + min(row.total, UNLISTED)) for row in rows)
    return _index(words, matcher.classes.profile)


def _index(words: Iterable[tuple[BookWord, float]], profile: Profile) -> dict[str, list[_Pattern]]:
    """The patterns by their first part."""
    index = defaultdict(list)
    for word, weight in words:
        pieces = [] if word.key.isalpha() else list(cut(word.key, profile))
        if len(pieces) > 1 and _is_unbroken(pieces):
            hyphens = tuple(place for place, piece in enumerate(pieces) if piece.joint is Joint.HYPHEN)
            for parts in _spellings(pieces, profile):
                index[parts[0]].append(_Pattern(parts, hyphens, word.tag or word.lexeme.tag, word.lexeme, weight))
    return dict(index)


def _spellings(pieces: list[Piece], profile: Profile) -> Iterator[tuple[str, ...]]:
    first, *others = (_in_full(piece.form, profile) for piece in pieces)
    yield first, *others
    if reflexive := profile.reflexive_infinitive.fullmatch(first):
        yield reflexive[1], *others
