"""Small lexicons with invented frequencies, and readers for shared tables."""

import csv

from rld_curation.language.lexicon import GradedLexicon, Row
from rld_curation.language.tags import parse_pos
from tests.shared import shared


def lexicon_of(rows):
    """From "lemma/TAG" or "lemma/TAG/frequency", with underscores for spaces."""
    fields = ([*row.replace("_", " ").split("/"), "60"] for row in rows.split())
    return GradedLexicon(["A1"], (Row(lemma, tag, (float(n),), float(n)) for lemma, tag, n, *_ in fields))


def shared_rows(name, delimiter=","):
    with shared(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def paper_scale_gold():
    """The level of each (lemma, tag) of the simulated book, once its key is applied."""
    key = {(row["entry"], row["pos"]): (row["lemma"], row["tag"]) for row in shared_rows("data/fr-paper-scale-key.csv")}
    gold = {}
    for row in shared_rows("data/fr-paper-scale.csv"):
        lemma, tag = key.get((row["entry"], row["pos"]), (row["entry"], parse_pos(row["pos"])))
        if lemma:
            gold[lemma, tag] = min(row["level"], gold.get((lemma, tag), "C2"))
    return gold
