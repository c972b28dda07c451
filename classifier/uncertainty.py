"""Intervals and paired tests for means over words that come in groups: lemmas, or themes."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from classifier.levels import distance

CONFIDENCE = 0.95


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float
    p: float
    """Two-sided, against a mean of zero."""


def estimate(values: np.ndarray, groups: ArrayLike) -> Estimate:
    """Student's t with a cluster-robust error: words of one group fail together, and must not narrow the interval."""
    mean = float(values.mean())
    _names, places, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    residuals = np.bincount(places, weights=values - mean)
    # Kish's effective number of groups: a few large themes among many single words are still only a few.
    freedom = max(sizes.sum() ** 2 / np.square(sizes).sum() - 1, 1)
    error = float(np.linalg.norm(residuals) * np.sqrt((freedom + 1) / freedom) / len(values))
    margin = float(stats.t.ppf((1 + CONFIDENCE) / 2, freedom)) * error
    p = 2 * stats.t.sf(abs(mean) / error, freedom) if error else mean == 0
    return Estimate(mean, mean - margin, mean + margin, float(p))


def paired(gold: ArrayLike, predicted: ArrayLike, rival: ArrayLike, groups: ArrayLike) -> dict[str, Any]:
    """The scores of `predicted` less those of `rival`, on the same words. Each may have one row for each repeat."""
    gaps, rival_gaps = (np.atleast_2d(distance(gold, each)) for each in (predicted, rival))
    return {
        "accuracy": estimate((gaps == 0).mean(axis=0) - (rival_gaps == 0).mean(axis=0), groups)._asdict(),
        "mae": estimate(gaps.mean(axis=0) - rival_gaps.mean(axis=0), groups)._asdict(),
    }
