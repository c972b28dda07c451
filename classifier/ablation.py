"""What a model loses without some of what it reads, and with fewer words to learn from."""

from typing import Any

import numpy as np
from sklearn.base import BaseEstimator

from classifier.datasets import Dataset, frequency_columns
from classifier.evaluation import score_folds
from classifier.folds import Fold, thinned, training_size
from classifier.models import Contender

CURVE_SHARES = (0.1, 0.25, 0.5)
MOST_TRAINING_WORDS = 1400  # Or refitting for each group would take longer than the rest of a run.
NOTHING = "nothing"


def by_variable(estimator: BaseEstimator, data: Dataset, folds: list[Fold]) -> list[dict[str, Any]]:
    """The accuracy of one of the paper's models on each frequency variable alone, and on all the others."""
    frequencies = data.words[frequency_columns(data.words)]

    def accuracy(columns: Any) -> float:
        return score_folds(estimator, columns.to_numpy(), data.gold, folds)["accuracy"]

    return [
        {"variable": name, "alone": accuracy(frequencies[[name]]), "without": accuracy(frequencies.drop(columns=name))}
        for name in frequencies
    ]


def by_group(model: Contender, data: Dataset, folds: list[Fold], random: np.random.Generator) -> list[dict[str, Any]]:
    """The model's scores with all its features, then with each group of them blanked, on the same training words."""
    folds = thinned(folds, data, min(MOST_TRAINING_WORDS / training_size(folds), 1), random)
    inputs, groups = model.read(data.words), np.array(model.groups)
    return [
        {
            "without": group,
            "size": training_size(folds),
            **score_folds(model.estimator, inputs * (groups != group), data.gold, folds),
        }
        for group in (NOTHING, *dict.fromkeys(model.groups))
    ]


def with_fewer_words(
    model: Contender, data: Dataset, folds: list[Fold], random: np.random.Generator
) -> list[dict[str, Any]]:
    inputs, smaller = model.read(data.words), [thinned(folds, data, share, random) for share in CURVE_SHARES]
    return [{"size": training_size(each), **score_folds(model.estimator, inputs, data.gold, each)} for each in smaller]
