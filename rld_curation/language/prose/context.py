"""Which of its options each word of a phrase is, by what may follow what."""

from collections.abc import Sequence
from enum import StrEnum, auto
from math import log
from typing import NamedTuple


class Lexeme(NamedTuple):
    """A word or an expression as a dictionary would list it. The lexicon may lack it."""

    lemma: str
    tag: str


class Slot(StrEnum):
    """A part of speech, made just fine enough to say what stands next to it."""

    START = auto()
    PAUSE = auto()
    NOUN = auto()
    NAME = auto()
    ADJECTIVE = auto()
    LEADING = auto()
    """An adjective that stands before its noun."""
    DETERMINER = auto()
    SUBJECT = auto()
    CLITIC = auto()
    ATTACHED = auto()
    """A pronoun after its verb and a hyphen."""
    FINITE = auto()
    INFINITIVE = auto()
    PARTICIPLE = auto()
    AUXILIARY = auto()
    COPULA = auto()
    PREPOSITION = auto()
    CONJUNCTION = auto()
    COORDINATOR = auto()
    """A conjunction after an adjective."""
    INTERJECTION = auto()
    ADVERB = auto()
    DEGREE = auto()
    OTHER = auto()


class Option(NamedTuple):
    """One thing that a word of a text may be."""

    lexeme: Lexeme
    slot: Slot
    weight: float
    """Roughly how often the form is this, per million words."""
    governs: Slot | None = None
    """What it is to the next word, if not its slot."""


# How many times likelier each slot is after this one than anywhere. What is not listed is as likely as ever.
_AFTER = {
    Slot.START: "noun:.1 adjective:.3 participle:.2 subject:3 determiner:2",
    Slot.NOUN: "noun:.1 adjective:3 leading:1.5 participle:1.5 finite:2 infinitive:.3 determiner:.5 preposition:2",
    Slot.NAME: "noun:.05 name:5 adjective:.3 leading:.2 participle:.3 finite:5 clitic:3 determiner:.3",
    Slot.ADJECTIVE: "noun:.5 adjective:.5 participle:.3 determiner:.5 preposition:2",
    Slot.LEADING: "noun:5 adjective:.5 finite:.3 participle:.3",
    Slot.DETERMINER: "noun:8 name:2 leading:6 adjective:.7 finite:.002 infinitive:.02 participle:.02 determiner:.05"
    " subject:.01 clitic:.01 preposition:.01 conjunction:.02 adverb:.03 degree:3 pause:.01",
    Slot.SUBJECT: "finite:10 clitic:8 noun:.01 adjective:.01 leading:.01 participle:.02 determiner:.03"
    " preposition:.1 adverb:.3",
    Slot.CLITIC: "finite:8 infinitive:5 clitic:3 noun:.005 name:.01 adjective:.01 leading:.01 participle:.02"
    " determiner:.02 preposition:.02 conjunction:.05 adverb:.1 pause:.05",
    Slot.FINITE: "finite:.02 participle:.2 infinitive:2 determiner:3 preposition:2 adverb:2 noun:.7 clitic:.3",
    Slot.AUXILIARY: "participle:15 finite:.01 determiner:3 adverb:3 adjective:.3 leading:.3 clitic:.1 degree:2",
    Slot.COPULA: "adjective:6 leading:6 participle:1.5 finite:.01 noun:.5 determiner:3 adverb:2 clitic:.1 degree:3"
    " pause:.1",
    Slot.PREPOSITION: "determiner:4 noun:3 name:3 infinitive:4 finite:.005 participle:.05 adjective:.3 clitic:.5"
    " subject:.3 preposition:.1 adverb:.5 pause:.05",
    Slot.CONJUNCTION: "subject:3 determiner:2 noun:.5 finite:1.5",
    Slot.COORDINATOR: "adjective:5 leading:5 subject:3 determiner:2 noun:.5 degree:2",
    Slot.DEGREE: "adjective:8 leading:8 adverb:3 noun:.2 finite:.1",
}
_AFTER[Slot.INFINITIVE] = _AFTER[Slot.PARTICIPLE] = _AFTER[Slot.FINITE]
_ODDS = {
    (before, Slot(slot)): log(float(odds))
    for before, row in _AFTER.items()
    for slot, odds in (cell.split(":") for cell in row.split())
}
_VERBS = (Slot.FINITE, Slot.AUXILIARY, Slot.COPULA)
_ODDS |= {(before, Slot.ATTACHED): log(1 if before in _VERBS else 0.001) for before in Slot}
_ODDS |= {(before, Slot.INTERJECTION): log(0.02) for before in Slot if before not in (Slot.START, Slot.PAUSE)}


class _Path(NamedTuple):
    score: float
    options: tuple[Option, ...] = ()


def likeliest(phrase: Sequence[Sequence[Option]], opening: Slot) -> tuple[Option, ...]:
    """One option for each word, by Viterbi's algorithm."""
    if len(phrase) == 1:
        return (max(phrase[0], key=_weight_alone),)
    paths = {opening: _Path(0.0)}
    for options in phrase:
        paths = _extend(paths, options)
    return paths[max(paths, key=lambda slot: paths[slot].score + _ODDS.get((slot, Slot.PAUSE), 0))].options


def _weight_alone(option: Option) -> float:
    """A word on its own, as in a list or a title, is seldom a form of a verb."""
    return option.weight * (0.05 if option.slot in (Slot.FINITE, Slot.PARTICIPLE) else 1)


def _extend(paths: dict[Slot, _Path], options: Sequence[Option]) -> dict[Slot, _Path]:
    longer: dict[Slot, _Path] = {}
    for option in options:
        for before, path in paths.items():
            score = path.score + log(option.weight) + _ODDS.get((before, option.slot), 0)
            state = _state(before, option)
            if state not in longer or score > longer[state].score:
                longer[state] = _Path(score, (*path.options, option))
    return longer


def _state(before: Slot, option: Option) -> Slot:
    """A verb governs across an adverb or an inverted pronoun: "a-t-il déjà permis"."""
    if before in _VERBS and option.slot in (Slot.ADVERB, Slot.ATTACHED):
        return before
    if before in (Slot.ADJECTIVE, Slot.LEADING) and option.slot is Slot.CONJUNCTION:
        return Slot.COORDINATOR
    return option.governs or option.slot
