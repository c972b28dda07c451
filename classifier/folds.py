"""The two ways to hold words out: at random, and by whole themes."""

from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

import numpy as np
from sklearn.model_selection import GroupKFold

from classifier.datasets import Dataset

FOLDS = 5
REPEATS, REPEATED_UP_TO = 5, 2000  # A small gold standard needs repeats for steady figures, and can afford them.
FEWEST_TO_LEARN = 2


class Fold(NamedTuple):
    train: np.ndarray
    test: np.ndarray


@dataclass(frozen=True)
class Splits:
    repeats: list[list[Fold]]
    by_theme: list[Fold]
    """Empty if there are too few themes."""

    @property
    def leading(self) -> list[Fold]:
        return self.by_theme or self.repeats[0]


def splits(data: Dataset, seed: int) -> Splits:
    random, count = np.random.default_rng(seed), REPEATS if len(data.gold) <= REPEATED_UP_TO else 1
    return Splits([split(data.gold, data.lemmas, FOLDS, random) for _ in range(count)], split_by_theme(data))


def split(gold: np.ndarray, lemmas: np.ndarray, count: int, random: np.random.Generator) -> list[Fold]:
    """Stratified folds that keep the words of a lemma together.

    Lemmas are shuffled, sorted by level and dealt out in turn. StratifiedGroupKFold balances no better on groups
    this small, and takes longer than most of the models.
    """
    _, first_word, lemma_of_word = np.unique(lemmas, return_index=True, return_inverse=True)
    order = np.lexsort((random.random(len(first_word)), gold[first_word]))
    fold_of_word = (np.argsort(order) % count)[lemma_of_word]
    return [Fold(np.flatnonzero(fold_of_word != fold), np.flatnonzero(fold_of_word == fold)) for fold in range(count)]


def split_by_theme(data: Dataset) -> list[Fold]:
    """None unless most words have a theme, no theme has most of them, and every level outlives every fold."""
    sizes = data.themes.value_counts()
    if len(sizes) < FOLDS or sizes.sum() < len(data.gold) / 2 or sizes.max() > sizes.sum() / 2:
        return []
    folds = [Fold(*rows) for rows in GroupKFold(FOLDS).split(data.gold, groups=data.theme_groups)]
    rarest = min(np.sum(data.gold[fold.train] == level) for fold in folds for level in data.levels)
    return folds if rarest >= FEWEST_TO_LEARN else []


def thinned(folds: list[Fold], data: Dataset, share: float, random: np.random.Generator) -> list[Fold]:
    """The same test words, and this share of the training words of each level."""

    def thin(train: np.ndarray) -> np.ndarray:
        shuffled = random.permutation(train)
        by_level = [shuffled[data.gold[shuffled] == level] for level in data.levels]
        return np.concatenate([rows[: ceil(share * len(rows))] for rows in by_level])

    return [Fold(thin(fold.train), fold.test) for fold in folds]


def training_size(folds: list[Fold]) -> int:
    return round(sum(len(fold.train) for fold in folds) / len(folds))


def numbers(folds: list[Fold]) -> np.ndarray:
    """For each word, the fold that tests it, from 1."""
    tested = np.concatenate([fold.test for fold in folds])
    return np.repeat(np.arange(len(folds)) + 1, [len(fold.test) for fold in folds])[np.argsort(tested)]
