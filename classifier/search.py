"""The paper's grid search. It chooses what GridSearchCV chooses, but does the work that candidates share once."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np
from scipy.spatial.distance import cdist
from sklearn import config_context
from sklearn.model_selection import ParameterGrid

from classifier.datasets import Fold
from classifier.evaluation import predict_fold
from classifier.paper import GRIDS, Parameters, paper_model
from classifier.workers import Workers

# The exponential is slow where it underflows, and libsvm rounds anything this small to zero anyway.
LOWEST_EXPONENT = -200


def search(
    frequencies: np.ndarray, gold: np.ndarray, folds: Sequence[Fold], seed: int, workers: Workers, until: float = 1.0
) -> dict[str, tuple[Parameters, float]]:
    """For each of the paper's models, its best parameters and their mean accuracy. Ties go to the first in the grid."""
    codes = np.unique(gold, return_inverse=True)[1]
    trials = [_Trials(frequencies, codes, fold, seed) for fold in folds]
    batches = [partial(_Trials.svms, gamma=gamma) for gamma in GRIDS["svm"]["gamma"]] + [_Trials.trees, _Trials.boosts]
    jobs = [partial(_unchecked, partial(batch, trial)) for trial in trials for batch in batches]
    workers.run(dict(enumerate(jobs)), until)

    chosen = {}
    for name, grid in GRIDS.items():
        candidates = list(ParameterGrid(grid))
        means = np.mean([[trial.accuracy[_key(each)] for trial in trials] for each in candidates], axis=1)
        chosen[name] = candidates[means.argmax()], float(means.max())
    return chosen


class _Trials:
    """Every candidate's accuracy on one fold."""

    def __init__(self, frequencies: np.ndarray, gold: np.ndarray, fold: Fold, seed: int) -> None:
        self.frequencies, self.gold, self.fold, self.seed = frequencies, gold, fold, seed
        self.accuracy: dict[frozenset, float] = {}

    def trees(self) -> None:
        @cache
        def predict(**parameters: int) -> np.ndarray:
            return predict_fold(paper_model("tree", self.seed, **parameters), self.frequencies, self.gold, self.fold)

        for candidate in ParameterGrid(GRIDS["tree"]):
            # A node too small for two leaves is never split, so many candidates are the same tree.
            smallest_split = max(candidate["min_samples_split"], 2 * candidate["min_samples_leaf"])
            self._record(candidate, predict(**candidate | {"min_samples_split": smallest_split}))

    def svms(self, gamma: float) -> None:
        """One kernel serves every C."""
        # libsvm groups the words by level; with them already so, it reads the kernel in sequence.
        train = self.fold.train[np.argsort(self.gold[self.fold.train], kind="stable")]
        known = self.frequencies[train]
        training_kernel, test_kernel = _rbf(known, known, gamma), _rbf(self.frequencies[self.fold.test], known, gamma)
        for c in GRIDS["svm"]["C"]:
            model = paper_model("svm", self.seed, kernel="precomputed", C=c).fit(training_kernel, self.gold[train])
            self._record({"C": c, "gamma": gamma}, model.predict(test_kernel))

    def boosts(self) -> None:
        """The shorter ensembles are the first stages of the longest."""
        rounds, (train, test) = GRIDS["boosting"]["n_estimators"], self.fold
        model = paper_model("boosting", self.seed, n_estimators=max(rounds))
        stages = list(model.fit(self.frequencies[train], self.gold[train]).staged_predict(self.frequencies[test]))
        for count in rounds:
            self._record({"n_estimators": count}, stages[:count][-1])  # Boosting may stop early.

    def _record(self, candidate: Parameters, predicted: np.ndarray) -> None:
        self.accuracy[_key(candidate)] = float(np.mean(predicted == self.gold[self.fold.test]))


def _key(candidate: Parameters) -> frozenset:
    return frozenset(candidate.items())


def _unchecked(job: partial) -> None:
    """Spare scikit-learn a pass over each kernel in search of NaN. The setting is per thread."""
    with config_context(assume_finite=True, skip_parameter_validation=True):
        job()


def _rbf(rows: np.ndarray, columns: np.ndarray, gamma: float) -> np.ndarray:
    kernel = cdist(rows, columns, "sqeuclidean")
    kernel *= -gamma
    return np.exp(np.maximum(kernel, LOWEST_EXPONENT, out=kernel), out=kernel)
