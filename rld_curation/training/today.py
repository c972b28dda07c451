"""A run's predictions beside what the books and the experts say today, which may have changed since the run."""

from collections.abc import Iterable
from typing import NamedTuple

from rld_curation.gold.senses import implied_senses
from rld_curation.gold.standard import Word, gold_levels
from rld_curation.language.lexicon import Row
from rld_curation.language.typography import fold
from rld_curation.projects.models import Project
from rld_curation.reconciliation.expert_levels import ExpertLevels

from .models import Prediction, PredictionQuerySet, Run


class Compared(NamedTuple):
    prediction: Prediction
    row: Row | None
    """None if the word has left the lexicon."""
    gold_level: str

    @property
    def word(self) -> Word:
        return self.row.word if self.row else (self.prediction.lemma, self.prediction.tag)

    @property
    def has_moved(self) -> bool:
        """Whether the books now give it another level than the run read. C stands for both C1 and C2."""
        return not self.gold_level.startswith(self.prediction.gold_level)


class Today:
    def __init__(self, project: Project) -> None:
        self.project, self.experts = project, ExpertLevels(project)
        self.gold = gold_levels(project.links.all())

    def compare(self, predictions: Iterable[Prediction]) -> list[Compared]:
        rows = ((each, self.experts.row(each.lemma, each.tag)) for each in predictions)
        return [Compared(each, row, self.gold.get(row.word, "") if row else "") for each, row in rows]

    def search(self, predictions: PredictionQuerySet, query: str) -> PredictionQuerySet:
        """By today's spelling, which is the one that pages show."""
        query, words = fold(query), predictions.values_list("lemma", "tag")
        spellings = ((lemma, row.lemma if (row := self.experts.row(lemma, tag)) else lemma) for lemma, tag in words)
        return predictions.filter(lemma__in={lemma for lemma, spelling in spellings if query in fold(spelling)})

    def least_certain(self, predictions: PredictionQuerySet) -> list[int]:
        """The ids of those whose word has no level from the books or from an expert, the least certain first."""
        graded = {*self.gold, *self.experts.in_force, *(each.word for each in implied_senses(self.project))}
        ranked = predictions.least_certain().values_list("pk", "lemma", "tag")
        return [pk for pk, lemma, tag in ranked if (row := self.experts.row(lemma, tag)) and row.word not in graded]

    def surprises(self, run: Run) -> list[Compared]:
        """The printed words that the model still gets wrong. Those whose level has moved since come last."""
        missed = self.compare(run.predictions.most_surprising())
        still = [each for each in missed if each.gold_level and not _agrees(each, run.open_level)]
        return sorted(still, key=lambda each: each.has_moved)


def _agrees(compared: Compared, open_level: str) -> bool:
    answer, gold = compared.prediction.held_out_level, compared.gold_level
    return gold.startswith(answer) or (answer == open_level and gold > answer)
