"""The rules of thumb that a model has to beat."""

from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.dummy import DummyClassifier

from classifier.datasets import frequency_columns
from classifier.levels import distance


class FrequencyRule(ClassifierMixin, BaseEstimator):
    """Picks a level of the lexicon, then the nearest that the dataset has: C1 becomes B2, or C."""

    def fit(self, words: pd.DataFrame, gold: ArrayLike) -> Self:
        self.classes_ = np.unique(np.asarray(gold, dtype=str))
        return self

    def predict(self, words: pd.DataFrame) -> np.ndarray:
        columns = [column for column in frequency_columns(words) if column != "freq_total"]
        frequencies = words[columns].to_numpy()
        picked = np.where(frequencies.any(axis=1), self._evidence(frequencies).argmax(axis=1), -1)
        levels = np.array([column.removeprefix("freq_") for column in columns])
        return self.classes_[distance(levels[:, None], self.classes_).argmin(axis=1)][picked]

    def _evidence(self, frequencies: np.ndarray) -> np.ndarray:
        """For each word and level, a number whose first maximum is the rule's pick."""
        raise NotImplementedError


class FirstOccurrence(FrequencyRule):
    """The lowest level whose textbooks use the word."""

    def _evidence(self, frequencies: np.ndarray) -> np.ndarray:
        return frequencies > 0


class MostFrequent(FrequencyRule):
    """The level whose textbooks use the word most."""

    def _evidence(self, frequencies: np.ndarray) -> np.ndarray:
        return frequencies


def baselines() -> dict[str, BaseEstimator]:
    return {
        "majority": DummyClassifier(strategy="most_frequent"),
        "first_occ": FirstOccurrence(),
        "most_freq": MostFrequent(),
    }
