"""Every model that a run compares. To add one, give it a name in `contenders`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.compose import ColumnTransformer
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import AdaBoostClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from classifier.baselines import FirstOccurrence, MostFrequent
from classifier.datasets import frequency_columns
from classifier.features import DIMENSIONS, WordDescriber
from classifier.ordinal import AFFIX_WEIGHTS, OrdinalRidge
from classifier.vectors import Vectors

Parameters = dict[str, Any]


@dataclass(frozen=True)
class Contender:
    """A scikit-learn classifier, and the fitted step that turns a table of words into its array."""

    reader: BaseEstimator
    estimator: BaseEstimator
    parameters: Parameters = field(default_factory=dict)
    """Those that a report shows."""
    grid: dict[str, list[Any]] = field(default_factory=dict)
    """What the paper searched, for one of its models."""
    is_calibrated: bool = False

    @property
    def groups(self) -> list[str]:
        """The group of features that each column of its array is in."""
        if isinstance(self.reader, WordDescriber):
            return self.reader.groups
        return ["total" if name == "freq_total" else "freq" for name in self.reader.feature_names_in_]

    def read(self, words: pd.DataFrame) -> np.ndarray:
        return self.reader.transform(words)

    def pipeline(self, fitted: BaseEstimator) -> Pipeline:
        return make_pipeline(self.reader, fitted)


def contenders(lexicon: pd.DataFrame, dataset: str, seed: int, vectors: Vectors | None) -> dict[str, Contender]:
    frequencies = frequency_columns(lexicon)
    by_level = [column for column in frequencies if column != "freq_total"]
    levels = tuple(column.removeprefix("freq_") for column in by_level)
    describer = WordDescriber(vectors.reduced(DIMENSIONS) if vectors else None).fit(lexicon)
    ordinal = OrdinalRidge(affixes=len(AFFIX_WEIGHTS), dimensions=describer.dimensions)
    return {
        "majority": Contender(columns(lexicon, by_level), DummyClassifier(strategy="most_frequent")),
        "first_occ": Contender(columns(lexicon, by_level), FirstOccurrence(levels)),
        "most_freq": Contender(columns(lexicon, by_level), MostFrequent(levels)),
        **paper_models(columns(lexicon, frequencies), dataset, seed),
        "ordinal": Contender(describer, ordinal, {"penalty": ordinal.penalty}, is_calibrated=True),
    }


def paper_models(reader: BaseEstimator, dataset: str, seed: int) -> dict[str, Contender]:
    """The three models of Pintard and François (2020), with what their search chose for A1 to B2 or with C."""

    def model(kind: type[BaseEstimator], published: Parameters, **grid: list[Any]) -> Contender:
        return Contender(reader, kind(random_state=seed, **published), published, grid)

    return {
        "tree": model(
            DecisionTreeClassifier,
            {"max_depth": 3, "min_samples_leaf": 20, "min_samples_split": 50},
            max_depth=[2, 3, 4, 5, 6, 8],
            min_samples_leaf=[1, 10, 20, 40],
            min_samples_split=[2, 20, 50],
        ),
        "svm": model(
            SVC,
            {"C": 1, "gamma": 0.0001 if dataset == "a-b2" else 0.001},
            C=[0.01, 0.1, 1, 10],
            gamma=[0.0001, 0.001, 0.01, 0.1],
        ),
        "boosting": model(AdaBoostClassifier, {"n_estimators": 5}, n_estimators=[5, 10, 25, 50, 100]),
    }


def columns(lexicon: pd.DataFrame, names: Sequence[str]) -> ColumnTransformer:
    return ColumnTransformer([("columns", "passthrough", list(names))]).fit(lexicon[list(names)])
