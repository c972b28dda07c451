"""One evaluation for every model: predictions for words it was not trained on, and their scores."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone

from classifier.datasets import Dataset, Fold, frequency_columns
from classifier.levels import distance

Z_95 = 1.96
CALIBRATION_BINS = 10


def predict_fold(model: BaseEstimator, words: pd.DataFrame | np.ndarray, gold: np.ndarray, fold: Fold) -> np.ndarray:
    train, test = (words.take(rows, axis=0) for rows in fold)
    return clone(model).fit(train, gold[fold.train]).predict(test)


def in_word_order(folds: Sequence[Fold], results: Sequence[np.ndarray]) -> np.ndarray:
    """Join the results of folds that share no test word."""
    return np.concatenate(results)[np.argsort(np.concatenate([fold.test for fold in folds]))]


def accuracy_and_mae(gold: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    gaps = distance(gold, predicted)
    return {"accuracy": float(np.mean(gaps == 0)), "mae": float(gaps.mean())}


def score_folds(model: BaseEstimator, words: Any, gold: np.ndarray, folds: Sequence[Fold]) -> dict[str, float]:
    predicted = np.concatenate([predict_fold(model, words, gold, fold) for fold in folds])
    return accuracy_and_mae(np.concatenate([gold[fold.test] for fold in folds]), predicted)


def scores(gold: np.ndarray, predicted: np.ndarray, lemmas: np.ndarray, levels: Sequence[str]) -> dict[str, Any]:
    """`predicted` has one row for each repeat."""
    gaps = distance(gold, predicted)
    table = sum(confusion(gold, repeat, levels) for repeat in predicted)
    f1 = 2 * np.diag(table) / np.maximum(np.sum(table, axis=0) + np.sum(table, axis=1), 1)
    return {
        **accuracy_and_mae(gold, predicted),
        "macro_f1": float(f1.mean()),
        "accuracy_interval": _interval((gaps == 0).mean(axis=0), lemmas, highest=1),
        "mae_interval": _interval(gaps.mean(axis=0), lemmas, highest=np.inf),
        "f1": dict(zip(levels, f1.tolist(), strict=True)),
    }


def confusion(gold: np.ndarray, predicted: np.ndarray, levels: Sequence[str]) -> np.ndarray:
    """Rows are gold levels and columns predicted ones."""
    table = np.zeros((len(levels), len(levels)), dtype=int)
    np.add.at(table, (np.searchsorted(levels, gold), np.searchsorted(levels, predicted)), 1)
    return table


def _interval(values: np.ndarray, lemmas: np.ndarray, highest: float) -> list[float]:
    """95% for the mean. The unit is the lemma: repeats rescore the same words, and must not narrow it."""
    mean = values.mean()
    margin = Z_95 * np.linalg.norm(np.bincount(lemmas, weights=values - mean)) / len(values)
    return np.clip([mean - margin, mean + margin], 0, highest).tolist()


def calibration_error(confidence: np.ndarray, right: np.ndarray) -> float:
    """The mean gap between stated probability and accuracy, over bins of equal width."""
    bins = np.minimum(confidence * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, weights=confidence - right)).sum() / len(right))


def ablation_jobs(model: BaseEstimator, data: Dataset, folds: Sequence[Fold]) -> dict[Any, Callable[[], Any]]:
    """Score one of the paper's models on each frequency variable alone, and on all the others."""
    variables = frequency_columns(data.words)
    return {
        (variable, use): partial(score_folds, model, data.words[columns].to_numpy(), data.gold, folds)
        for variable in variables
        for use, columns in (("alone", [variable]), ("without", [other for other in variables if other != variable]))
    }


def ablation(data: Dataset, results: Mapping[Any, Any]) -> list[dict[str, Any]]:
    return [
        {"variable": variable, **{use: results[variable, use]["accuracy"] for use in ("alone", "without")}}
        for variable in frequency_columns(data.words)
    ]
