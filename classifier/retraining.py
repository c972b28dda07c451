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
    predicted = run.cross_validate()
    parameters = {**published_parameters(dataset), "ordinal": run.ordinal.get_params()}
    report = compare(run.data, np.arange(len(run.data.gold)), predicted, parameters)
    return run.conclude({**report, "seed": seed, "vectors": bool(vectors)}, predicted[report["best"]][0])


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

    def cross_validate(self) -> dict[str, np.ndarray]:
        """Each model's out-of-fold levels, one row for each repeat. Leaves the ordinal model fitted on all words."""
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
        ridge = results.pop("ridge")
        graded = self.workers.run({place: partial(grade_fold, ridge, gold, f) for place, f in folds.items()}, until=0.7)
        results |= {("ordinal", *place): levels for place, (levels, _) in graded.items()}
        self.ordinal_probabilities = in_word_order(self.repeats[0], [graded[0, column][1] for column in range(FOLDS)])
        return {
            name: np.array(
                [
                    in_word_order(repeat, [results[name, row, column] for column in range(FOLDS)])
                    for row, repeat in enumerate(self.repeats)
                ]
            )
            for name in (*self.rivals, "ordinal")
        }

    def conclude(self, report: dict[str, Any], held_out_levels: np.ndarray) -> Outcome:
        """Study the best model further, and apply it."""
        data, folds, best = self.data, self.repeats[0], report["best"]
        is_ordinal = best == "ordinal"
        model, inputs = (self.ordinal, self.described) if is_ordinal else (self.rivals[best], data.words)
        thinned = {share: [self._thinned(fold, share) for fold in folds] for share in CURVE_SHARES}
        finish = self._finish_ordinal if is_ordinal else partial(self._finish_rival, model)
        results = self.workers.run(
            {"finish": partial(finish, held_out_levels)}
            | {share: partial(score_folds, clone(model), inputs, data.gold, each) for share, each in thinned.items()}
            | ablation_jobs(self.paper[ABLATED], data, folds)
        )
        grades, held_out, model_file = results["finish"]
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

    def _finish_ordinal(self, held_out_levels: np.ndarray) -> tuple[Grades, Grades, bytes]:
        model = make_pipeline(self.describer, self.ordinal)
        probabilities = model.predict_proba(self.lexicon)
        grades = Grades(self.ordinal.grader_.decide(probabilities), probabilities)
        return grades, Grades(held_out_levels, self.ordinal_probabilities), skops.io.dumps(model)

    def _finish_rival(self, model: BaseEstimator, held_out_levels: np.ndarray) -> tuple[Grades, Grades, bytes]:
        """These models have no calibrated probabilities, so theirs are how each answer turned out, out of fold."""
        gold, known, folds = self.data.gold, self.data.levels, self.repeats[0]

        def record_of(answers: np.ndarray, among: np.ndarray) -> np.ndarray:
            outcomes = confusion(gold[among], held_out_levels[among], known).T + 1
            return (outcomes / outcomes.sum(axis=1, keepdims=True))[np.searchsorted(known, answers)]

        fitted = clone(model).fit(self.data.words, gold)
        levels = fitted.predict(self.lexicon)
        held_out = in_word_order(folds, [record_of(held_out_levels[fold.test], fold.train) for fold in folds])
        grades = Grades(levels, record_of(levels, np.arange(len(gold))))
        return grades, Grades(held_out_levels, held_out), skops.io.dumps(fitted)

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
