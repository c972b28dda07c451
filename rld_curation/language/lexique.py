"""Lexique 3 or 4: French forms with their lemmas, and frequencies in film subtitles."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rld_curation.language.columns import find_table, read_number, read_word
from rld_curation.language.packing import pack, unpack
from rld_curation.language.profiles.french import FRENCH, LEXIQUE
from rld_curation.language.tags import OTHER, map_tag
from rld_curation.language.typography import canonical
from rld_curation.refusal import Refusal

FORMAT = "lexique/1"


class Analysis(NamedTuple):
    """One thing that a written form can be."""

    lemma: str
    tag: str
    """Empty where the source does not say."""
    feminine: bool = False
    plural: bool = False
    participle: bool = False
    frequency: float = 0.0
    """Of this form in this reading, per million words."""


class Lexique:
    """Read-only. A form's readings stay packed in one string until asked for, which keeps loading quick and small."""

    def __init__(self, forms: dict[str, str], lemmas: dict[str, dict[str, float]]) -> None:
        self._forms = forms
        self._lemmas = lemmas

    def __len__(self) -> int:
        """The forms, counted once for each reading as Lexique itself counts them."""
        return self._size

    @cached_property
    def _size(self) -> int:
        return sum(packed.count("\n") + 1 for packed in self._forms.values())

    def has(self, lemma: str, tag: str) -> bool:
        return canonical(lemma) in self._lemmas.get(tag, ())

    def frequency(self, lemma: str, tag: str) -> float:
        return self._lemmas.get(tag, {}).get(canonical(lemma), 0.0)

    def lemmas(self) -> Iterator[tuple[str, str, float]]:
        for tag, frequencies in self._lemmas.items():
            for lemma, frequency in frequencies.items():
                yield lemma, tag, frequency

    def forms(self) -> Iterator[tuple[str, str]]:
        """Each form with each of its lemmas."""
        for form, packed in self._forms.items():
            for reading in packed.split("\n"):
                yield form, reading.partition("\t")[0]

    def readings(self, form: str) -> list[Analysis]:
        packed = self._forms.get(canonical(form))
        fields = (line.split("\t") for line in packed.split("\n")) if packed else ()
        return [
            Analysis(lemma, tag, "f" in marks, "p" in marks, "P" in marks, float(frequency))
            for lemma, tag, marks, frequency in fields
        ]

    def dumps(self) -> bytes:
        return pack(FORMAT, forms=self._forms, lemmas=self._lemmas)

    @classmethod
    def loads(cls, data: bytes) -> Lexique:
        content = unpack(FORMAT, data)
        return cls(content["forms"], content["lemmas"])


_REQUIRED = ("ortho", "lemme", "cgram", "freqlemfilms2")
_OPTIONAL = ("freqfilms2", "genre", "nombre", "infover")
_NAMES_IN_VERSION_4 = {"mot": "ortho", "freqlemme": "freqlemfilms2", "freqmot": "freqfilms2"}


def read_lexique(data: bytes) -> Lexique:
    table = find_table(data, _name_column, set(_REQUIRED))
    if table is None:
        raise Refusal(
            "This is not Lexique: no row has the headers ortho, lemme, cgram and freqlemfilms2, "
            "or 1_Mot, 4_Lemme, 5_Cgram and 12_FreqLemme."
        )
    if not table.rows:
        raise Refusal("The lexicon has a header but no words.")
    forms = defaultdict(list)
    by_source_tag: dict[tuple[str, str], float] = {}
    for row, cells in table.cells(*_REQUIRED, *_OPTIONAL):
        form, written, source_tag, lemma_frequency, frequency, gender, number, conjugation = cells
        form, lemma = canonical(read_word(form, FRENCH)), canonical(read_word(written, FRENCH))
        if not form or not lemma:
            raise Refusal("Row %(row)d has no word.", row=row)
        marks = _marks(gender, number, conjugation)
        tag = map_tag(source_tag, LEXIQUE)
        forms[form].append(f"{lemma}\t{tag}\t{marks}\t{read_number(frequency or '0', row):g}")
        key = lemma, source_tag
        by_source_tag[key] = max(by_source_tag.get(key, 0.0), read_number(lemma_frequency, row))

    lemmas: dict[str, dict[str, float]] = defaultdict(dict)
    for (lemma, source_tag), total in by_source_tag.items():
        frequencies = lemmas[map_tag(source_tag, LEXIQUE)]
        frequencies[lemma] = round(frequencies.get(lemma, 0.0) + total, 4)
    if 2 * len(lemmas.get(OTHER, ())) > sum(map(len, lemmas.values())):
        raise Refusal("Most values of the cgram column are not Lexique’s parts of speech.")
    return Lexique({form: "\n".join(readings) for form, readings in forms.items()}, dict(lemmas))


def _name_column(header: str) -> str:
    name = re.sub(r"^\d+_", "", header)
    return _NAMES_IN_VERSION_4.get(name, name)


def _marks(gender: str, number: str, conjugation: str) -> str:
    is_participle = "par:pas" in conjugation
    # Lexique 4 also gives a conjugated verb the number of its subject, which makes it no plural form.
    is_plural = number == "p" and bool(gender or is_participle or not conjugation)
    return "f" * (gender == "f") + "p" * is_plural + "P" * is_participle
