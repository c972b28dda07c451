"""The words that the desk offers. The browser matches them as one types, so that no key waits for the server."""

import json
from collections import defaultdict
from functools import lru_cache

from django.db.models import Q

from rld_curation.language.candidates import Cause
from rld_curation.language.matcher import Matcher
from rld_curation.language.tags import TAGS
from rld_curation.projects.models import Project

from .models import LinkState

L1_WEIGHT = 0.1
"""Of a frequency in films, against one in textbooks."""
L1_MINIMUM = 0.2
"""Per million. Rarer words of Lexique would crowd out the wanted one."""


@lru_cache(maxsize=2)
def lexicon_words(matcher: Matcher) -> str:
    """JSON of each tag's lemmas with their frequencies."""
    words: dict[str, dict[str, float]] = {tag: {} for tag in TAGS}
    for lemma, tag, frequency in matcher.lexique.lemmas() if matcher.lexique else ():
        if tag in words and frequency >= L1_MINIMUM:
            words[tag][lemma] = round(frequency * L1_WEIGHT, 3)
    for row in matcher.lexicon.rows:
        if row.tag in words:
            words[row.tag][row.lemma] = round(row.total + words[row.tag].get(row.lemma, 0), 3)
    return json.dumps(words, ensure_ascii=False, separators=(",", ":"))


def book_words(project: Project) -> dict[str, list[str]]:
    """Each tag's headwords in the books, less probable typos."""
    words = defaultdict(list)
    typos = Q(term__suggestion__cause=Cause.TYPO, state__in=[LinkState.OPEN, LinkState.LINKED])
    for headword, tag in project.links.printed().exclude(typos).values_list("term__headword", "term__tag"):
        words[tag].append(headword)
    return words
