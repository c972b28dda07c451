"""A word's three levels: by the books, the model and First occ."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache

from rld_curation.entries.models import Link
from rld_curation.entries.models.terms import LinkQuerySet
from rld_curation.gold.standard import gold_levels
from rld_curation.language.lexicon import Row
from rld_curation.language.matcher import Matcher
from rld_curation.language.phrases import words_of
from rld_curation.language.prose.context import Lexeme
from rld_curation.language.prose.units import lexemes_of
from rld_curation.language.prose.vocabulary import BookWord, Vocabulary
from rld_curation.language.typography import fold
from rld_curation.lexicons.loaded import matcher_for
from rld_curation.projects.models import Project

from .models import Prediction

MOST_EXPRESSIONS = 300


@dataclass(frozen=True)
class Graded:
    row: Row
    by_books: str
    prediction: Prediction | None
    by_first_occ: str


def grade(project: Project, rows: Iterable[Row]) -> dict[Row, Graded]:
    rows = list(dict.fromkeys(rows))
    lemmas, lexicon, run = {row.lemma for row in rows}, matcher_for(project).lexicon, project.runs.latest_model()
    gold = gold_levels(project.links.to_lemmas(lemmas))
    predictions = {(each.lemma, each.tag): each for each in run.predictions.filter(lemma__in=lemmas)} if run else {}
    return {
        row: Graded(row, gold.get(row.word, ""), predictions.get(row.word), lexicon.first_level(row)) for row in rows
    }


def vocabulary_of(project: Project) -> Vocabulary:
    """The lexicon and the books, from which Look up and Grade a text both read a word."""
    links = project.links.printed().order_by("level", "pk").values_list("term__key", "term__tag", "lemma", "lemma_tag")
    return _vocabulary(matcher_for(project), tuple(links))


@lru_cache(maxsize=2)
def _vocabulary(matcher: Matcher, links: tuple[tuple[str, str, str, str], ...]) -> Vocabulary:
    words = (BookWord(key, tag, Lexeme(lemma or key, row_tag if lemma else tag)) for key, tag, lemma, row_tag in links)
    return Vocabulary(matcher, words)


def look_up(project: Project, form: str) -> tuple[list[Graded], LinkQuerySet]:
    """The lexicon's rows for any form of a word, and the terms of the books that are that word or reach those rows."""
    matcher = matcher_for(project)
    words = [form, *(word.headword for word in matcher.parse(form).words[:3])]
    vocabulary = vocabulary_of(project)
    lexemes = [lexeme for word in words for lexeme in lexemes_of(word, vocabulary)]
    unlisted = [lexeme.lemma for lexeme in lexemes if not matcher.lexicon.get(*lexeme)]
    printed = project.links.printed()
    spelled = printed.filter(term__folded__in={fold(word) for word in (*words, *unlisted)})
    spelled |= printed.filter(lemma="", term__key__in={lexeme.lemma for lexeme in lexemes})
    rows = [row for word in words for row in matcher.lemmas_of(word)]
    rows += filter(None, (matcher.lexicon.get(*lexeme) for lexeme in lexemes))
    rows += filter(None, (matcher.lexicon.get(*link.word) for link in spelled.in_gold()))
    rows = rows or [row for row in matcher.lexicon.search(form, 5) if fold(row.lemma) == fold(form)]
    return list(grade(project, rows).values()), spelled | project.links.to_lemmas(row.lemma for row in rows)


def expressions_with(project: Project, rows: Collection[Row]) -> dict[Row, list[Link]]:
    """The expressions of the books that hold any form of each of these rows, the easiest first."""
    matcher, holders = matcher_for(project), defaultdict(list)
    for pk, key in project.links.expressions().values_list("pk", "term__key"):
        for word in set(words_of(key)):
            holders[word].append(pk)
    holding: dict[Row, set[int]] = {row: set() for row in rows}
    for word, links in holders.items():
        for row in holding.keys() & _rows_of(matcher, word):
            holding[row].update(links)
    in_order = project.links.select_related("term").order_by("level", "term__folded")
    return {row: list(in_order.filter(pk__in=list(ids)[:MOST_EXPRESSIONS])) for row, ids in holding.items()}


@lru_cache(maxsize=50_000)
def _rows_of(matcher: Matcher, form: str) -> list[Row]:
    """Those of the form's likeliest lemma."""
    rows = matcher.lemmas_of(form)
    return [row for row in rows if row.lemma == rows[0].lemma]
