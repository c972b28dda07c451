"""The gold standard and its funnel, derived from the links and never stored."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Count, Max, Min, Q, Sum
from django.utils.translation import gettext_lazy as _

from rld_curation.entries.models import LinkState
from rld_curation.entries.models.terms import LinkQuerySet
from rld_curation.language.notation import Basis, basis_of
from rld_curation.lexicons.loaded import matcher_for
from rld_curation.projects.models import Project

from .models import FrozenTermQuerySet

Word = tuple[str, str]
Sources = LinkQuerySet | FrozenTermQuerySet
"""Today's links, or those that a release froze."""

FUNNEL_LABELS = {
    "entries": _("Words typed"),
    "distinct": _("Distinct terms"),
    "exact": _("Exact matches"),
    "linked": _("Gold rows"),
    "with_l1": _("Also in Lexique"),
    "absent": _("Absent terms"),
    "undecided": _("Undecided terms"),
    "expressions": _("Expressions that the lexicon lacks"),
}


class Grade(NamedTuple):
    """A row's place in gold."""

    level: str
    for_training: bool
    """Whether a link that gives it this level is for training. A row is trained on at its level, or not at all."""


def gold_grades(sources: Sources) -> dict[Word, Grade]:
    """Each row that these links reach, at its lowest level."""
    rows = sources.in_gold().values_list("lemma", "lemma_tag")
    lowest = rows.annotate(lowest=Min("level"), trainable=Min("level", filter=Q(for_training=True)))
    return {(lemma, tag): Grade(level, level == trainable) for lemma, tag, level, trainable in lowest}


def gold_levels(sources: Sources) -> dict[Word, str]:
    return {word: grade.level for word, grade in gold_grades(sources).items()}


def training_levels(sources: Sources) -> dict[Word, str]:
    return {word: grade.level for word, grade in gold_grades(sources).items() if grade.for_training}


class Footing(NamedTuple):
    """A level, and what it stands on."""

    level: str
    basis: Basis


def basis_of_level(headword: str, level: str, alone_level: str | None) -> Basis:
    return basis_of(headword, in_combination=alone_level != level)


def gold_footings(sources: Sources) -> dict[Word, Footing]:
    rows = sources.in_gold().values_list("lemma", "lemma_tag")
    lowest = rows.annotate(lowest=Min("level"), alone=Min("alone_level", filter=~Q(alone_level="")))
    return {(lemma, tag): Footing(level, basis_of_level(lemma, level, alone)) for lemma, tag, level, alone in lowest}


def only_in_combinations(sources: Sources) -> set[Word]:
    rows = sources.in_gold().values_list("lemma", "lemma_tag").annotate(alone=Max("alone_level"))
    return {(lemma, tag) for lemma, tag, _alone in rows.filter(alone="")}


class Funnel(NamedTuple):
    entries: int
    distinct: int
    exact: int
    linked: int
    with_l1: int
    absent: int
    undecided: int
    expressions: int
    levels: dict[str, int]
    l1_levels: dict[str, int]


def funnel(project: Project, gold: dict[Word, Grade] | None = None) -> Funnel:
    """`gold` spares a query to a caller that has the project's grades already."""
    links = project.links.printed()
    counts = links.aggregate(
        entries=Sum("entry_count", default=0),
        distinct=Count("term", distinct=True),
        exact=Count("term", distinct=True, filter=Q(is_exact=True)),
        absent=Count("pk", filter=Q(state=LinkState.ABSENT)),
        undecided=Count("pk", filter=Q(state=LinkState.OPEN)),
        expressions=Count("pk", filter=Q(state=LinkState.EXPRESSION)),
    )
    gold, lexique = gold or gold_grades(links), matcher_for(project).lexique
    l1_levels = Counter(grade.level for word, grade in gold.items() if lexique and lexique.has(*word))
    return Funnel(
        **counts,
        linked=len(gold),
        with_l1=l1_levels.total(),
        levels=dict(sorted(Counter(grade.level for grade in gold.values()).items())),
        l1_levels=dict(sorted(l1_levels.items())),
    )
