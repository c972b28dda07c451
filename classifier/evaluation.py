"""One evaluation for every model: predictions for words that it was not trained on, and their scores."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from joblib import parallel_config
from sklearn.base import BaseEstimator, clone
from sklearn.calibration import calibration_curve
from sklearn.metrics import accuracy_score, cohen_kappa_score, f1_score, mean_absolute_error
from sklearn.utils.parallel import Parallel, delayed
from threadpoolctl import threadpool_limits

from classifier.folds import Fold
from classifier.levels import RANKS, distance, ranks
from classifier.uncertainty import estimate

Progress = Callable[[float], object]

SCALE = sorted(set(RANKS.values()))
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
    inputs: np.ndarray | pd.DataFrame,
    gold: np.ndarray,
    *rounds: Sequence[Fold],
    is_calibrated: bool = False,
) -> list[HeldOut]:
    """The answers in each round of folds, with probabilities in the first if the estimator is calibrated.

    Unlike `cross_val_predict`, this takes folds that leave words out, and gets both answers from one fit.
    """

    def grade(fold: Fold, with_probabilities: bool) -> HeldOut:
        train, test = (inputs.take(rows, axis=0) for rows in fold)
        fitted = clone(estimator).fit(train, gold[fold.train])
        if with_probabilities:
            return HeldOut(fold.test, *levels_and_probabilities(fitted, test))
        return HeldOut(fold.test, fitted.predict(test), None)

    # In one pool, so that no thread waits for the end of a round.
    jobs = (delayed(grade)(fold, is_calibrated and folds is rounds[0]) for folds in rounds for fold in folds)
    graded = iter(Parallel()(jobs))
    return [_joined(list(islice(graded, len(folds)))) for folds in rounds]


def levels_and_probabilities(fitted: BaseEstimator, inputs: np.ndarray | pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """An estimator that can `choose` its answers from its probabilities is spared working those out twice."""
    probabilities = fitted.predict_proba(inputs)
    return fitted.choose(probabilities) if hasattr(fitted, "choose") else fitted.predict(inputs), probabilities


def _joined(folds: list[HeldOut]) -> HeldOut:
    words, levels, probabilities = zip(*folds, strict=True)
    order = np.argsort(np.concatenate(words))
    return HeldOut(
        words=np.concatenate(words)[order],
        levels=np.concatenate(levels)[order],
        probabilities=None if probabilities[0] is None else np.vstack(probabilities)[order],
    )


def accuracy_and_mae(gold: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    return {
        "accuracy": float(accuracy_score(gold, predicted)),
        "mae": float(mean_absolute_error(ranks(gold), ranks(predicted))),
    }


def score_folds(
    estimator: BaseEstimator, inputs: np.ndarray, gold: np.ndarray, folds: Sequence[Fold]
) -> dict[str, float]:
    (graded,) = held_out(estimator, inputs, gold, folds)
    return accuracy_and_mae(gold[graded.words], graded.levels)


def scores(gold: np.ndarray, predicted: np.ndarray, groups: np.ndarray, levels: Sequence[str]) -> dict[str, Any]:
    """`predicted` has one row for each repeat. Repeats rescore the same words, and do not narrow the intervals."""
    gaps = distance(gold, predicted)
    pooled = np.tile(gold, len(predicted)), predicted.ravel()
    f1 = f1_score(*pooled, labels=levels, average=None, zero_division=0)
    return {
        **accuracy_and_mae(*pooled),
        "within_one": float(np.mean(gaps <= 1)),
        "kappa": float(cohen_kappa_score(*map(ranks, pooled), labels=SCALE, weights="quadratic")),
        "macro_f1": float(f1.mean()),
        "accuracy_interval": _interval((gaps == 0).mean(axis=0), groups, highest=1),
        "mae_interval": _interval(gaps.mean(axis=0), groups, highest=np.inf),
        "f1": dict(zip(levels, f1.tolist(), strict=True)),
    }


def _interval(values: np.ndarray, groups: np.ndarray, highest: float) -> list[float]:
    mean = estimate(values, groups)
    return np.clip([mean.low, mean.high], 0, highest).tolist()


def calibration_error(confidence: np.ndarray, right: np.ndarray) -> float:
    """The mean gap between stated probability and accuracy, over bins of equal width."""
    accuracy, stated = calibration_curve(right, confidence, n_bins=CALIBRATION_BINS, strategy="uniform", pos_label=True)
    counts = np.unique(np.searchsorted(np.linspace(0, 1, CALIBRATION_BINS + 1)[1:-1], confidence), return_counts=True)[
        1
    ]
    return float(np.average(np.abs(accuracy - stated), weights=counts))
