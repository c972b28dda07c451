"""Retrain: compare all models on the same folds, then grade the whole lexicon with the best."""

from dataclasses import dataclass
from math import ceil
from typing import Any

import numpy as np
import pandas as pd
import skops.io
from sklearn.base import clone
from sklearn.metrics import confusion_matrix

from classifier.datasets import Dataset, Fold, select, split
from classifier.evaluation import (
    HeldOut,
    Progress,
    ablation,
    accuracy_and_mae,
    calibration_error,
    held_out,
    score_folds,
    side_by_side,
)
from classifier.models import Contender, contenders
from classifier.report import Findings, compare
from classifier.vectors import Vectors

FOLDS = 5
CURVE_SHARES = (0.1, 0.25, 0.5)
ABLATED = "tree"


@dataclass(frozen=True)
class Grades:
    """A level for each word, and its probability for each level of the dataset."""

    levels: np.ndarray
    probabilities: np.ndarray

    def probability_of(self, levels: np.ndarray, data: Dataset) -> np.ndarray:
        return self.probabilities[np.arange(len(levels)), np.searchsorted(data.levels, levels)]


@side_by_side()
def retrain(
    words: pd.DataFrame,
    *,
    dataset: str = "a-b2",
    seed: int = 0,
    vectors: Vectors | None = None,
    progress: Progress | None = None,
) -> Findings:
    progress = progress or (lambda fraction: None)
    lexicon, data, random = words.reset_index(drop=True), select(words, dataset, seed), np.random.default_rng(seed)
    repeats = [split(data.gold, data.lemmas, FOLDS, random) for _ in range(repeats_for(len(data.gold)))]
    models, graded = contenders(lexicon, dataset, seed, vectors), {}
    for done, (name, model) in enumerate(models.items()):
        progress(0.8 * done / len(models))
        inputs = model.read(data.words)
        graded[name] = [
            held_out(
                model.estimator, inputs, data.gold, folds, is_calibrated=model.is_calibrated and folds is repeats[0]
            )
            for folds in repeats
        ]
    report = compare(data, models, graded)
    progress(0.8)

    best, folds = models[report["best"]], repeats[0]
    out_of_fold = _with_probabilities(graded[report["best"]][0], data, folds)
    grades, model_file = _apply(best, data, lexicon, out_of_fold)
    report |= {
        "seed": seed,
        "vectors": bool(vectors),
        "folds": FOLDS,
        "repeats": len(repeats),
        "ablation": ablation(models[ABLATED].estimator, data, folds),
        "ablation_model": ABLATED,
        "learning_curve": _learning_curve(best, data, folds, out_of_fold, random),
        "calibration": calibration_error(
            out_of_fold.probability_of(out_of_fold.levels, data), out_of_fold.levels == data.gold
        ),
    }
    predictions = lexicon[["lemma", "tag"]].assign(
        level=grades.levels,
        probability=grades.probability_of(grades.levels, data),
        held_out_level=pd.Series(out_of_fold.levels, data.words.index),
        held_out_probability=pd.Series(out_of_fold.probability_of(data.gold, data), data.words.index),
    )
    progress(1)
    return Findings(report, predictions, model_file)


def repeats_for(word_count: int) -> int:
    """A small gold standard needs more repeats for steady figures, and can afford them."""
    return int(np.clip(10_000 // word_count, 2, 5))


def _with_probabilities(graded: HeldOut, data: Dataset, folds: list[Fold]) -> Grades:
    """A model that has no calibrated probabilities gets them from how the same answer turned out in the other folds."""
    if graded.probabilities is not None:
        return Grades(graded.levels, graded.probabilities)
    probabilities = np.empty((len(data.gold), len(data.levels)))
    for train, test in folds:
        probabilities[test] = _track_record(graded.levels[test], data.gold[train], graded.levels[train], data.levels)
    return Grades(graded.levels, probabilities)


def _track_record(answers: np.ndarray, gold: np.ndarray, earlier: np.ndarray, levels: list[str]) -> np.ndarray:
    """For each answer, the smoothed shares of gold levels among the words that got it earlier."""
    outcomes = confusion_matrix(gold, earlier, labels=levels).T + 1
    return (outcomes / outcomes.sum(axis=1, keepdims=True))[np.searchsorted(levels, answers)]


def _apply(model: Contender, data: Dataset, lexicon: pd.DataFrame, out_of_fold: Grades) -> tuple[Grades, bytes]:
    """Fit on all of gold, and give the lexicon's grades and the model's file."""
    pipeline = model.pipeline(clone(model.estimator).fit(model.read(data.words), data.gold))
    levels = pipeline.predict(lexicon)
    if model.is_calibrated:
        return Grades(levels, pipeline.predict_proba(lexicon)), skops.io.dumps(pipeline)
    return Grades(levels, _track_record(levels, data.gold, out_of_fold.levels, data.levels)), skops.io.dumps(pipeline)


def _learning_curve(
    model: Contender, data: Dataset, folds: list[Fold], out_of_fold: Grades, random: np.random.Generator
) -> list[dict[str, Any]]:
    def thinned(fold: Fold, share: float) -> Fold:
        shuffled = random.permutation(fold.train)
        by_level = [shuffled[data.gold[shuffled] == level] for level in data.levels]
        return Fold(np.concatenate([rows[: ceil(share * len(rows))] for rows in by_level]), fold.test)

    inputs, curve = model.read(data.words), []
    for share in CURVE_SHARES:
        smaller = [thinned(fold, share) for fold in folds]
        curve.append({"size": _training_size(smaller), **score_folds(model.estimator, inputs, data.gold, smaller)})
    return [*curve, {"size": _training_size(folds), **accuracy_and_mae(data.gold, out_of_fold.levels)}]


def _training_size(folds: list[Fold]) -> int:
    return round(sum(len(fold.train) for fold in folds) / len(folds))
