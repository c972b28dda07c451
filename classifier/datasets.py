"""The words that a run learns from, and their division into folds."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from classifier.requirements import DATASETS, LEVELS_OF, NEEDED, TooLittleData, check, trainable_levels

__all__ = ["DATASETS", "Dataset", "Fold", "TooLittleData", "frequency_columns", "select", "split"]


class Fold(NamedTuple):
    train: np.ndarray
    test: np.ndarray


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

    @property
    def lemmas(self) -> np.ndarray:
        """A number for each word, shared by the words of one lemma."""
        return pd.factorize(self.words["lemma"].str.casefold())[0]


def frequency_columns(words: pd.DataFrame) -> list[str]:
    """The paper's variables: a frequency for each level, in order, then the total."""
    return sorted(column for column in words.columns if column.startswith("freq_"))


def select(words: pd.DataFrame, name: str = "a-b2", seed: int = 0) -> Dataset:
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


def split(gold: np.ndarray, lemmas: np.ndarray, count: int, random: np.random.Generator) -> list[Fold]:
    """Stratified folds that keep the words of a lemma together.

    Lemmas are shuffled, sorted by level and dealt out in turn. StratifiedGroupKFold balances no better on groups
    this small, and takes longer than most of the models.
    """
    _, first_word, lemma_of_word = np.unique(lemmas, return_index=True, return_inverse=True)
    order = np.lexsort((random.random(len(first_word)), gold[first_word]))
    fold_of_word = (np.argsort(order) % count)[lemma_of_word]
    return [Fold(np.flatnonzero(fold_of_word != fold), np.flatnonzero(fold_of_word == fold)) for fold in range(count)]
