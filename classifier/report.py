"""What a run hands back. The report is plain JSON data."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from classifier.datasets import Dataset
from classifier.evaluation import accuracy_and_mae, confusion, scores
from classifier.levels import distance
from classifier.paper import Parameters

WORST_ERRORS = 50


@dataclass(frozen=True)
class Outcome:
    report: dict[str, Any]
    predictions: pd.DataFrame | None = None
    model_file: bytes | None = None


def compare(
    data: Dataset, scored: np.ndarray, predicted: Mapping[str, np.ndarray], parameters: Mapping[str, Parameters]
) -> dict[str, Any]:
    """The part of the report that all runs share, from each model's predictions for the `scored` words.

    Predictions have one row for each repeat. Scores are over all of them; what counts or lists words is from the first.
    """
    gold, lemmas, levels = data.gold[scored], data.lemmas[scored], data.levels
    models = {
        name: {**scores(gold, repeats, lemmas, levels), "params": parameters.get(name, {})}
        for name, repeats in predicted.items()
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
        "confusion": confusion(gold, predicted[best][0], levels).tolist(),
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
