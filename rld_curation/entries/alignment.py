"""Comparing two typings of one section."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from django.db.models import Count, QuerySet
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from rld_curation.language.agreement import kappa
from rld_curation.language.tags import parse_pos
from rld_curation.language.typography import canonical, fold

from .models import Difference, Kept, Line, Pair

MIN_SIMILARITY = 70


def align(first: Sequence[Line], second: Sequence[Line]) -> list[tuple[Line | None, Line | None]]:
    """Pair lines by content, whatever their order: the same ones first, then the most alike."""
    partners: dict[int, int] = {}
    for key in (_content, _term, _text):
        _pair_equal(first, second, key, partners)
    _pair_similar(first, second, partners)

    # A line that only the second has goes after the first's line that it followed.
    firsts = {j: i for i, j in partners.items()}
    extra, previous = defaultdict(list), -1
    for j, line in enumerate(second):
        previous = firsts.get(j, previous)
        if j not in firsts:
            extra[previous].append(line)
    pairs: list[tuple[Line | None, Line | None]] = [(None, line) for line in extra[-1]]
    for i, line in enumerate(first):
        pairs.append((line, second[partners[i]] if i in partners else None))
        pairs += [(None, each) for each in extra[i]]
    return pairs


def _text(line: Line) -> str:
    return canonical(line.text)


def _term(line: Line) -> tuple[str, str]:
    return _text(line), parse_pos(line.pos)


def _content(line: Line) -> tuple[str, ...]:
    return *_term(line), canonical(line.context), line.read_kind


def _pair_equal(
    first: Sequence[Line], second: Sequence[Line], key: Callable[[Line], Hashable], partners: dict[int, int]
) -> None:
    free, taken = defaultdict(list), set(partners.values())
    for j, line in enumerate(second):
        if j not in taken:
            free[key(line)].append(j)
    for i, line in enumerate(first):
        if i not in partners and (same := free[key(line)]):
            partners[i] = same.pop(0)


def _pair_similar(first: Sequence[Line], second: Sequence[Line], partners: dict[int, int]) -> None:
    taken = set(partners.values())
    free = {j: fold(line.text) for j, line in enumerate(second) if j not in taken}
    alike = [
        (-score, abs(i - j), i, j)
        for i, line in enumerate(first)
        if i not in partners
        for _, score, j in process.extract(fold(line.text), free, scorer=_similarity, score_cutoff=MIN_SIMILARITY)
    ]
    for _, _, i, j in sorted(alike):
        if i not in partners and j not in taken:
            partners[i] = j
            taken.add(j)


def _similarity(first: str, second: str, **options: object) -> float:
    """One slip leaves two words alike, however short they are."""
    return max(fuzz.ratio(first, second), MIN_SIMILARITY if OSA.distance(first, second) == 1 else 0)


def difference(first: Line | None, second: Line | None) -> Difference:
    if not (first and second):
        return Difference.OMISSION
    tests = ((_text, Difference.SPELLING), (_term, Difference.POS), (_content, Difference.CONTEXT))
    for key, kind in tests:
        if key(first) != key(second):
            return kind
    pages = {first.page, second.page} - {None}
    return Difference.PAGE if len(pages) > 1 else Difference.NONE


class Agreement(NamedTuple):
    lines: int
    omissions: int
    spellings: int
    kappa: float | None
    """Cohen's, on the POS of the lines that both typed. Undefined if they used one POS throughout."""


def agreement(pairs: QuerySet[Pair]) -> Agreement:
    differences: Counter[str] = Counter()
    tags: Counter[tuple[str, str]] = Counter()
    groups = pairs.order_by().values_list("difference", "kept", "first_tag", "second_tag").annotate(Count("pk"))
    for kind, kept, first, second, count in groups:
        if kept == Kept.BOTH and kind != Difference.OMISSION:  # Two lines after all, each typed by one person.
            kind, count = Difference.OMISSION, 2 * count
        differences[kind] += count
        if kind != Difference.OMISSION:
            tags[first, second] += count
    omissions, spellings = differences[Difference.OMISSION], differences[Difference.SPELLING]
    return Agreement(differences.total(), omissions, spellings, kappa(tags))
