"""Tables of words for the tests: a simulated lexicon, and the Spanish one with its expert levels."""

import numpy as np
import pandas as pd

from classifier.vectors import Vectors
from rld_curation.language.lexicon import read_graded_lexicon
from tests.shared import shared

LEXICON_LEVELS = ["A1", "A2", "B1", "B2", "C1", "C2"]
BOOKS = {"A1": 40, "A2": 30, "B1": 50, "B2": 80}


def simulated(counts=BOOKS, absent=100, seed=0):
    """A lexicon in which a word is rarer, and met later, the higher its level."""
    random = np.random.default_rng(seed)
    levels = [level for level, count in counts.items() for _ in range(count)] + [None] * absent
    difficulty = np.array([LEXICON_LEVELS.index(level or "C1") for level in levels])[:, None]
    met = np.arange(6) >= difficulty + random.normal(0, 1, (len(levels), 6))
    frequencies = met * random.lognormal(4 - difficulty * 0.7, 0.8, (len(levels), 6))
    return pd.DataFrame(frequencies, columns=[f"freq_{level}" for level in LEXICON_LEVELS]).assign(
        freq_total=frequencies.mean(axis=1),
        lemma=["".join(random.choice(list("abcdeilmnoprstué"), 7)) for _ in levels],
        tag=random.choice(["NOM", "VER", "ADJ"], len(levels)),
        level=levels,
        usable=True,
    )


def telling_vectors(words):
    """Vectors in which the words of a level lie together."""
    random = np.random.default_rng(0)
    matrix = pd.get_dummies(words["level"].fillna("C")).to_numpy() @ random.normal(size=(5, 16))
    matrix += random.normal(0, 0.5, matrix.shape)
    return Vectors(words["lemma"].to_numpy(dtype=str), matrix.astype(np.float32), random.permutation(len(words)))


def spanish():
    lexicon = read_graded_lexicon(shared("data/ELELex.tsv").read_bytes())
    columns = [f"{measure}_{level}" for measure in ("freq", "docs") for level in (*lexicon.levels, "total")]
    words = pd.DataFrame(
        [(row.lemma, row.tag, *row.frequencies, row.total, *row.documents) for row in lexicon.rows],
        columns=["lemma", "tag", *columns],
    )
    entries = pd.read_csv(shared("data/es-rld-words.csv"), keep_default_na=False)
    easiest = entries.sort_values("level", kind="stable").groupby(["entry", "pos"]).first()
    gold = easiest[["level", "chapter"]].rename(columns={"chapter": "theme"})
    return words.join(gold, on=["lemma", "tag"]).assign(usable=True)
