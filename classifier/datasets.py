"""The words that a run learns from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from classifier.requirements import DATASETS, LEVELS_OF, NEEDED, TooLittleData, check, trainable_levels

__all__ = ["DATASETS", "Dataset", "TooLittleData", "frequency_columns", "select"]


@dataclass(frozen=True)
class Dataset:
    name: str
    words: pd.DataFrame
    """Indexed by position in the lexicon, and without the levels, so that no model can read them."""
    gold: np.ndarray
    left_out: dict[str, int]

    @property
    def levels(self) -> list[str]:
        return np.unique(self.gold).tolist()

    def places(self, levels: np.ndarray) -> np.ndarray:
        """Where each of these is among the dataset's levels."""
        return np.searchsorted(self.levels, levels)

    @cached_property
    def lemmas(self) -> np.ndarray:
        """A number for each word, shared by the words of one lemma."""
        return pd.factorize(self.words["lemma"].str.casefold())[0]

    @cached_property
    def themes(self) -> pd.Series:
        """Each word's theme, if it has one. The words of a lemma share that of the easiest."""
        themes = self.words.get("theme", pd.Series(None, self.words.index, dtype=object))
        easiest_first = np.argsort(self.gold, kind="stable")
        of_lemma = themes.mask(themes == "").iloc[easiest_first].groupby(self.lemmas[easiest_first]).first()
        return of_lemma.iloc[self.lemmas].set_axis(self.words.index)

    @cached_property
    def theme_groups(self) -> np.ndarray:
        """A number for each word, shared by a theme. A lemma that has no theme is a group of its own."""
        numbers, names = pd.factorize(self.themes)
        return np.where(numbers < 0, len(names) + self.lemmas, numbers)


def frequency_columns(words: pd.DataFrame) -> list[str]:
    """The paper's variables: a frequency for each level, in order, then the total."""
    return sorted(column for column in words.columns if column.startswith("freq_"))


def select(words: pd.DataFrame, name: str = "all", seed: int = 0) -> Dataset:
    if name not in DATASETS:
        raise ValueError(f"Unknown dataset {name!r}: choose among {', '.join(DATASETS)}.")
    words = words.reset_index(drop=True)
    usable = words[words["usable"].astype(bool)] if "usable" in words else words
    gold = usable["level"].astype(object)
    if name == "a-b2-c":
        gold = gold.where(gold.isin(LEVELS_OF["a-b2"]), "C")

    counts = {level: int((gold == level).sum()) for level in LEVELS_OF[name]}
    check(counts)
    levels = trainable_levels(counts)
    gold = gold[gold.isin(levels)]
    if name == "a-b2-c":
        size = counts["B1"] if "B1" in levels else max(counts[level] for level in levels if level != "C")
        shuffled = gold.iloc[np.random.default_rng(seed).permutation(len(gold))]
        gold = shuffled.groupby(shuffled).head(size).sort_index()
    return Dataset(
        name,
        words.loc[gold.index].drop(columns=["level", "usable"], errors="ignore"),
        gold.to_numpy(dtype="U2"),
        left_out={level: count for level, count in counts.items() if 0 < count < NEEDED},
    )
