"""A graded lexicon of the CEFRLex family: each lemma's frequency in textbooks of each level."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from heapq import nsmallest
from operator import add
from typing import NamedTuple

from rld_curation.language.columns import NamedColumns, find_table, read_number, read_word
from rld_curation.language.levels import LEVELS
from rld_curation.language.packing import pack, unpack
from rld_curation.language.profiles import pooled
from rld_curation.language.source_tags import SourceTag, TaggedWord, summarise, tag_table
from rld_curation.language.tags import OTHER, guess_tagset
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

    def plus(self, other: Row) -> Row:
        return self._replace(
            frequencies=tuple(map(add, self.frequencies, other.frequencies, strict=False)),
            total=self.total + other.total,
            documents=tuple(map(add, self.documents, other.documents, strict=False)),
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

    def corrected(self, changes: Sequence[RowChange]) -> GradedLexicon:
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
    def loads(cls, data: bytes) -> GradedLexicon:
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


class GradedFile(NamedTuple):
    lexicon: GradedLexicon
    source_tags: list[SourceTag]
    blank_rows: int
    """Left out, since they have no word."""


def read_graded_lexicon(data: bytes) -> GradedLexicon:
    """A CEFRLex resource, or a file with the columns and the tags of one."""
    lexicon = read_graded_file(data).lexicon
    if all(row.tag == OTHER for row in lexicon.rows):
        raise Refusal("The tag column holds no part of speech of a known tagset.")
    return lexicon


def read_graded_file(data: bytes, language: str = "", tag_map: Mapping[str, str] | None = None) -> GradedFile:
    """The lexicon, whatever its tags, and what became of them. `tag_map` overrules the tagset."""
    table, levels = _find_frequencies(data)
    source_tags = [tag.strip() for _, (tag,) in table.cells("tag")]
    tagset, profile = guess_tagset(source_tags, language)
    tags = tag_table(source_tags, tagset, tag_map or {})

    rows, words, count = [], [], len(levels)
    for number, (word, tag, *cells) in table.cells("word", "tag", *_measures(table, levels)):
        if lemma := _rejoin(read_word(word, profile)):
            values = tuple(0.0 if cell == _UNSEEN else read_number(cell, number) for cell in cells)
            rows.append(Row(lemma, tags[tag.strip()], values[:count], values[count], values[count + 1 :]))
            words.append(TaggedWord(tag.strip(), lemma, values[count]))
    if not rows:
        raise Refusal("The lexicon has a header but no words.")
    return GradedFile(GradedLexicon(levels, rows), summarise(words, tags), len(table.rows) - len(rows))


def _find_frequencies(data: bytes) -> tuple[NamedColumns, list[str]]:
    table = find_table(data, _name_column, {"word", "tag", "freq TOTAL"})
    levels = [level for level in LEVELS if table and f"freq {level}" in table.columns]
    if table is None or not levels:
        raise Refusal(
            "This is not a graded lexicon such as FLELex: no row has the headers word, tag, freq_A1… and freq_total."
        )
    return table, levels


def _measures(table: NamedColumns, levels: list[str]) -> list[str]:
    """The columns of frequencies, then those of documents if the file has them all."""
    frequencies = [f"freq {level}" for level in (*levels, "TOTAL")]
    documents = [f"doc {level}" for level in (*levels, "TOTAL")]
    return frequencies + documents if table.columns.keys() >= set(documents) else frequencies


_SYNONYMS = dict.fromkeys(pooled(lambda profile: profile.word_headers), "word") | {"pos": "tag"}
# NT2Lex has the normalised frequency under U@, and a dash at the levels that lack the word. Its F@ is a raw count.
_MEASURE = re.compile(r"(?:(?:level_|total_)?freq|u(?=@)|nb_(doc))[_@ ]([abc][12]|total)")
_UNSEEN = "-"


def _name_column(header: str) -> str:
    if measure := _MEASURE.fullmatch(header):
        return f"{measure[1] or 'freq'} {measure[2].upper()}"
    return _SYNONYMS.get(header, header)


def _rejoin(lemma: str) -> str:
    """Undo what taggers do to multi-word lemmas: "grand - mère", "jusqu' à", "tiempo_libre"."""
    return re.sub(r" ?- ?", "-", lemma.replace("_", " ").replace("' ", "'")).strip() or lemma
