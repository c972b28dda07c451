"""A text's words, each with the level that Look up gives it."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rld_curation.language.prose.context import Lexeme
from rld_curation.language.prose.units import Unit, read
from rld_curation.language.typography import tidy
from rld_curation.lexicons.loaded import lexicon_for
from rld_curation.projects.models import Project

from .lookup import grade, vocabulary_of
from .models import Prediction, Run

MAX_TEXT = 100_000
COLUMNS = ("text", "lemma", "tag", "level", "source")
_CHOICE = re.compile(r"(\d{1,6}):([A-Z]*):([^|]*)")


class Verdict(NamedTuple):
    """A lexeme's level, and where it comes from."""

    lexeme: Lexeme
    level: str = ""
    source: str = ""
    """`books` or `model`, or `first_occ` if the reader asked for that."""
    or_above: bool = False
    prediction: Prediction | None = None


class TextWord(NamedTuple):
    unit: Unit
    before: str
    """All that stands between the last word and this one."""
    text: str
    verdict: Verdict

    @property
    def cells(self) -> tuple[str, ...]:
        """Under `COLUMNS`."""
        return tidy(self.text), *self.verdict.lexeme, self.verdict.level, self.verdict.source


@dataclass(frozen=True)
class GradedText:
    words: list[TextWord]
    tail: str
    verdicts: Mapping[Lexeme, Verdict]
    run: Run | None

    def others(self, word: TextWord) -> list[Verdict]:
        """The readings that a person may choose instead."""
        return [self.verdicts[lexeme] for lexeme in (*word.unit.lexemes[1:], *word.unit.regroupings)]


def grade_text(
    project: Project, text: str, source: str = "both", choices: Mapping[int, Lexeme] | None = None
) -> GradedText:
    """With `source` "both", the model grades what the books do not."""
    units, run = read(text, vocabulary_of(project), choices or {}), project.runs.latest_model()
    lexemes = {lexeme for unit in units for lexeme in (*unit.lexemes, *unit.regroupings)}
    verdicts = _verdicts(project, lexemes, ("books", "model") if source == "both" else (source,), run)
    words, end = [], 0
    for unit in units:
        words.append(TextWord(unit, text[end : unit.start], text[unit.start : unit.end], verdicts[unit.lexeme]))
        end = unit.end
    return GradedText(words, text[end:], verdicts, run)


def _verdicts(
    project: Project, lexemes: Collection[Lexeme], sources: tuple[str, ...], run: Run | None
) -> dict[Lexeme, Verdict]:
    lexicon, unlinked = lexicon_for(project), _unlinked_levels(project)
    rows = {lexeme: row for lexeme in lexemes if (row := lexicon.get(*lexeme))}
    graded = grade(project, rows.values())

    def verdict(lexeme: Lexeme) -> Verdict:
        levels, prediction = {"books": unlinked.get(lexeme, "")}, None
        if lexeme in rows:
            each = graded[rows[lexeme]]
            prediction = each.prediction
            levels = {
                "books": each.by_books or levels["books"] or unlinked.get(Lexeme(lexeme.lemma, ""), ""),
                "model": prediction.level if prediction else "",
                "first_occ": each.by_first_occ,
            }
        source = next((name for name in sources if levels.get(name)), "")
        if source == "model" and run:
            return Verdict(lexeme, levels[source], source, levels[source] == run.open_level, prediction)
        return Verdict(lexeme, levels.get(source, ""), source)

    return {lexeme: verdict(lexeme) for lexeme in lexemes}


def _unlinked_levels(project: Project) -> dict[Lexeme, str]:
    """The lowest level of each term of the books that reaches no row of the lexicon."""
    links = project.links.printed().filter(lemma="").order_by("-level")
    return {Lexeme(key, tag): level for key, tag, level in links.values_list("term__key", "term__tag", "level")}


def parse_choices(text: str) -> dict[int, Lexeme]:
    """From "place:TAG:lemma|…", in which a later choice replaces an earlier one."""
    return {int(place): Lexeme(lemma, tag) for place, tag, lemma in _CHOICE.findall(text)}


def format_choices(choices: Mapping[int, Lexeme]) -> str:
    return "|".join(f"{place}:{lexeme.tag}:{lexeme.lemma}" for place, lexeme in choices.items())
