"""What is known of any word of the lexicon, in the books or not, and how alike two words are. No level is read."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.preprocessing import StandardScaler

from classifier.vectors import Vectors

DIMENSIONS = 128
STEM_LETTERS, ENDING_LETTERS = 5, 3
TAG_WEIGHT = VECTOR_RANK_WEIGHT = 1.5
PROFILE_GAMMA, MEANING_GAMMA = 0.02, 2.0
STEM_WEIGHT, ENDING_WEIGHT, MEANING_WEIGHT = 0.15, 0.1, 0.5
BLOCK = 256


class WordDescriber(TransformerMixin, BaseEstimator):
    """Turns a table of words into records with four fields. Fit it on the whole lexicon.

    `profile`: log frequencies and document counts, length, tag, and rank in the vector file.
    `stem`, `ending`: codes for the first and last letters, which stand for the word's family and suffix.
    `meaning`: the word's vector, if there are vectors.
    """

    def __init__(self, vectors: Vectors | None = None) -> None:
        self.vectors = vectors

    def fit(self, words: pd.DataFrame, gold: object = None) -> Self:
        self.counts_ = sorted(name for name in words.columns if name.startswith(("freq_", "docs_")) or name == "l1")
        self.tags_ = np.unique(words["tag"].to_numpy(dtype=str))
        self.scaler_ = StandardScaler().fit(self._measures(words))
        return self

    def transform(self, words: pd.DataFrame) -> np.ndarray:
        lemmas = words["lemma"].tolist()
        measures = self.scaler_.transform(self._measures(words))
        meaning = np.empty((len(words), 0))
        if self.vectors is not None:
            measures[:, -1] *= VECTOR_RANK_WEIGHT
            meaning = self.vectors.of(lemmas)
        profile = np.hstack([measures, TAG_WEIGHT * (words["tag"].to_numpy(dtype=str)[:, None] == self.tags_)])
        fields = {
            "profile": profile.astype(np.float32),
            "stem": _codes(lemma[:STEM_LETTERS] for lemma in lemmas),
            "ending": _codes(lemma[-ENDING_LETTERS:] for lemma in lemmas),
            "meaning": meaning.astype(np.float32),
        }
        records = np.empty(len(words), [(name, values.dtype, values.shape[1:]) for name, values in fields.items()])
        for name, values in fields.items():
            records[name] = values
        return records

    def _measures(self, words: pd.DataFrame) -> np.ndarray:
        counts = words[self.counts_].astype(float).fillna(0).clip(lower=0)
        measures = [np.log1p(counts), words["lemma"].str.len()]
        if self.vectors is not None:
            # The offset keeps the few commonest words from stretching the scale.
            measures.append(np.log(self.vectors.ranks_of(words["lemma"]) + 100))
        return np.column_stack(measures)


def describer_for(lexicon: pd.DataFrame, vectors: Vectors | None) -> WordDescriber:
    return WordDescriber(vectors.reduced(DIMENSIONS) if vectors else None).fit(lexicon)


def similarities(
    words: np.ndarray, others: np.ndarray | Mapping[str, np.ndarray]
) -> Iterator[tuple[slice, np.ndarray]]:
    """The kernel between two sets of records, a block of rows at a time to stay in the processor's cache.

    Words are alike if their profiles are, and the more so if they also share a stem, an ending or a meaning.
    """
    profiles, meanings = others["profile"].T.copy(), others["meaning"].T.copy()
    stems, endings = others["stem"].copy(), others["ending"].copy()
    squares = np.square(profiles).sum(axis=0)
    for start in range(0, len(words), BLOCK):
        rows = slice(start, start + BLOCK)
        block = words[rows]
        kernel = 2 * block["profile"] @ profiles
        kernel -= squares
        kernel -= np.square(block["profile"]).sum(axis=1, keepdims=True)
        np.exp(PROFILE_GAMMA * kernel, out=kernel)
        kinship = np.ones_like(kernel)
        np.add(kinship, STEM_WEIGHT, out=kinship, where=block["stem"][:, None] == stems)
        np.add(kinship, ENDING_WEIGHT, out=kinship, where=block["ending"][:, None] == endings)
        if len(meanings):
            meaning = np.exp(MEANING_GAMMA * block["meaning"] @ meanings - MEANING_GAMMA)
            kernel *= kinship + meaning
            kernel += MEANING_WEIGHT * meaning
        else:
            kernel *= kinship
        kernel += 1  # A constant term gives the regression its intercept.
        yield rows, kernel


def _codes(texts: Iterable[str]) -> np.ndarray:
    return np.array([zlib.crc32(text.casefold().encode()) for text in texts], dtype=np.uint32)
