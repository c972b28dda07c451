"""The answers that can be given for a term."""

from enum import StrEnum
from typing import NamedTuple


class Cause(StrEnum):
    EXACT = "exact"
    PARTICIPLE = "participle"
    INFLECTION = "inflection"
    POS = "pos"
    NO_POS = "no_pos"
    CAPITAL = "capital"
    SPELLING = "spelling"
    TYPO = "typo"
    ACRONYM = "acronym"
    PROPER_NOUN = "proper_noun"
    MULTIWORD = "multiword"
    ABSENT = "absent"


class Candidate(NamedTuple):
    """A row of the lexicon, or "absent" if the lemma and tag are empty."""

    lemma: str
    tag: str
    cause: Cause
    sure: bool = False
    """No reasonable linguist would disagree."""
