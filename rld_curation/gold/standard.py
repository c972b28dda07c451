"""The gold standard and its funnel, derived from the terms and never stored."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Count, Min, Q, Sum
from django.utils.translation import gettext_lazy as _

from rld_curation.entries.models import TermState
from rld_curation.entries.models.terms import TermQuerySet
from rld_curation.lexicons.loaded import matcher_for
from rld_curation.projects.models import Project

from .models import FrozenTermQuerySet

Word = tuple[str, str]

FUNNEL_LABELS = {
    "entries": _("Words typed"),
    "distinct": _("Distinct terms"),
    "exact": _("Exact matches"),
    "linked": _("Gold rows"),
    "with_l1": _("Also in Lexique"),
    "absent": _("Absent terms"),
    "undecided": _("Undecided terms"),
}


def gold_levels(terms: TermQuerySet | FrozenTermQuerySet) -> dict[Word, str]:
    """Each row that these terms, today's or a release's, reach, at its lowest level."""
    rows = terms.in_gold().values_list("lemma", "lemma_tag").annotate(Min("level"))
    return {(lemma, tag): level for lemma, tag, level in rows}


class Funnel(NamedTuple):
    entries: int
    distinct: int
    exact: int
    linked: int
    with_l1: int
    absent: int
    undecided: int
    levels: dict[str, int]
    l1_levels: dict[str, int]


def funnel(project: Project, gold: dict[Word, str] | None = None) -> Funnel:
    """`gold` spares a query to a caller that has the project's gold levels already."""
    terms = project.terms.printed()
    counts = terms.aggregate(
        entries=Sum("entry_count", default=0),
        distinct=Count("pk", filter=Q(is_own=False)),
        exact=Count("pk", filter=Q(is_own=False, is_exact=True)),
        absent=Count("pk", filter=Q(state=TermState.ABSENT)),
        undecided=Count("pk", filter=Q(state=TermState.OPEN)),
    )
    # An entry with its own decision is still of the same term, which counts even if no entry is left on it.
    if own := set(terms.filter(is_own=True).values_list("key", "tag", "is_exact")):
        own -= set(terms.filter(is_own=False, key__in=[each[0] for each in own]).values_list("key", "tag", "is_exact"))
        counts["distinct"] += len(own)
        counts["exact"] += sum(is_exact for _, _, is_exact in own)
    gold, lexique = gold or gold_levels(terms), matcher_for(project).lexique
    l1_levels = Counter(level for word, level in gold.items() if lexique and lexique.has(*word))
    return Funnel(
        **counts,
        linked=len(gold),
        with_l1=l1_levels.total(),
        levels=dict(sorted(Counter(gold.values()).items())),
        l1_levels=dict(sorted(l1_levels.items())),
    )
