"""What is known of any word of the lexicon, in the books or not. No level is read."""

import zlib
from collections.abc import Iterable, Sequence
from typing import Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.preprocessing import StandardScaler

from classifier.vectors import Vectors

EXTRA = "extra_"
"""Starts the name of a column that a researcher adds."""
DIMENSIONS = 128
STEM_LETTERS, ENDING_LETTERS = 5, 3
TAG_WEIGHT = VECTOR_RANK_WEIGHT = 1.5


class WordDescriber(TransformerMixin, BaseEstimator):
    """Turns a table of words into the array that an OrdinalRidge takes. Fit it on the whole lexicon.

    The columns are the profile (log frequencies and document counts, length, extra columns, rank in the vector
    file, tag), then codes for the first and the last letters, which stand for the word's family and suffix, then
    its vector if there are any.
    """

    extras_: Sequence[str] = ()  # Model files of format 1 have none.

    def __init__(self, vectors: Vectors | None = None) -> None:
        self.vectors = vectors

    @property
    def dimensions(self) -> int:
        return 0 if self.vectors is None else self.vectors.matrix.shape[1]

    @property
    def groups(self) -> list[str]:
        """The group of features that each column is in."""
        counts = [name.partition("_")[0] for name in self.counts_]
        rank = ["vectors"] if self.vectors else []
        profile = [*counts, "length", *["extra"] * len(self.extras_), *rank, *["tag"] * len(self.tags_)]
        return [*profile, "affixes", "affixes", *["vectors"] * self.dimensions]

    def fit(self, words: pd.DataFrame, gold: object = None) -> Self:
        self.counts_ = sorted(name for name in words.columns if name.startswith(("freq_", "docs_")) or name == "l1")
        self.extras_ = sorted(name for name in words.columns if name.startswith(EXTRA))
        self.tags_ = np.unique(words["tag"].to_numpy(dtype=str))
        self.scaler_ = StandardScaler().fit(self._measures(words))
        return self

    def transform(self, words: pd.DataFrame) -> np.ndarray:
        lemmas = words["lemma"].tolist()
        measures = np.nan_to_num(self.scaler_.transform(self._measures(words)))  # A missing value is the mean.
        tags = TAG_WEIGHT * (words["tag"].to_numpy(dtype=str)[:, None] == self.tags_)
        stems = _codes(lemma[:STEM_LETTERS] for lemma in lemmas)
        endings = _codes(lemma[-ENDING_LETTERS:] for lemma in lemmas)
        if self.vectors is None:
            return np.column_stack([measures, tags, stems, endings])
        measures[:, -1] *= VECTOR_RANK_WEIGHT
        return np.column_stack([measures, tags, stems, endings, self.vectors.of(lemmas)])

    def _measures(self, words: pd.DataFrame) -> np.ndarray:
        counts = words[self.counts_].astype(float).fillna(0).clip(lower=0)
        measures = [np.log1p(counts), words["lemma"].str.len(), words[list(self.extras_)].astype(float)]
        if self.vectors is not None:
            # The offset keeps the few commonest words from stretching the scale.
            measures.append(np.log(self.vectors.ranks_of(words["lemma"]) + 100))
        return np.column_stack(measures)


def _codes(texts: Iterable[str]) -> list[int]:
    return [zlib.crc32(text.casefold().encode()) for text in texts]
