"""A model that knows that levels are ordered and that related words are taught together.

A kernel ridge regression scores "is this word above A1?", "above A2?" and so on. A logistic regression, fitted on
leave-one-out scores, turns those into calibrated probabilities.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.linalg import cho_solve, lapack
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.linear_model import LogisticRegression
from sklearn.utils import gen_batches
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from classifier.levels import RANKS, ranks

PROFILE_GAMMA, MEANING_GAMMA = 0.02, 2.0
AFFIX_WEIGHTS = (0.15, 0.1)  # Of a shared stem, and of a shared ending.
MEANING_WEIGHT, PROFILE_WEIGHT = 0.5, 0.04
# Weighing each word more weakens the penalty, whose own parameter has another name in each version of scikit-learn.
EVIDENCE_WEIGHT = 10.0
INTERCEPT = 1
BLOCK = 64
CALIBRATION_WORDS = 2000  # Leaving out every word of a large gold standard would double the cost of a fit.


class Features(NamedTuple):
    profile: np.ndarray
    affixes: np.ndarray
    meaning: np.ndarray

    def rows(self, rows: slice) -> Features:
        return Features(self.profile[rows], self.affixes[rows], self.meaning[rows])


def similarities(words: Features, others: Features) -> np.ndarray:
    """The kernel: words are alike if their profiles are, and more so if they share a stem, an ending or a meaning."""
    squares = np.square(words.profile).sum(axis=1, keepdims=True) + np.square(others.profile).sum(axis=1)
    closeness = np.exp(PROFILE_GAMMA * (2 * words.profile @ others.profile.T - squares))
    kinship = np.ones_like(closeness)
    for own, theirs, weight in zip(words.affixes.T, others.affixes.T, AFFIX_WEIGHTS, strict=False):
        np.add(kinship, weight, out=kinship, where=own[:, None] == theirs)
    if not words.meaning.size:
        return closeness * kinship + INTERCEPT
    meaning = np.exp(MEANING_GAMMA * (words.meaning @ others.meaning.T - 1))
    return closeness * (kinship + meaning) + MEANING_WEIGHT * meaning + INTERCEPT


def _blocks(words: Features) -> Iterator[slice]:
    """Few enough rows of the kernel to stay in the processor's cache."""
    return gen_batches(len(words.profile), BLOCK)


def _dealt(places: np.ndarray) -> np.ndarray:
    """An order of the words whose last ones, however many are taken, are a fair sample of every level."""
    shuffled = pd.Series(places).sample(frac=1, random_state=0)
    by_level = shuffled.groupby(shuffled)
    return (by_level.cumcount() / by_level.transform("size")).sort_values(ascending=False).index.to_numpy()


class Grader:
    """From a word's scores to the probability of each level."""

    def fit(self, evidence: np.ndarray, gold: np.ndarray) -> Self:
        self.regression_ = LogisticRegression(solver="newton-cholesky")
        self.regression_.fit(evidence, gold, sample_weight=np.full(len(gold), EVIDENCE_WEIGHT))
        return self

    def predict_proba(self, evidence: np.ndarray) -> np.ndarray:
        return self.regression_.predict_proba(evidence)


class OrdinalRidge(ClassifierMixin, BaseEstimator):
    """The last `dimensions` columns are a unit vector, and the `affixes` columns before them are codes."""

    def __init__(self, penalty: float = 1.0, affixes: int = 0, dimensions: int = 0) -> None:
        self.penalty, self.affixes, self.dimensions = penalty, affixes, dimensions

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        words, gold = validate_data(self, X, y, dtype=float, ensure_min_samples=2)
        check_classification_targets(gold)
        self.classes_, places = np.unique(gold, return_inverse=True)
        order = _dealt(places)
        self.words_, features = words[order], self._features(words[order])
        targets = (places[order, None] > np.arange(max(len(self.classes_) - 1, 1))).astype(np.float32)

        root = self._root_of_kernel(features)
        self.weights_ = cho_solve((root, True), targets, check_finite=False)
        # The last rows of the root are all that the last words' leave-one-out scores depend on.
        last = slice(-CALIBRATION_WORDS, None)
        inverse, _info = lapack.strtri(root[last, last], lower=True)
        left_out = targets[last] - self.weights_[last] / np.square(inverse).sum(axis=0)[:, None]
        self.grader_ = Grader().fit(_evidence(left_out, features.rows(last)), gold[order][last])
        return self

    def _root_of_kernel(self, features: Features) -> np.ndarray:
        """One triangle, in single precision and in place: this matrix is the peak of a run's memory."""
        size = len(features.profile)
        kernel = np.zeros((size, size), dtype=np.float32)
        for rows in _blocks(features):
            onwards = slice(rows.start, None)
            kernel[rows, onwards] = similarities(features.rows(rows), features.rows(onwards))
        kernel[np.diag_indices(size)] += self.penalty
        root, _info = lapack.spotrf(kernel.T, lower=True, overwrite_a=True)
        return root

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        features, known = self._features(validate_data(self, X, dtype=float, reset=False)), self._features(self.words_)
        weights = self.weights_.astype(features.profile.dtype)
        scores = np.vstack([similarities(features.rows(rows), known) @ weights for rows in _blocks(features)])
        return self.grader_.predict_proba(_evidence(scores, features))

    def predict(self, X: ArrayLike) -> np.ndarray:
        return self.choose(self.predict_proba(X))

    def choose(self, probabilities: np.ndarray) -> np.ndarray:
        """The level of least expected cost, a mistake costing one plus its distance, for accuracy and MAE alike.

        Classes that are not CEFR levels have no distance, so the answer is then the most probable one.
        """
        costs = 1 - np.eye(len(self.classes_))
        if all(level in RANKS for level in self.classes_):
            costs += np.abs(ranks(self.classes_)[:, None] - ranks(self.classes_))
        return self.classes_[(probabilities @ costs).argmin(axis=1)]

    def _features(self, words: np.ndarray) -> Features:
        end = words.shape[1] - self.dimensions
        profile, affixes, meaning = np.hsplit(words, [end - self.affixes, end])
        # Vectors make the kernel several times dearer, which single precision wins back.
        precision = np.float32 if self.affixes else float
        return Features(
            profile.astype(precision), np.asfortranarray(affixes, dtype=np.uint32), meaning.astype(precision)
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Model files of format 1 hold their words as named arrays."""
        if isinstance(named := state.get("words_"), dict):
            words = np.column_stack([named[name] for name in ("profile", "stem", "ending", "meaning")])
            layout = {"affixes": 2, "dimensions": named["meaning"].shape[1], "n_features_in_": words.shape[1]}
            state = {**state, **layout, "words_": words}
        super().__setstate__(state)


def _evidence(scores: np.ndarray, features: Features) -> np.ndarray:
    # Where the books do not group words by meaning, vectors blur the scores: the profile is the way back.
    columns = [scores, PROFILE_WEIGHT * features.profile] if features.meaning.size else [scores]
    return np.hstack(columns, dtype=float)
