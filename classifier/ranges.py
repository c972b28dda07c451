"""Ranges of levels that hold the truth a stated share of the time (conformal prediction).

Levels are given by their place among the columns of the probabilities.
"""

from typing import Self

import numpy as np

COVERAGE = 0.8


class Ranges:
    """A range runs from the answer to the furthest level, on each side, whose probability reaches a threshold."""

    def fit(self, probabilities: np.ndarray, answers: np.ndarray, gold: np.ndarray) -> Self:
        """Take the highest threshold that covers enough of these words, which the model had not seen."""
        of_gold = _reach(probabilities, answers)[np.arange(len(gold)), gold]
        self.threshold_ = float(np.quantile(of_gold, 1 - COVERAGE, method="lower"))
        self.coverage_ = float(np.mean(of_gold >= self.threshold_))
        return self

    def predict(self, probabilities: np.ndarray, answers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        inside = _reach(probabilities, answers) >= self.threshold_
        low = inside.argmax(axis=1)
        return low, low + inside.sum(axis=1) - 1


def _reach(probabilities: np.ndarray, answers: np.ndarray) -> np.ndarray:
    """For each word and level, the highest threshold at which the range holds that level."""
    from_below = np.maximum.accumulate(probabilities, axis=1)
    from_above = np.maximum.accumulate(probabilities[:, ::-1], axis=1)[:, ::-1]
    side = np.arange(probabilities.shape[1]) - answers[:, None]
    return np.select([side < 0, side > 0], [from_below, from_above], default=1)
