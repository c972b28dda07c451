"""A model that knows that levels are ordered and that related words are taught together.

A kernel ridge regression scores "is this word above A1?", "above A2?" and so on. A logistic regression, fitted on
leave-one-out scores, turns those into calibrated probabilities.
"""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.linear_model import LogisticRegression

from classifier.datasets import Fold
from classifier.features import similarities
from classifier.levels import distance, ranks
from classifier.ridge import Ridge

# On shuffled levels, the correlation with leave-one-out scores times √n stays below this.
CHANCE = 3.5
PROFILE_WEIGHT = 0.04
# Weighing each word more weakens the penalty, whose own parameter has another name in each version of scikit-learn.
EVIDENCE_WEIGHT = 10.0


class Grader:
    """From scores to levels. Where the scores are no better than chance, it is the majority baseline."""

    def fit(self, scores: np.ndarray, words: np.ndarray, gold: np.ndarray) -> Self:
        correlation = np.corrcoef(scores.sum(axis=1), ranks(gold))[0, 1]
        self.informed_ = bool(correlation * np.sqrt(len(gold)) > CHANCE)
        self.regression_ = LogisticRegression(solver="newton-cholesky")
        self.regression_.fit(self._evidence(scores, words), gold, sample_weight=np.full(len(gold), EVIDENCE_WEIGHT))
        self.classes_ = self.regression_.classes_
        return self

    def predict_proba(self, scores: np.ndarray, words: np.ndarray) -> np.ndarray:
        return self.regression_.predict_proba(self._evidence(scores, words))

    def decide(self, probabilities: np.ndarray) -> np.ndarray:
        """The level of least expected cost, a mistake costing one plus its distance, for accuracy and MAE alike."""
        gaps = distance(self.classes_[:, None], self.classes_)
        costs = (gaps > 0) + gaps * self.informed_
        return self.classes_[(probabilities @ costs).argmin(axis=1)]

    def _evidence(self, scores: np.ndarray, words: np.ndarray) -> np.ndarray:
        if words["meaning"].size:
            # Where the books do not group words by meaning, vectors blur the scores: the profile is the way back.
            scores = np.hstack([scores, PROFILE_WEIGHT * words["profile"]])
        return scores.astype(float) * self.informed_


class OrdinalRidge(ClassifierMixin, BaseEstimator):
    """Takes the records of a WordDescriber."""

    def __init__(self, penalty: float = 1.0) -> None:
        self.penalty = penalty

    def fit(self, words: np.ndarray, gold: ArrayLike) -> Self:
        self.solve(words, np.asarray(gold, dtype=str))
        return self

    def solve(self, words: np.ndarray, gold: np.ndarray) -> Ridge:
        """Fit, and return the regression for `grade_fold`. It is too large to keep in the model."""
        self.classes_ = np.unique(gold)
        ridge = Ridge(words, gold[:, None] > self.classes_[:-1], self.penalty)
        # skops cannot store an array of records.
        self.words_ = {name: words[name].copy() for name in words.dtype.names or ()}
        self.weights_ = ridge.weights
        self.grader_ = Grader().fit(ridge.leave_one_out(), words, gold)
        return ridge

    def predict_proba(self, words: np.ndarray) -> np.ndarray:
        scores = np.vstack([kernel @ self.weights_ for _, kernel in similarities(words, self.words_)])
        return self.grader_.predict_proba(scores, words)

    def predict(self, words: np.ndarray) -> np.ndarray:
        return self.grader_.decide(self.predict_proba(words))


def grade_fold(ridge: Ridge, words: np.ndarray, gold: np.ndarray, fold: Fold) -> tuple[np.ndarray, np.ndarray]:
    """The levels and probabilities that an OrdinalRidge fitted on `fold.train` alone gives to `fold.test`."""
    training_scores, scores = ridge.refitted(*fold)
    grader = Grader().fit(training_scores, words[fold.train], gold[fold.train])
    probabilities = grader.predict_proba(scores, words[fold.test])
    return grader.decide(probabilities), probabilities
