"""How far two people agree beyond chance."""

from collections import Counter
from collections.abc import Mapping


def kappa(pairs: Mapping[tuple[str, str], int]) -> float | None:
    """Cohen's, from how often they gave each pair of labels. Undefined if they used one label throughout."""
    firsts: Counter[str] = Counter()
    seconds: Counter[str] = Counter()
    for (first, second), count in pairs.items():
        firsts[first] += count
        seconds[second] += count
    total, same = firsts.total(), sum(count for (first, second), count in pairs.items() if first == second)
    chance = sum(firsts[label] * seconds[label] for label in firsts)
    return (same * total - chance) / (total**2 - chance) if chance < total**2 else None
