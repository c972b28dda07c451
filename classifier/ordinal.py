"""A model that knows that levels are ordered and that related words are taught together.

A kernel ridge regression scores "is this word above A1?", "above A2?" and so on. A logistic regression, fitted on
leave-one-out scores, turns those into calibrated probabilities.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import cho_solve, cholesky, lapack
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
BLOCK = 256


class Features(NamedTuple):
    profile: np.ndarray
    affixes: np.ndarray
    meaning: np.ndarray


def similarities(words: Features, others: Features) -> Iterator[tuple[slice, np.ndarray]]:
    """The kernel, a block of rows at a time to stay in the processor's cache.

    Words are alike if their profiles are, and the more so if they also share a stem, an ending or a meaning.
    """
    squares = np.square(others.profile).sum(axis=1)
    for rows in gen_batches(len(words.profile), BLOCK):
        profile = words.profile[rows]
        distances = squares + np.square(profile).sum(axis=1, keepdims=True) - 2 * profile @ others.profile.T
        kinship, meaning = np.ones_like(distances), np.zeros((), distances.dtype)
        for own, theirs, weight in zip(words.affixes[rows].T, others.affixes.T, AFFIX_WEIGHTS, strict=False):
            kinship[own[:, None] == theirs] += weight
        if words.meaning.size:
            meaning = np.exp(MEANING_GAMMA * (words.meaning[rows] @ others.meaning.T - 1))
        # The constant term gives the regression its intercept.
        yield rows, np.exp(-PROFILE_GAMMA * distances) * (kinship + meaning) + MEANING_WEIGHT * meaning + 1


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
        self.words_, gold = validate_data(self, X, y, dtype=float, ensure_min_samples=2)
        check_classification_targets(gold)
        self.classes_, places = np.unique(gold, return_inverse=True)
        features = self._features(self.words_)
        targets = (places[:, None] > np.arange(max(len(self.classes_) - 1, 1))).astype(np.float32)

        # Single precision and in place: this matrix is the peak of a run's memory.
        kernel = np.empty((len(gold), len(gold)), dtype=np.float32)
        for rows, block in similarities(features, features):
            kernel[rows] = block
        kernel[np.diag_indices_from(kernel)] += self.penalty
        root = cholesky(kernel.T, lower=True, overwrite_a=True, check_finite=False)
        self.weights_ = cho_solve((root, True), targets, check_finite=False)
        inverse_root, _info = lapack.strtri(root, lower=True, overwrite_c=True)
        leave_one_out = targets - self.weights_ / np.einsum("ij,ij->j", inverse_root, inverse_root)[:, None]
        self.grader_ = Grader().fit(_evidence(leave_one_out, features), gold)
        return self

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        features = self._features(validate_data(self, X, dtype=float, reset=False))
        blocks = similarities(features, self._features(self.words_))
        scores = np.vstack([kernel.astype(float) @ self.weights_ for _rows, kernel in blocks])
        return self.grader_.predict_proba(_evidence(scores, features))

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The level of least expected cost, a mistake costing one plus its distance, for accuracy and MAE alike.

        Classes that are not CEFR levels have no distance, so the answer is then the most probable one.
        """
        probabilities = self.predict_proba(X)
        costs = 1 - np.eye(len(self.classes_))
        if all(level in RANKS for level in self.classes_):
            costs += np.abs(ranks(self.classes_)[:, None] - ranks(self.classes_))
        return self.classes_[(probabilities @ costs).argmin(axis=1)]

    def _features(self, words: np.ndarray) -> Features:
        end = words.shape[1] - self.dimensions
        profile, affixes, meaning = np.hsplit(words, [end - self.affixes, end])
        # Vectors make the kernel several times dearer, which single precision wins back.
        precision = np.float32 if self.affixes else float
        return Features(profile.astype(precision), affixes, meaning.astype(precision))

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
