"""Noticing a section 4.10 that a spreadsheet has turned into 4.1."""

from collections import defaultdict

from rld_curation.entries.outline import number


class LostZeros:
    """Follows each book's section codes down a sheet."""

    def __init__(self) -> None:
        self._codes: dict[str, list[tuple[int, ...]]] = defaultdict(lambda: [(), ()])

    def lost(self, level: str, section: str, is_number: bool) -> str:
        """The code that may have lost its zero, given this row's.

        A number is suspect as soon as 4.1 follows 4.9. Text may be in any order, so it takes 4.9, 4.1, then 4.11.
        """
        codes, code = self._codes[level], number(section)
        if code == codes[-1]:
            return ""
        earlier, previous = codes
        codes[:] = previous, code
        if is_number:
            return section if _stands_for_ten(code, after=previous) else ""
        if _stands_for_ten(previous, after=earlier) and code[:2] == (previous[0], previous[1] * 10 + 1):
            return ".".join(map(str, previous))
        return ""


def _stands_for_ten(code: tuple[int, ...], after: tuple[int, ...]) -> bool:
    return len(code) == 2 and after[:2] == (code[0], code[1] * 10 - 1)
