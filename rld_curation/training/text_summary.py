"""What a graded text comes to: the level that covers it, its hard words, and its table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rld_curation.language.typography import fold
from rld_curation.tables.writing import Table

from .grading import COLUMNS, GradedText, Verdict

ENOUGH = 0.95
"""The share of a text's words that its reader needs to know."""


class Band(NamedTuple):
    """The words of one level. Those that the model puts at a level "or above" are a band of their own."""

    level: str
    or_above: bool
    words: int
    covered: float
    """The share of the text up to here."""


@dataclass(frozen=True)
class Summary:
    level: str
    """The one that the reader chose."""
    counted: int
    bands: list[Band]
    above: list[tuple[Verdict, int]]
    """Each with its occurrences, the commonest first."""
    ungraded: list[tuple[Verdict, int]]

    @property
    def covering(self) -> Band | None:
        """None if too many words have no level."""
        return next((band for band in self.bands if band.covered >= ENOUGH), None)

    @property
    def covering_the_graded(self) -> Band | None:
        return next((band for band in self.bands if band.covered >= ENOUGH * self.bands[-1].covered), None)

    @property
    def above_count(self) -> int:
        return sum(count for _verdict, count in self.above)

    @property
    def ungraded_count(self) -> int:
        return sum(count for _verdict, count in self.ungraded)

    @property
    def perhaps_above(self) -> Band | None:
        """The words that the model cannot place against the chosen level."""
        return next((band for band in self.bands if band.or_above and band.level <= self.level), None)


def summarise(graded: GradedText, level: str) -> Summary:
    verdicts = [word.verdict for word in graded.words if not word.unit.is_name]
    tally = sorted(Counter(verdicts).items(), key=lambda pair: (-pair[1], fold(pair[0].lexeme.lemma)))
    return Summary(
        level=level,
        counted=len(verdicts),
        bands=_bands(verdicts),
        above=[(verdict, count) for verdict, count in tally if verdict.level > level],
        ungraded=[(verdict, count) for verdict, count in tally if not verdict.level],
    )


def _bands(verdicts: Sequence[Verdict]) -> list[Band]:
    counts = Counter((verdict.level, verdict.or_above) for verdict in verdicts if verdict.level)
    bands, so_far = [], 0
    for (level, or_above), count in sorted(counts.items()):
        so_far += count
        bands.append(Band(level, or_above, count, so_far / len(verdicts)))
    return bands


def table(graded: GradedText, level: str) -> Table:
    answers = {True: "yes", False: "no"}
    rows = [(*word.cells, answers[word.verdict.or_above], answers[word.verdict.level > level]) for word in graded.words]
    return Table("text", (*COLUMNS, "or_above", "marked"), rows)
