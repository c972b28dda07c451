"""What a run hands back. The report is plain JSON data."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import confusion_matrix

from classifier.datasets import Dataset
from classifier.evaluation import accuracy_and_mae
from classifier.headline import headline
from classifier.levels import distance
from classifier.models import Contender
from classifier.trials import Trial, answers
from classifier.uncertainty import paired

WORST_ERRORS = 50


@dataclass(frozen=True)
class Findings:
    report: dict[str, Any]
    predictions: pd.DataFrame | None = None
    model_file: bytes | None = None
    out_of_fold: pd.DataFrame | None = None


def compare(data: Dataset, contenders: Mapping[str, Contender], trials: Mapping[str, Trial]) -> dict[str, Any]:
    """The part of the report that all runs share.

    All but the scores on random folds rests on the headline's answers. What counts words is from their first repeat.
    """
    models = {name: {**trial.scores(data), "params": contenders[name].parameters} for name, trial in trials.items()}
    best = min(models, key=lambda name: headline(models[name])["mae"])
    predicted = {name: answers(trial.leading) for name, trial in trials.items()}
    scored, groups = trials[best].leading[0].words, trials[best].groups(data)
    gold, levels = data.gold[scored], data.levels
    graded = data.words.iloc[scored][["lemma", "tag"]].assign(level=gold, predicted=predicted[best][0])
    return {
        "dataset": data.name,
        "levels": levels,
        "counts": {level: int(np.sum(data.gold == level)) for level in levels},
        "left_out": data.left_out,
        "best": best,
        "models": models,
        "differences": {
            name: paired(gold, predicted[best], rival, groups) for name, rival in predicted.items() if name != best
        },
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
