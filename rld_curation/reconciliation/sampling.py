"""How large a sample must be for a batch to be approved on it.

A batch passes if its sample holds no error. Were it drawn again after each failure, a bad batch would pass in the end.
So the risk that the lead accepts is shared out: each sample takes four fifths of what the earlier ones left. These
shares add up to less than the whole, whatever is taken out of the batch between two samples.
"""

from bisect import bisect_left
from math import ceil, prod

FIRST_SHARE = 0.8


def risk_of_round(confidence: float, round: int) -> float:
    return (1 - confidence) * FIRST_SHARE * (1 - FIRST_SHARE) ** (round - 1)


def chance_of_no_error(population: int, errors: int, size: int) -> float:
    return prod(max(population - errors - drawn, 0) / (population - drawn) for drawn in range(size))


def sample_size(population: int, error_rate: float, risk: float) -> int:
    """The least that passes a batch with this rate of errors, or more, with at most this risk."""
    errors = max(1, ceil(round(error_rate * population, 9)))
    return bisect_left(range(population), True, key=lambda size: chance_of_no_error(population, errors, size) <= risk)


def most_errors(population: int, size: int, risk: float) -> int:
    """The most errors that a clean sample leaves believable."""
    ruled_out = bisect_left(
        range(population + 1), True, key=lambda errors: chance_of_no_error(population, errors, size) <= risk
    )
    return max(ruled_out - 1, 0)
