"""Suggesting the members of a list that a book leaves open, or only describes."""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from rld_curation.entries.models import Entry, Line
from rld_curation.language.hints import hint_for
from rld_curation.language.lexicon import Row
from rld_curation.language.matcher import Matcher
from rld_curation.language.tags import TAGS
from rld_curation.lexicons.loaded import lexicon_for
from rld_curation.lexicons.models import LexiconKind
from rld_curation.projects.models import Project

if TYPE_CHECKING:
    from classifier.vectors import Vectors

NEIGHBOURS = 40
FROM_OTHER_BOOKS = 60


def rows_of_examples(matcher: Matcher, text: str, pos: str) -> tuple[list[Row], list[str]]:
    """The rows that a person's examples name, and the examples that name none."""
    words, rows, unknown = matcher.parse(text, pos).words, [], []
    for word in words:
        best = matcher.candidates(word.headword.lower(), word.tag, hint_for(word, words, matcher.classes))[0]
        if row := matcher.lexicon.get(best.lemma, best.tag):
            rows.append(row)
        else:
            unknown.append(word.headword)
    return list(dict.fromkeys(rows)), unknown


def neighbours(project: Project, examples: Collection[Row], known: Collection[tuple[str, str]]) -> list[Row]:
    """The rows nearest to the examples in meaning, with their part of speech. None without word vectors."""
    stored = project.lexicons.used(LexiconKind.VECTORS)
    if not (stored and examples):
        return []
    lexicon, found = lexicon_for(project), []
    tags = [tag for tag, _count in Counter(row.tag for row in examples).most_common()]
    left_out = {row.lemma for row in examples} | {lemma for lemma, _tag in known}
    for lemma in _vectors(stored.parsed.path).nearest(row.lemma for row in examples):
        if lemma not in left_out and (row := next(filter(None, (lexicon.get(lemma, tag) for tag in tags)), None)):
            found.append(row)
        if len(found) == NEIGHBOURS:
            break
    return found


@lru_cache(maxsize=1)
def _vectors(path: str) -> Vectors:
    from classifier.vectors import Vectors  # Most pages have no use for numpy.

    vectors = Vectors.load(Path(path))
    return vectors.reduced(vectors.matrix.shape[1])


def in_other_books(line: Line, known: Collection[tuple[str, str]]) -> list[Row]:
    """The rows that the other books print in this line's section."""
    entries = Entry.objects.as_printed().filter(line__section=line.section_id, in_combination=False)
    words = entries.exclude(line__book=line.book_id).values_list("link__lemma", "link__lemma_tag")
    rows = (lexicon_for(line.project).get(*word) for word in dict.fromkeys(words) if word not in known)
    return [row for row in rows if row and row.tag in TAGS][:FROM_OTHER_BOOKS]
