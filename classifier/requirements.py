"""The datasets and how many words they need. Light enough for a web page to import."""

from collections.abc import Mapping

LEVELS_OF = {
    "a-b2": ("A1", "A2", "B1", "B2"),
    "a-b2-c": ("A1", "A2", "B1", "B2", "C"),
    "all": ("A1", "A2", "B1", "B2", "C1", "C2"),
}
DATASETS = tuple(LEVELS_OF)

# Enough for each of the study's ten folds to hold a word of the level, once a fifth is set aside.
NEEDED = 15


class TooLittleData(ValueError):
    def __init__(self, needed: int, counts: Mapping[str, int]) -> None:
        super().__init__(needed, counts)
        self.needed = needed
        self.counts = dict(counts)

    def __str__(self) -> str:
        present = ", ".join(f"{level}: {count}" for level, count in self.counts.items()) or "none"
        return f"Training needs {self.needed} words in each of at least two levels. The gold standard has {present}."


def trainable_levels(counts: Mapping[str, int]) -> list[str]:
    """A thin level is left out instead of blocking the others, because books are typed one after another."""
    return sorted(level for level, count in counts.items() if count >= NEEDED)


def check(counts: Mapping[str, int]) -> None:
    """Raise TooLittleData unless these numbers of words, by level of a dataset, are enough to train on."""
    if len(trainable_levels(counts)) < 2:
        raise TooLittleData(NEEDED, counts)
