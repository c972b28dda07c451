"""The study's grid search beside plain GridSearchCV on two cores, with the same grids and folds."""

from time import perf_counter

import pandas as pd
from sklearn.model_selection import GridSearchCV

from classifier.datasets import frequency_columns
from classifier.paper import GRIDS, paper_model
from classifier.search import search
from classifier.study import design
from classifier.workers import Workers


def compare(words: pd.DataFrame, seed: int = 0) -> tuple[float, float, bool]:
    """Our seconds, GridSearchCV's seconds, and whether the two chose the same parameters for all three models."""
    data, holdout, folds = design(words, "a-b2", seed)
    frequencies = data.words[frequency_columns(words)].to_numpy(dtype=float)[holdout.train]
    gold = data.gold[holdout.train]

    start = perf_counter()
    ours = {name: choice for name, (choice, _) in search(frequencies, gold, folds, seed, Workers()).items()}
    middle = perf_counter()
    plain = {
        name: GridSearchCV(paper_model(name, seed), grid, cv=folds, n_jobs=2, refit=False)
        .fit(frequencies, gold)
        .best_params_
        for name, grid in GRIDS.items()
    }
    return middle - start, perf_counter() - middle, ours == plain
