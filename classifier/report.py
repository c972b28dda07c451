"""What a run hands back. The report is plain JSON data."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import confusion_matrix

from classifier.datasets import Dataset
from classifier.evaluation import HeldOut, accuracy_and_mae, scores
from classifier.levels import distance
from classifier.models import Contender

WORST_ERRORS = 50


@dataclass(frozen=True)
class Findings:
    report: dict[str, Any]
    predictions: pd.DataFrame | None = None
    model_file: bytes | None = None


def compare(data: Dataset, contenders: Mapping[str, Contender], repeats: Mapping[str, list[HeldOut]]) -> dict[str, Any]:
    """The part of the report that all runs share, from each model's predictions in each repeat.

    Scores are over all the repeats; what counts or lists words is from the first.
    """
    scored = next(iter(repeats.values()))[0].words
    predicted = {name: np.array([repeat.levels for repeat in each]) for name, each in repeats.items()}
    gold, lemmas, levels = data.gold[scored], data.lemmas[scored], data.levels
    models = {
        name: {**scores(gold, each, lemmas, levels), "params": contenders[name].parameters}
        for name, each in predicted.items()
    }
    best = min(models, key=lambda name: models[name]["mae"])
    graded = data.words.iloc[scored][["lemma", "tag"]].assign(level=gold, predicted=predicted[best][0])
    return {
        "dataset": data.name,
        "levels": levels,
        "counts": {level: int(np.sum(data.gold == level)) for level in levels},
        "left_out": data.left_out,
        "best": best,
        "models": models,
        "confusion": confusion_matrix(gold, predicted[best][0], labels=levels).tolist(),
        "errors": _worst_errors(graded, distance(gold, predicted[best]).mean(axis=0)),
        "by_tag": [
            {"tag": tag, "count": len(words), **accuracy_and_mae(words["level"], words["predicted"])}
            for tag, words in sorted(graded.groupby("tag", observed=True), key=lambda group: -len(group[1]))
        ],
    }


def _worst_errors(graded: pd.DataFrame, mean_gaps: np.ndarray) -> list[dict[str, str]]:
    """The furthest off first, and among equals those that every repeat misses."""
    gaps = distance(graded["level"], graded["predicted"])
    worst = np.lexsort((-mean_gaps, -gaps))[: min(WORST_ERRORS, np.count_nonzero(gaps))]
    return graded.iloc[worst].to_dict("records")
