"""One profile for each language: all that the application knows of it."""

import re
from collections.abc import Callable, Iterable

from .english import ENGLISH
from .french import FRENCH
from .others import DUTCH, GERMAN, ITALIAN, PORTUGUESE, SWEDISH
from .profile import Profile
from .spanish import SPANISH

PROFILES = {each.code: each for each in (FRENCH, SPANISH, ENGLISH, GERMAN, ITALIAN, DUTCH, PORTUGUESE, SWEDISH)}


def profile_of(language: str) -> Profile:
    """A language that is not described still gets lists, brackets and marks."""
    return PROFILES.get(language) or Profile(code=language)


def pooled(pick: Callable[[Profile], Iterable[str]]) -> list[str]:
    """From every profile. People label a list in their own language, whichever language its words are in."""
    return sorted({each for profile in PROFILES.values() for each in pick(profile)})


def any_of(pick: Callable[[Profile], Iterable[str]]) -> str:
    """A pattern for the `pooled` words."""
    return f"(?:{'|'.join(map(re.escape, pooled(pick)))})"


def cell_words(meaning: str) -> tuple[str, ...]:
    return tuple(pooled(lambda profile: filter(None, profile.cell_words.get(meaning, "").split(", "))))
