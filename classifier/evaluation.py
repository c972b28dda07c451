"""One evaluation for every model: predictions for words that it was not trained on, and their scores."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from joblib import parallel_config
from sklearn.base import BaseEstimator, clone
from sklearn.calibration import calibration_curve
from sklearn.metrics import accuracy_score, f1_score, mean_absolute_error
from sklearn.utils.parallel import Parallel, delayed
from threadpoolctl import threadpool_limits

from classifier.datasets import Dataset, Fold, frequency_columns
from classifier.levels import distance, ranks

Progress = Callable[[float], object]

Z_95 = 1.96
CALIBRATION_BINS = 10
THREADS = 2  # No more, since each may hold a kernel.


@contextmanager
def side_by_side() -> Iterator[None]:
    """Fits run in threads, with one BLAS thread each so that rounding does not depend on the number of cores."""
    with parallel_config("threading", n_jobs=THREADS), threadpool_limits(1, "blas"):
        yield


class HeldOut(NamedTuple):
    """For the test words of some folds, in the order of the words."""

    words: np.ndarray
    levels: np.ndarray
    probabilities: np.ndarray | None


def held_out(
    estimator: BaseEstimator,
    inputs: np.ndarray,
    gold: np.ndarray,
    folds: Sequence[Fold],
    *,
    is_calibrated: bool = False,
) -> HeldOut:
    """Unlike `cross_val_predict`, this takes folds that leave words out, and gets both answers from one fit."""

    def grade(fold: Fold) -> tuple[np.ndarray, np.ndarray | None]:
        fitted, test = clone(estimator).fit(inputs[fold.train], gold[fold.train]), inputs[fold.test]
        return fitted.predict(test), fitted.predict_proba(test) if is_calibrated else None

    levels, probabilities = zip(*Parallel()(delayed(grade)(fold) for fold in folds), strict=True)
    words = np.concatenate([fold.test for fold in folds])
    order = np.argsort(words)
    return HeldOut(
        words[order], np.concatenate(levels)[order], np.vstack(probabilities)[order] if is_calibrated else None
    )


def accuracy_and_mae(gold: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    return {
        "accuracy": float(accuracy_score(gold, predicted)),
        "mae": float(mean_absolute_error(ranks(gold), ranks(predicted))),
    }


def score_folds(
    estimator: BaseEstimator, inputs: np.ndarray, gold: np.ndarray, folds: Sequence[Fold]
) -> dict[str, float]:
    graded = held_out(estimator, inputs, gold, folds)
    return accuracy_and_mae(gold[graded.words], graded.levels)


def scores(gold: np.ndarray, predicted: np.ndarray, lemmas: np.ndarray, levels: Sequence[str]) -> dict[str, Any]:
    """`predicted` has one row for each repeat."""
    gaps = distance(gold, predicted)
    pooled = np.tile(gold, len(predicted)), predicted.ravel()
    f1 = f1_score(*pooled, labels=levels, average=None, zero_division=0)
    return {
        **accuracy_and_mae(*pooled),
        "macro_f1": float(f1.mean()),
        "accuracy_interval": _interval((gaps == 0).mean(axis=0), lemmas, highest=1),
        "mae_interval": _interval(gaps.mean(axis=0), lemmas, highest=np.inf),
        "f1": dict(zip(levels, f1.tolist(), strict=True)),
    }


def _interval(values: np.ndarray, lemmas: np.ndarray, highest: float) -> list[float]:
    """95% for the mean. The unit is the lemma: repeats rescore the same words, and must not narrow it."""
    mean = values.mean()
    margin = Z_95 * np.linalg.norm(np.bincount(lemmas, weights=values - mean)) / len(values)
    return np.clip([mean - margin, mean + margin], 0, highest).tolist()


def calibration_error(confidence: np.ndarray, right: np.ndarray) -> float:
    """The mean gap between stated probability and accuracy, over bins of equal width."""
    accuracy, stated = calibration_curve(right, confidence, n_bins=CALIBRATION_BINS, pos_label=True)
    counts = np.unique(np.searchsorted(np.linspace(0, 1, CALIBRATION_BINS + 1)[1:-1], confidence), return_counts=True)[
        1
    ]
    return float(np.average(np.abs(accuracy - stated), weights=counts))


def ablation(estimator: BaseEstimator, data: Dataset, folds: Sequence[Fold]) -> list[dict[str, Any]]:
    """The accuracy of one of the paper's models on each frequency variable alone, and on all the others."""
    frequencies = data.words[frequency_columns(data.words)]

    def accuracy(columns: Any) -> float:
        return score_folds(estimator, columns.to_numpy(), data.gold, folds)["accuracy"]

    return [
        {"variable": name, "alone": accuracy(frequencies[[name]]), "without": accuracy(frequencies.drop(columns=name))}
        for name in frequencies
    ]
