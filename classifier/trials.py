"""An estimator's answers and scores under both ways of holding words out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from classifier.datasets import Dataset, frequency_columns, select
from classifier.evaluation import HeldOut, held_out, scores, side_by_side
from classifier.folds import Fold, Splits, numbers, splits
from classifier.headline import NEW_THEMES, RANDOM


@dataclass(frozen=True)
class Trial:
    repeats: list[HeldOut]
    by_theme: HeldOut | None = None

    @property
    def leading(self) -> list[HeldOut]:
        return [self.by_theme] if self.by_theme else self.repeats

    def groups(self, data: Dataset) -> np.ndarray:
        """Of the words that the leading answers are for: those that were held out together."""
        return data.theme_groups if self.by_theme else data.lemmas[self.repeats[0].words]

    def scores(self, data: Dataset) -> dict[str, Any]:
        scored = self.repeats[0].words
        at_random = scores(data.gold[scored], answers(self.repeats), data.lemmas[scored], data.levels)
        by_theme = self.by_theme and scores(data.gold, answers(self.leading), self.groups(data), data.levels)
        return {**at_random, NEW_THEMES: by_theme}


def answers(repeats: Sequence[HeldOut]) -> np.ndarray:
    return np.array([repeat.levels for repeat in repeats])


def try_out(
    estimator: BaseEstimator,
    inputs: np.ndarray | pd.DataFrame,
    data: Dataset,
    folds: Splits,
    *,
    is_calibrated: bool = False,
) -> Trial:
    rounds = filter(None, [folds.by_theme, *folds.repeats])
    graded = held_out(estimator, inputs, data.gold, *rounds, is_calibrated=is_calibrated)
    return Trial(graded[1:], by_theme=graded[0]) if folds.by_theme else Trial(graded)


@side_by_side()
def score(
    estimator: BaseEstimator,
    words: pd.DataFrame,
    columns: Sequence[str] | None = None,
    *,
    dataset: str = "all",
    seed: int = 0,
) -> dict[str, Any]:
    """Any classifier's scores, on the folds that `retrain` makes of these words. It reads frequencies by default."""
    data = select(words, dataset, seed)
    inputs = data.words[list(columns or frequency_columns(words))]
    return try_out(estimator, inputs, data, splits(data, seed)).scores(data)


def out_of_fold(data: Dataset, folds: Splits, trials: Mapping[str, Trial]) -> pd.DataFrame:
    """A row for each word each time that it was held out, with a column for each model."""
    words = data.words[["lemma", "tag"]].assign(theme=data.themes, level=data.gold)

    def rows(protocol: str, repeat: int, each: list[Fold], graded: Mapping[str, HeldOut]) -> pd.DataFrame:
        levels = {name: answered.levels for name, answered in graded.items()}
        return words.assign(protocol=protocol, repeat=repeat + 1, fold=numbers(each), **levels)

    parts = [
        rows(RANDOM, repeat, each, {name: trial.repeats[repeat] for name, trial in trials.items()})
        for repeat, each in enumerate(folds.repeats)
    ]
    if folds.by_theme:
        parts.insert(0, rows(NEW_THEMES, 0, folds.by_theme, {name: each.leading[0] for name, each in trials.items()}))
    return pd.concat(parts, ignore_index=True)
