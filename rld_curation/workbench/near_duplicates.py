"""Spellings in the books that are probably one word."""

import re
from collections import defaultdict
from typing import NamedTuple

from rld_curation.language.candidates import Cause
from rld_curation.language.typography import fold
from rld_curation.lexicons.loaded import lexicon_for
from rld_curation.projects.models import Project

_JOINTS = re.compile(r"[-' ]")


class Spelling(NamedTuple):
    headword: str
    entries: int
    is_in_lexicon: bool


def clusters(project: Project) -> list[list[Spelling]]:
    """Those that differ by capitals, accents, hyphens or a probable typo. Two words of the lexicon are two words."""
    counts: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    fields = ("term__key", "term__folded", "term__suggestion__cause", "term__suggestion__lemma", "entry_count")
    for key, folded, cause, lemma, count in project.links.printed().values_list(*fields):
        letters = fold(lemma) if cause == Cause.TYPO and lemma else folded
        counts[_JOINTS.sub("", letters)][key] += count
    lexicon, found = lexicon_for(project), []
    for _letters, group in sorted((letters, group) for letters, group in counts.items() if len(group) > 1):
        spellings = [Spelling(key, count, bool(lexicon.with_lemma(key))) for key, count in group.items()]
        if sum(each.is_in_lexicon for each in spellings) < 2:
            found.append(sorted(spellings, key=lambda each: (not each.is_in_lexicon, -each.entries, each.headword)))
    return found
