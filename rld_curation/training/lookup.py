"""A word's three levels (by the books, the model and First occ), and a text graded by them."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rld_curation.entries.models import Link
from rld_curation.entries.models.terms import LinkQuerySet
from rld_curation.gold.standard import gold_levels
from rld_curation.language.lexicon import Row
from rld_curation.language.matcher import Matcher
from rld_curation.language.phrases import words_of
from rld_curation.language.typography import APOSTROPHES, canonical, fold
from rld_curation.lexicons.loaded import matcher_for
from rld_curation.projects.models import Project

from .models import Prediction

MAX_TEXT = 50_000
MOST_EXPRESSIONS = 300
_WORD = re.compile(rf"([^\W\d_]+(?:[-{APOSTROPHES}][^\W\d_]+)*)")
_PART = re.compile(rf"([^\W\d_]+[{APOSTROPHES}]?)")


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


def look_up(project: Project, form: str) -> tuple[list[Graded], LinkQuerySet]:
    """The lexicon's rows for any form of a word, and the terms of the books that are that word or reach those rows."""
    matcher = matcher_for(project)
    words = [form, *(word.headword for word in matcher.parse(form).words[:3])]
    spelled = project.links.printed().filter(term__folded__in={fold(word) for word in words})
    rows = [row for word in words for row in matcher.lemmas_of(word)]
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


class Token(NamedTuple):
    text: str
    is_word: bool = False
    level: str = ""
    source: str = ""
    """Where the level comes from: "books" or "model", or "first_occ" if the reader asked for that."""


def colour(project: Project, text: str, source: str) -> list[Token]:
    """The text cut into tokens. With `source` "both", the model grades what the books do not."""
    matcher = matcher_for(project)
    pieces = _pieces(matcher, text)
    forms = {piece: _rows(matcher, piece) for piece in {piece for piece, is_word in pieces if is_word}}
    graded = grade(project, (row for rows in forms.values() for row in rows))
    unlinked = project.links.printed().filter(
        lemma="", term__key__in={canonical(form).lower() for form in forms} | forms.keys()
    )
    absent = dict(unlinked.order_by("-level").values_list("term__key", "level"))

    def token(form: str) -> Token:
        readings = [graded[row] for row in forms[form]]
        same_lemma = [each for each in readings if each.row.lemma == readings[0].row.lemma]
        in_books = [each.by_books for each in same_lemma] + [absent.get(form), absent.get(canonical(form).lower())]
        levels = {
            "books": min(filter(None, in_books), default=""),
            "model": readings[0].prediction.level if readings and readings[0].prediction else "",
            "first_occ": readings[0].by_first_occ if readings else "",
        }
        found = (name for name in (("books", "model") if source == "both" else (source,)) if levels[name])
        name = next(found, "")
        return Token(form, True, levels.get(name, ""), name)

    tokens = {form: token(form) for form in forms}
    return [tokens[piece] if is_word else Token(piece) for piece, is_word in pieces]


def _pieces(matcher: Matcher, text: str) -> list[tuple[str, bool]]:
    """Words and what lies between them. "aujourd'hui" is one word; "l'eau" and "dit-il" are two."""
    pieces = []
    for place, piece in enumerate(_WORD.split(text)):
        is_whole = place % 2 == 0 or piece.isalpha() or matcher.lemmas_of(piece)
        parts = [(place, piece)] if is_whole else enumerate(_PART.split(piece))
        pieces += [(part, index % 2 == 1) for index, part in parts if part]
    return pieces


def _rows(matcher: Matcher, form: str) -> list[Row]:
    if form[-1] in APOSTROPHES:  # An elided article or pronoun: l', qu'.
        return matcher.lemmas_of(form[:-1] + "e") or matcher.lemmas_of(form)
    return matcher.lemmas_of(form)


def text_coverage(tokens: Iterable[Token]) -> list[tuple[str, int, float]]:
    """For each level, and last for ungraded words: how many words, and the share of the text up to there."""
    counts = Counter(token.level for token in tokens if token.is_word)
    rows, so_far = [], 0
    for level in sorted(counts, key=lambda level: (not level, level)):
        so_far += counts[level]
        rows.append((level, counts[level], so_far / counts.total()))
    return rows
