"""The rules of thumb that a model has to beat."""

from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from classifier.datasets import frequency_columns
from classifier.levels import distance


class FrequencyRule(ClassifierMixin, BaseEstimator):
    """Picks the column of one of the lexicon's `levels`, then the nearest level that the dataset has: C1 becomes B2.

    Without `levels`, the columns are the dataset's own levels, in order.
    """

    levels: tuple[str, ...] | None = None

    def __init__(self, levels: tuple[str, ...] | None = None) -> None:
        self.levels = levels

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        _frequencies, gold = validate_data(self, X, y)
        check_classification_targets(gold)
        self.classes_ = np.unique(gold)
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        levels = self.levels
        if isinstance(X, pd.DataFrame) and not hasattr(self, "n_features_in_"):  # A model file of format 1.
            by_level = [column for column in frequency_columns(X) if column != "freq_total"]
            X, levels = X[by_level].to_numpy(), tuple(column.removeprefix("freq_") for column in by_level)
        frequencies = validate_data(self, X, reset=False)
        last = frequencies.shape[1] - 1  # Where a word that no textbook uses goes.
        picked = np.where(frequencies.any(axis=1), self._evidence(frequencies).argmax(axis=1), last)
        if levels is None:
            return self.classes_[np.minimum(picked, len(self.classes_) - 1)]
        return self.classes_[distance(np.array(levels)[:, None], self.classes_).argmin(axis=1)][picked]

    def _evidence(self, frequencies: np.ndarray) -> np.ndarray:
        """For each word and level, a number whose first maximum is the rule's pick."""
        raise NotImplementedError

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True
        return tags


class FirstOccurrence(FrequencyRule):
    """The lowest level whose textbooks use the word."""

    def _evidence(self, frequencies: np.ndarray) -> np.ndarray:
        return frequencies > 0


class MostFrequent(FrequencyRule):
    """The level whose textbooks use the word most."""

    def _evidence(self, frequencies: np.ndarray) -> np.ndarray:
        return frequencies
