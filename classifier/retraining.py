"""Retrain: compare all models on the same folds, then grade the whole lexicon with the best."""

from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import Any

import numpy as np
import pandas as pd
import skops.io
from sklearn.base import BaseEstimator, clone
from sklearn.pipeline import make_pipeline

from classifier.baselines import baselines
from classifier.datasets import Dataset, Fold, frequency_columns, select, split
from classifier.evaluation import (
    ablation,
    ablation_jobs,
    accuracy_and_mae,
    calibration_error,
    confusion,
    in_word_order,
    predict_fold,
    score_folds,
)
from classifier.features import describer_for
from classifier.ordinal import OrdinalRidge, grade_fold
from classifier.paper import paper_model, published_parameters, reading
from classifier.report import Outcome, compare
from classifier.vectors import Vectors
from classifier.workers import Progress, Workers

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


def retrain(
    words: pd.DataFrame,
    *,
    dataset: str = "a-b2",
    seed: int = 0,
    vectors: Vectors | None = None,
    progress: Progress | None = None,
) -> Outcome:
    run = _Retraining(words, select(words, dataset, seed), seed, vectors, Workers(progress))
    predicted, ordinal_held_out = run.cross_validate()
    parameters = {**published_parameters(dataset), "ordinal": run.ordinal.get_params()}
    report = compare(run.data, np.arange(len(run.data.gold)), predicted, parameters)
    best = report["best"]
    held_out = ordinal_held_out if best == "ordinal" else run.by_track_record(predicted[best][0])
    return run.conclude(report | {"seed": seed, "vectors": bool(vectors)}, held_out)


def repeats_for(word_count: int) -> int:
    """A small gold standard needs more repeats for steady figures, and can afford them."""
    return int(np.clip(10_000 // word_count, 2, 5))


class _Retraining:
    def __init__(self, lexicon: pd.DataFrame, data: Dataset, seed: int, vectors: Vectors | None, workers: Workers):
        self.lexicon, self.data, self.workers = lexicon.reset_index(drop=True), data, workers
        self.random = np.random.default_rng(seed)
        self.repeats = [split(data.gold, data.lemmas, FOLDS, self.random) for _ in range(repeats_for(len(data.gold)))]
        self.paper = {name: paper_model(name, seed, **each) for name, each in published_parameters(data.name).items()}
        columns = frequency_columns(lexicon)
        self.rivals = baselines() | {name: reading(columns, model) for name, model in self.paper.items()}
        self.describer = workers.run_one(partial(describer_for, self.lexicon, vectors), until=0.02)
        self.described = self.describer.transform(data.words)
        self.ordinal = OrdinalRidge()

    def cross_validate(self) -> tuple[dict[str, np.ndarray], Grades]:
        """Each model's out-of-fold levels, one row for each repeat, and the ordinal model's grades in the first.

        Leaves the ordinal model fitted on all the words.
        """
        words, gold = self.data.words, self.data.gold
        folds = {(row, column): fold for row, repeat in enumerate(self.repeats) for column, fold in enumerate(repeat)}
        results = self.workers.run(
            {"ridge": partial(self.ordinal.solve, self.described, gold)}
            | {
                (name, *place): partial(predict_fold, model, words, gold, fold)
                for place, fold in folds.items()
                for name, model in self.rivals.items()
            },
            until=0.6,
        )
        grade = partial(grade_fold, results.pop("ridge"), self.described, gold)
        graded = self.workers.run({place: partial(grade, fold) for place, fold in folds.items()}, until=0.75)
        results |= {("ordinal", *place): levels for place, (levels, _) in graded.items()}
        probabilities = in_word_order(self.repeats[0], [graded[0, column][1] for column in range(FOLDS)])
        predicted = {
            name: np.array(
                [
                    in_word_order(repeat, [results[name, row, column] for column in range(FOLDS)])
                    for row, repeat in enumerate(self.repeats)
                ]
            )
            for name in (*self.rivals, "ordinal")
        }
        return predicted, Grades(predicted["ordinal"][0], probabilities)

    def by_track_record(self, held_out: np.ndarray) -> Grades:
        """Probabilities for a model that has no calibrated ones: how the same answer turned out in the other folds."""
        folds = self.repeats[0]
        records = [self._track_record(held_out[fold.test], held_out, fold.train) for fold in folds]
        return Grades(held_out, in_word_order(folds, records))

    def conclude(self, report: dict[str, Any], held_out: Grades) -> Outcome:
        """Study the best model further, and apply it."""
        data, folds, best = self.data, self.repeats[0], report["best"]
        is_ordinal = best == "ordinal"
        model, inputs = (self.ordinal, self.described) if is_ordinal else (self.rivals[best], data.words)
        thinned = {share: [self._thinned(fold, share) for fold in folds] for share in CURVE_SHARES}
        apply = self._apply_ordinal if is_ordinal else partial(self._apply_rival, model, held_out.levels)
        results = self.workers.run(
            {"apply": apply}
            | {share: partial(score_folds, clone(model), inputs, data.gold, each) for share, each in thinned.items()}
            | ablation_jobs(self.paper[ABLATED], data, folds)
        )
        grades, model_file = results["apply"]
        curve = [{"size": _training_size(thinned[share]), **results[share]} for share in CURVE_SHARES]
        curve.append({"size": _training_size(folds), **accuracy_and_mae(data.gold, held_out.levels)})
        confidence = held_out.probability_of(held_out.levels, data)
        report |= {
            "folds": FOLDS,
            "repeats": len(self.repeats),
            "ablation": ablation(data, results),
            "ablation_model": ABLATED,
            "learning_curve": curve,
            "calibration": calibration_error(confidence, held_out.levels == data.gold),
        }
        return Outcome(report, self._predictions(grades, held_out), model_file)

    def _apply_ordinal(self) -> tuple[Grades, bytes]:
        model = make_pipeline(self.describer, self.ordinal)
        probabilities = model.predict_proba(self.lexicon)
        return Grades(self.ordinal.grader_.decide(probabilities), probabilities), skops.io.dumps(model)

    def _apply_rival(self, model: BaseEstimator, held_out: np.ndarray) -> tuple[Grades, bytes]:
        fitted = clone(model).fit(self.data.words, self.data.gold)
        levels = fitted.predict(self.lexicon)
        return Grades(levels, self._track_record(levels, held_out, np.arange(len(held_out)))), skops.io.dumps(fitted)

    def _track_record(self, answers: np.ndarray, held_out: np.ndarray, among: np.ndarray) -> np.ndarray:
        """For each answer, the smoothed shares of gold levels among the words that got it out of fold."""
        outcomes = confusion(self.data.gold[among], held_out[among], self.data.levels).T + 1
        return (outcomes / outcomes.sum(axis=1, keepdims=True))[np.searchsorted(self.data.levels, answers)]

    def _thinned(self, fold: Fold, share: float) -> Fold:
        """The fold with a random share of each level's training words."""
        shuffled = self.random.permutation(fold.train)
        by_level = [shuffled[self.data.gold[shuffled] == level] for level in self.data.levels]
        return Fold(np.concatenate([rows[: ceil(share * len(rows))] for rows in by_level]), fold.test)

    def _predictions(self, grades: Grades, held_out: Grades) -> pd.DataFrame:
        trained = self.data.words.index
        return self.lexicon[["lemma", "tag"]].assign(
            level=grades.levels,
            probability=grades.probability_of(grades.levels, self.data),
            held_out_level=pd.Series(held_out.levels, trained),
            held_out_probability=pd.Series(held_out.probability_of(self.data.gold, self.data), trained),
        )


def _training_size(folds: list[Fold]) -> int:
    return round(sum(len(fold.train) for fold in folds) / len(folds))
