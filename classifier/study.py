"""The paper's protocol: an 80/20 split, a 10-fold grid search on the larger part, and scores on the smaller."""

from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV

from classifier.ablation import by_variable
from classifier.datasets import select
from classifier.evaluation import Progress, held_out, side_by_side
from classifier.folds import split
from classifier.models import columns, contenders, paper_models
from classifier.report import Findings, compare
from classifier.trials import Trial
from classifier.vectors import Vectors

SEARCH_FOLDS = 10
L1 = "l1"


@side_by_side()
def study(
    words: pd.DataFrame,
    *,
    dataset: str = "a-b2",
    seed: int = 0,
    vectors: Vectors | None = None,
    progress: Progress | None = None,
) -> Findings:
    progress = progress or (lambda fraction: None)
    data, random = (
        select(words[words[L1].notna()] if L1 in words else words, dataset, seed),
        np.random.default_rng(seed),
    )
    holdout = split(data.gold, data.lemmas, 5, random)[0]
    folds = split(data.gold[holdout.train], data.lemmas[holdout.train], SEARCH_FOLDS, random)
    models = contenders(words, dataset, seed, vectors)
    on_frequencies = [name for name, model in models.items() if model.grid]
    if L1 in words:
        models |= {f"{L1}_{name}": model for name, model in paper_models(columns(words, [L1]), dataset, seed).items()}

    graded, validated = {}, {}
    for done, (name, model) in enumerate(models.items()):
        progress(done / len(models))
        inputs = model.read(data.words)
        if model.grid:
            search = GridSearchCV(model.estimator, model.grid, cv=folds, refit=False)
            search.fit(inputs[holdout.train], data.gold[holdout.train])
            chosen = clone(model.estimator).set_params(**search.best_params_)
            models[name], validated[name] = (
                replace(model, estimator=chosen, parameters=search.best_params_),
                search.best_score_,
            )
        graded[name] = Trial(held_out(models[name].estimator, inputs, data.gold, [holdout]))

    ablated = max(on_frequencies, key=validated.__getitem__)
    report = compare(data, models, graded) | {"seed": seed, "vectors": bool(vectors), "ablation_model": ablated}
    report["ablation"] = by_variable(models[ablated].estimator, data, [holdout])
    progress(1)
    return Findings(report)
