"""Rows of terms with their candidates to choose from, as three pages show them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rld_curation.entries.models import Entry, Link
from rld_curation.entries.models.lines import entries_of
from rld_curation.language.lexicon import Row
from rld_curation.lexicons.loaded import matcher_for
from rld_curation.projects.models import Member
from rld_curation.web.access import Request

LINES_SHOWN = 2
Word = tuple[str, str]


@dataclass(frozen=True, kw_only=True)
class Choices:
    pk: int
    """Of whatever is answered: a link, a draw or a second link."""
    link: Link
    entries: list[Entry]
    rows: list[Row | None]
    """None is "absent"."""


def choices(member: Member, links: dict[int, Link], first: dict[int, Word] | None = None) -> list[Choices]:
    """`first` has the answer to put before the candidates, where there is one."""
    matcher, entries = matcher_for(member.project), entries_of(links.values())

    def rows(pk: int, link: Link) -> list[Row | None]:
        term = link.term
        ranked = (
            term.suggestion.candidates if hasattr(term, "suggestion") else matcher.candidates(term.headword, term.tag)
        )
        words: Sequence[Word] = [(each.lemma, each.tag) for each in ranked]
        found = [matcher.lexicon.get(*word) for word in words]
        if first and first[pk][0]:  # It is judged as it was proposed, even if the lexicon has lost its row since.
            return list(dict.fromkeys([matcher.lexicon.get(*first[pk]) or Row(*first[pk], (), 0), *found]))
        return list(dict.fromkeys([None, *found] if first else found))

    return [
        Choices(pk=pk, link=link, entries=entries[link.pk][:LINES_SHOWN], rows=rows(pk, link))
        for pk, link in links.items()
    ]


def posted_choices(request: Request, prefix: str = "choice") -> dict[int, str]:
    """By row. A choice is TAG:lemma, a lone colon for absent, or a word of the page's own."""
    fields = (re.fullmatch(rf"{prefix}-(\d{{1,18}})", name) for name in request.POST)
    return {int(found[1]): request.POST.get(found[0], "") for found in fields if found}


def word_of(choice: str) -> Word:
    tag, _colon, lemma = choice.partition(":")
    return lemma, tag
