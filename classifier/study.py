"""The paper's protocol: an 80/20 split, a 10-fold grid search on the larger part, and scores on the smaller."""

from functools import partial

import numpy as np
import pandas as pd

from classifier.baselines import baselines
from classifier.datasets import Dataset, Fold, frequency_columns, select, split
from classifier.evaluation import ablation, ablation_jobs, predict_fold
from classifier.features import describer_for
from classifier.ordinal import OrdinalRidge
from classifier.paper import paper_model, reading
from classifier.report import Outcome, compare
from classifier.search import search
from classifier.vectors import Vectors
from classifier.workers import Progress, Workers

SEARCH_FOLDS = 10


def study(
    words: pd.DataFrame,
    *,
    dataset: str = "a-b2",
    seed: int = 0,
    vectors: Vectors | None = None,
    progress: Progress | None = None,
) -> Outcome:
    data, holdout, folds = design(words, dataset, seed)
    workers = Workers(progress)
    sources = {"": frequency_columns(words)} | ({"l1_": ["l1"]} if "l1" in words else {})
    models, parameters, validated = baselines(), {}, {}
    for number, (prefix, columns) in enumerate(sources.items(), start=1):
        frequencies = data.words[columns].to_numpy(dtype=float)[holdout.train]
        chosen = search(frequencies, data.gold[holdout.train], folds, seed, workers, until=0.85 * number / len(sources))
        for name, (choice, accuracy) in chosen.items():
            models[prefix + name] = reading(columns, paper_model(name, seed, **choice))
            parameters[prefix + name] = choice
            if not prefix:
                validated[name] = accuracy

    ordinal = OrdinalRidge()
    parameters["ordinal"] = ordinal.get_params()
    described = workers.run_one(partial(describer_for, words, vectors), until=0.86).transform(data.words)
    jobs = {name: partial(predict_fold, model, data.words, data.gold, holdout) for name, model in models.items()}
    jobs["ordinal"] = partial(predict_fold, ordinal, described, data.gold, holdout)
    ablated = max(validated, key=validated.__getitem__)
    results = workers.run(jobs | ablation_jobs(paper_model(ablated, seed, **parameters[ablated]), data, [holdout]))

    in_display_order = sorted(jobs, key=lambda name: name.startswith("l1_"))
    report = compare(data, holdout.test, {name: results[name][None] for name in in_display_order}, parameters)
    return Outcome(
        report
        | {"seed": seed, "vectors": bool(vectors), "ablation": ablation(data, results), "ablation_model": ablated}
    )


def design(words: pd.DataFrame, dataset: str, seed: int) -> tuple[Dataset, Fold, list[Fold]]:
    """The study's words, their 80/20 split, and the search's folds as positions within the training part."""
    data = select(words[words["l1"].notna()] if "l1" in words else words, dataset, seed)
    random = np.random.default_rng(seed)
    holdout = split(data.gold, data.lemmas, 5, random)[0]
    return data, holdout, split(data.gold[holdout.train], data.lemmas[holdout.train], SEARCH_FOLDS, random)
