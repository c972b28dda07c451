"""A graded lexicon of the CEFRLex family: each lemma's frequency in textbooks of each level."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from heapq import nsmallest
from operator import add
from typing import NamedTuple

from rld_curation.language.columns import find_table, read_number, read_word
from rld_curation.language.levels import LEVELS
from rld_curation.language.packing import pack, unpack
from rld_curation.language.profiles import pooled
from rld_curation.language.tags import OTHER, guess_tagset, map_tag
from rld_curation.language.typography import canonical, fold
from rld_curation.refusal import Refusal

FORMAT = "graded-lexicon/1"


class Row(NamedTuple):
    lemma: str
    tag: str
    frequencies: tuple[float, ...]
    """Per million words, for each level of the lexicon."""
    total: float
    documents: tuple[float, ...] = ()
    """Texts that use the lemma, for each level and then in all. Empty if the file does not say."""

    @property
    def word(self) -> tuple[str, str]:
        return self.lemma, self.tag

    def plus(self, other: "Row") -> "Row":
        return self._replace(
            frequencies=tuple(map(add, self.frequencies, other.frequencies)),
            total=self.total + other.total,
            documents=tuple(map(add, self.documents, other.documents)),
        )


class RowChange(NamedTuple):
    lemma: str
    tag: str
    new_lemma: str
    new_tag: str

    @property
    def words(self) -> set[tuple[str, str]]:
        return {(self.lemma, self.tag), (self.new_lemma, self.new_tag)}


class GradedLexicon:
    """Read-only. One row for each lemma and tag, except that a lemma may have several OTHER rows."""

    def __init__(self, levels: Iterable[str], rows: Iterable[Row]) -> None:
        self.levels = tuple(levels)
        self.rows: list[Row] = []
        self._places: dict[tuple[str, str], int] = {}
        for row in rows:
            self._add(row)

    def _add(self, row: Row) -> None:
        place = self._places.setdefault((canonical(row.lemma), row.tag), len(self.rows))
        if place == len(self.rows) or row.tag == OTHER:
            self.rows.append(row)
        else:
            self.rows[place] = self.rows[place].plus(row)

    def __len__(self) -> int:
        return len(self.rows)

    def get(self, lemma: str, tag: str) -> Row | None:
        place = self._places.get((canonical(lemma), tag))
        return None if place is None else self.rows[place]

    def with_lemma(self, lemma: str) -> list[Row]:
        """The rows of this lemma, most frequent first."""
        return list(self._by_lemma.get(canonical(lemma), ()))

    def search(self, query: str, limit: int = 20) -> list[Row]:
        """Rows that are the query, then start with it, then contain it, whatever their case and accents."""
        query = fold(query)
        if not query:
            return []
        found = (
            (key != query, not key.startswith(query), -row.total, row) for key, row in self.alphabetical if query in key
        )
        return [ranked[-1] for ranked in nsmallest(limit, found)]

    def first_level(self, row: Row) -> str:
        """The lowest level whose textbooks use the row, or "" if none does."""
        return next((level for level, frequency in zip(self.levels, row.frequencies, strict=True) if frequency), "")

    def corrected(self, changes: Sequence[RowChange]) -> "GradedLexicon":
        """A copy in which each (lemma, tag) in turn has moved to (new lemma, new tag), or gone if that is empty."""
        copy = GradedLexicon(self.levels, ())
        copy.rows, copy._places = self.rows.copy(), self._places.copy()
        vacated = set()
        for lemma, tag, new_lemma, new_tag in changes:
            place = copy._places.pop((canonical(lemma), tag), None)
            if place is not None:
                vacated.add(place)
                if new_lemma:
                    copy._add(copy.rows[place]._replace(lemma=new_lemma, tag=new_tag))
        return GradedLexicon(self.levels, (row for place, row in enumerate(copy.rows) if place not in vacated))

    def dumps(self) -> bytes:
        return pack(FORMAT, levels=self.levels, rows=self.rows)

    @classmethod
    def loads(cls, data: bytes) -> "GradedLexicon":
        content = unpack(FORMAT, data)
        rows = (Row(lemma, tag, tuple(each), total, tuple(texts)) for lemma, tag, each, total, texts in content["rows"])
        return cls(content["levels"], rows)

    @cached_property
    def _by_lemma(self) -> dict[str, list[Row]]:
        index = defaultdict(list)
        for row in sorted(self.rows, key=lambda row: -row.total):
            index[canonical(row.lemma)].append(row)
        return dict(index)

    @cached_property
    def alphabetical(self) -> list[tuple[str, Row]]:
        """Each row with its folded lemma, in that order."""
        return sorted((fold(row.lemma), row) for row in self.rows)


def read_graded_lexicon(data: bytes) -> GradedLexicon:
    """FLELex in either version, ELELex, or a file with their columns."""
    table = find_table(data, _name_column, {"word", "tag", "freq TOTAL"})
    levels = [level for level in LEVELS if table and f"freq {level}" in table.columns]
    if table is None or not levels:
        raise Refusal(
            "This is not a graded lexicon such as FLELex: no row has the headers word, tag, freq_A1… and freq_total."
        )
    if not table.rows:
        raise Refusal("The lexicon has a header but no words.")
    frequencies = [f"freq {level}" for level in (*levels, "TOTAL")]
    documents = [f"doc {level}" for level in (*levels, "TOTAL")]
    if not table.columns.keys() >= set(documents):
        documents = []
    tagset, profile = guess_tagset([tag.strip() for _, (tag,) in table.cells("tag")])

    rows, count = [], len(levels)
    for number, (word, tag, *cells) in table.cells("word", "tag", *frequencies, *documents):
        lemma = _rejoin(read_word(word, profile))
        if not lemma:
            raise Refusal("Row %(row)d has no word.", row=number)
        values = tuple(read_number(cell, number) for cell in cells)
        rows.append(Row(lemma, map_tag(tag.strip(), tagset), values[:count], values[count], values[count + 1 :]))
    if all(row.tag == OTHER for row in rows):
        raise Refusal("The tag column holds no part of speech of TreeTagger, the CRF tagger or FreeLing.")
    return GradedLexicon(levels, rows)


_SYNONYMS = dict.fromkeys(pooled(lambda profile: profile.word_headers), "word") | {"pos": "tag"}
_MEASURE = re.compile(r"(?:(?:level_|total_)?(freq)|nb_(doc))[_@ ]([abc][12]|total)")


def _name_column(header: str) -> str:
    if measure := _MEASURE.fullmatch(header):
        return f"{measure[1] or measure[2]} {measure[3].upper()}"
    return _SYNONYMS.get(header, header)


def _rejoin(lemma: str) -> str:
    """Undo what taggers do to multi-word lemmas: "grand - mère", "jusqu' à", "tiempo_libre"."""
    return re.sub(r" ?- ?", "-", lemma.replace("_", " ").replace("' ", "'")).strip() or lemma
