"""What the readers of lexicon files share: finding the header, and reading words and numbers from cells."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rld_curation.language.profiles import pooled
from rld_curation.language.profiles.profile import Profile
from rld_curation.language.typography import fold, tidy
from rld_curation.refusal import Refusal
from rld_curation.tables.cells import BooleanCell, pick_cells
from rld_curation.tables.sheets import HEADER_WITHIN, read_sheets

_BOOLEANS = {word.upper(): word for word in pooled(lambda profile: profile.truth)}


@dataclass(frozen=True)
class NamedColumns:
    columns: dict[str, int]
    rows: list[tuple[int, list[str]]]
    headers: list[str]

    def cells(self, *names: str) -> Iterator[tuple[int, list[str]]]:
        """Each row's number and its cells in these columns, which are empty where the row or the table lacks them."""
        places = [self.columns.get(name, -1) for name in names]
        for number, row in self.rows:
            yield number, pick_cells(row, places)


def find_table(data: bytes, name_column: Callable[[str], str], required: set[str]) -> NamedColumns | None:
    """The rows under the first header that has the required columns, as `name_column` names its folded cells."""
    for sheet in read_sheets(data):
        for index, (_, row) in enumerate(sheet.rows[:HEADER_WITHIN]):
            headers = [name_column(fold(cell)) for cell in row]
            if required <= set(headers):
                return NamedColumns({name: headers.index(name) for name in headers}, sheet.rows[index + 1 :], headers)
    return None


def read_word(cell: str, profile: Profile) -> str:
    """The word in a cell, even one that a spreadsheet took for a truth value."""
    if isinstance(cell, BooleanCell) or cell in ("TRUE", "FALSE"):
        true, false = profile.truth
        return true if cell == "TRUE" else false
    return _BOOLEANS.get(cell) or tidy(cell)


def read_number(cell: str, row: int, *, is_signed: bool = False) -> float:
    digits = "".join(cell.split()).replace("−", "-")
    if "," in digits:  # With both signs, the first one groups thousands.
        digits = (
            digits.replace(",", "")
            if digits.rfind(".") > digits.rfind(",")
            else digits.replace(".", "").replace(",", ".")
        )
    try:
        number = float(digits)
    except ValueError:
        number = math.nan
    if is_signed and not math.isfinite(number):
        raise Refusal("Row %(row)d has “%(cell)s” where a number is expected.", row=row, cell=cell[:40])
    if not is_signed and not 0 <= number < math.inf:
        raise Refusal("Row %(row)d has “%(cell)s” where a number of zero or more is expected.", row=row, cell=cell[:40])
    return number
