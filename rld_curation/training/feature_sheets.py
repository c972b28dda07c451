"""A researcher's spreadsheet of features: a lemma, perhaps a tag, and columns of numbers."""

import re
from collections.abc import Iterable, Mapping

from rld_curation.gold.standard import Word
from rld_curation.language.columns import NamedColumns, find_table, read_number, read_word
from rld_curation.language.profiles import pooled, profile_of
from rld_curation.language.tags import parse_pos
from rld_curation.language.typography import canonical
from rld_curation.refusal import Refusal

Values = dict[str, float]
"""By "TAG:lemma", or ":lemma" for all of a lemma's tags."""

MAX_FEATURES = 50
MISSING = {"", "-", "na", "n/a", "#n/a", "nan"}
_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}(,\d{3})+")
_HEADERS = {
    **dict.fromkeys(("word", *pooled(lambda profile: profile.word_headers)), "lemma"),
    **dict.fromkeys(("pos", "nature", "cgram"), "tag"),
}


def read_features(data: bytes, language: str) -> dict[str, Values]:
    """Each column that holds numbers. Columns of text are left out."""
    table = find_table(data, lambda header: _HEADERS.get(header, header), {"lemma"})
    if table is None:
        raise Refusal("No row of this file has the header “lemma”.")
    names = [name for name in table.columns if name not in ("", "lemma", "tag") and _holds_numbers(table, name)]
    if not 0 < len(names) <= MAX_FEATURES:
        raise Refusal("This file needs from 1 to %(most)d columns of numbers.", most=MAX_FEATURES)
    for name in names:
        _require_one_reading(table, name)
    features: dict[str, Values] = {name: {} for name in names}
    for row, (word, pos, *cells) in table.cells("lemma", "tag", *names):
        lemma = read_word(word, profile_of(language))
        key = _key(lemma, _tag(pos, row))
        for name, cell in zip(names, cells, strict=True):
            if lemma and not _is_missing(cell):
                value = read_number(cell, row, is_signed=True)
                if features[name].setdefault(key, value) != value:
                    raise Refusal("Row %(row)d gives “%(word)s” a second value.", row=row, word=lemma[:40])
    return features


def values_for(values: Mapping[str, float], words: Iterable[Word]) -> list[float | None]:
    return [values.get(_key(lemma, tag), values.get(_key(lemma, ""))) for lemma, tag in words]


def _key(lemma: str, tag: str) -> str:
    return f"{tag}:{canonical(lemma).lower()}"


def _tag(cell: str, row: int) -> str:
    tag = parse_pos(cell)
    if cell.strip() and not tag:
        raise Refusal("Row %(row)d has “%(cell)s” where a part of speech is expected.", row=row, cell=cell[:40])
    return tag


def _is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING


def _filled(table: NamedColumns, name: str) -> list[str]:
    return [cell.strip() for _row, (cell,) in table.cells(name) if not _is_missing(cell)]


def _require_one_reading(table: NamedColumns, name: str) -> None:
    if table.headers.count(name) > 1:
        raise Refusal("Two columns are named “%(name)s”.", name=name[:40])
    cells = _filled(table, name)
    with_comma = [cell for cell in cells if "," in cell and "." not in cell]
    if 0 < len(with_comma) < len(cells) and all(map(_THOUSANDS.fullmatch, with_comma)):
        raise Refusal(
            "In “%(cell)s”, the comma may mark decimals or thousands. Save the file as XLSX.", cell=with_comma[0]
        )


def _holds_numbers(table: NamedColumns, name: str) -> bool:
    """Mostly: a stray text among them is an error to report, and no reason to drop the column."""
    cells = _filled(table, name)
    return sum(cell.lstrip("+-−.,")[:1].isdigit() for cell in cells) > len(cells) / 2
