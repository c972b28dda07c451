"""Retrain: compare all models on the same folds, then grade the whole lexicon with the best."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import skops.io
from sklearn.base import clone
from sklearn.metrics import confusion_matrix

from classifier import ablation
from classifier.datasets import Dataset, select
from classifier.evaluation import (
    HeldOut,
    Progress,
    accuracy_and_mae,
    calibration_error,
    levels_and_probabilities,
    side_by_side,
)
from classifier.folds import FOLDS, Fold, splits, training_size
from classifier.models import Contender, contenders
from classifier.ranges import Ranges
from classifier.report import Findings, compare
from classifier.trials import out_of_fold, try_out
from classifier.vectors import Vectors

ABLATED = "tree"


@dataclass(frozen=True)
class Grades:
    """A level for each word, and its probability for each level of the dataset."""

    levels: np.ndarray
    probabilities: np.ndarray

    def probability_of(self, levels: np.ndarray, data: Dataset) -> np.ndarray:
        return self.probabilities[np.arange(len(levels)), data.places(levels)]


@side_by_side()
def retrain(
    words: pd.DataFrame,
    *,
    dataset: str = "all",
    seed: int = 0,
    vectors: Vectors | None = None,
    progress: Progress | None = None,
) -> Findings:
    progress = progress or (lambda fraction: None)
    lexicon, data, random = words.reset_index(drop=True), select(words, dataset, seed), np.random.default_rng(seed)
    folds, models, trials = splits(data, seed), contenders(lexicon, dataset, seed, vectors), {}
    for done, (name, model) in enumerate(models.items()):
        progress(0.6 * done / len(models))
        trials[name] = try_out(model.estimator, model.read(data.words), data, folds, is_calibrated=model.is_calibrated)
    report = compare(data, models, trials)
    progress(0.6)

    best = models[report["best"]]
    unseen = _with_probabilities(trials[report["best"]].leading[0], data, folds.leading)
    ranges = Ranges().fit(unseen.probabilities, data.places(unseen.levels), data.places(data.gold))
    grades, model_file = _apply(best, data, lexicon, unseen)
    progress(0.75)

    whole = {"size": training_size(folds.leading), **accuracy_and_mae(data.gold, unseen.levels)}
    report |= {
        "seed": seed,
        "vectors": bool(vectors),
        "folds": FOLDS,
        "repeats": len(folds.repeats),
        "themes": data.themes.nunique() if folds.by_theme else 0,
        "calibration": calibration_error(unseen.probability_of(unseen.levels, data), unseen.levels == data.gold),
        "ablation": ablation.by_variable(models[ABLATED].estimator, data, folds.leading),
        "ablation_model": ABLATED,
        "learning_curve": [*ablation.with_fewer_words(best, data, folds.leading, random), whole],
        "by_group": ablation.by_group(best, data, folds.leading, random),
    }
    progress(1)
    predictions = _predictions(lexicon, data, grades, unseen, ranges)
    return Findings(report, predictions, model_file, out_of_fold(data, folds, trials))


def _predictions(lexicon: pd.DataFrame, data: Dataset, grades: Grades, unseen: Grades, ranges: Ranges) -> pd.DataFrame:
    low, high = ranges.predict(grades.probabilities, data.places(grades.levels))
    return lexicon[["lemma", "tag"]].assign(
        level=grades.levels,
        probability=grades.probability_of(grades.levels, data),
        low=np.array(data.levels)[low],
        high=np.array(data.levels)[high],
        held_out_level=pd.Series(unseen.levels, data.words.index),
        held_out_probability=pd.Series(unseen.probability_of(data.gold, data), data.words.index),
    )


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


def _apply(model: Contender, data: Dataset, lexicon: pd.DataFrame, unseen: Grades) -> tuple[Grades, bytes]:
    """Fit on all of gold, and give the lexicon's grades and the model's file."""
    fitted = clone(model.estimator).fit(model.read(data.words), data.gold)
    if model.is_calibrated:
        levels, probabilities = levels_and_probabilities(fitted, model.read(lexicon))
    else:
        levels = fitted.predict(model.read(lexicon))
        probabilities = _track_record(levels, data.gold, unseen.levels, data.levels)
    return Grades(levels, probabilities), skops.io.dumps(model.pipeline(fitted))
