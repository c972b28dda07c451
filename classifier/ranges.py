"""Ranges of levels that hold the truth a stated share of the time (conformal prediction).

Levels are given by their place among the columns of the probabilities.
"""

from typing import Self

import numpy as np

COVERAGE = 0.8


class Ranges:
    """A range grows from the answer towards the likelier side, until it holds a set amount of probability."""

    def fit(self, probabilities: np.ndarray, answers: np.ndarray, gold: np.ndarray) -> Self:
        """Take the least amount that covers enough of these words, which the model had not seen."""
        needed = _amounts(probabilities, answers)[np.arange(len(gold)), gold]
        self.amount_ = float(np.quantile(needed, COVERAGE, method="higher"))
        return self

    def predict(self, probabilities: np.ndarray, answers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        inside = _amounts(probabilities, answers) <= self.amount_
        inside[np.arange(len(answers)), answers] = True
        low = inside.argmax(axis=1)
        return low, low + inside.sum(axis=1) - 1


def _amounts(probabilities: np.ndarray, answers: np.ndarray) -> np.ndarray:
    """For each word and level, the probability of the levels that join the range before it, and half of its own.

    The half keeps the ranges of doubtful words wide even where the answer alone is mostly right.
    """
    from_below = np.maximum.accumulate(probabilities, axis=1)
    from_above = np.maximum.accumulate(probabilities[:, ::-1], axis=1)[:, ::-1]
    side = np.arange(probabilities.shape[1]) - answers[:, None]
    priority = np.select([side < 0, side > 0], [from_below, from_above], default=2)
    is_earlier = (1 + np.sign(priority[:, None, :] - priority[:, :, None])) / 2
    return (is_earlier * probabilities[:, None, :]).sum(axis=2)
