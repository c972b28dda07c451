"""The three models of Pintard and François (2020), which read raw frequencies."""

from collections.abc import Sequence
from typing import Any

from sklearn.base import BaseEstimator
from sklearn.compose import ColumnTransformer
from sklearn.ensemble import AdaBoostClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

Parameters = dict[str, Any]

GRIDS: dict[str, dict[str, list[Any]]] = {
    "tree": {"max_depth": [2, 3, 4, 5, 6, 8], "min_samples_leaf": [1, 10, 20, 40], "min_samples_split": [2, 20, 50]},
    "svm": {"C": [0.01, 0.1, 1, 10], "gamma": [0.0001, 0.001, 0.01, 0.1]},
    "boosting": {"n_estimators": [5, 10, 25, 50, 100]},
}


def published_parameters(dataset: str) -> dict[str, Parameters]:
    """What the paper's grid search chose, for A1 to B2 or for its dataset with C."""
    return {
        "tree": {"max_depth": 3, "min_samples_leaf": 20, "min_samples_split": 50},
        "svm": {"C": 1, "gamma": 0.0001 if dataset == "a-b2" else 0.001},
        "boosting": {"n_estimators": 5},
    }


def paper_model(name: str, seed: int, **parameters: Any) -> BaseEstimator:
    kinds = {"tree": DecisionTreeClassifier, "svm": SVC, "boosting": AdaBoostClassifier}
    return kinds[name](random_state=seed, **parameters)


def reading(columns: Sequence[str], model: BaseEstimator) -> Pipeline:
    """`model`, made to take a table of words and read only these columns."""
    return make_pipeline(ColumnTransformer([("columns", "passthrough", list(columns))]), model)
