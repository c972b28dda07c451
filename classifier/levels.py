"""CEFR levels as a scale. Their names sort in its order, so an estimator's `classes_` is in order too."""

import numpy as np
from numpy.typing import ArrayLike

RANKS = {"A1": 0, "A2": 1, "B1": 2, "B2": 3, "C": 4, "C1": 4, "C2": 5}


def ranks(levels: ArrayLike) -> np.ndarray:
    return np.array(list(RANKS.values()))[np.searchsorted(list(RANKS), np.asarray(levels, dtype=str))]


def distance(levels: ArrayLike, others: ArrayLike) -> np.ndarray:
    """How many levels apart, element by element."""
    return np.abs(ranks(levels) - ranks(others))
