"""What the model and the lexicon have to tell reviewers about the books."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django.db.models import Count, Q

from rld_curation.entries.models import Entry, LinkState
from rld_curation.gold.senses import implied_senses
from rld_curation.gold.standard import gold_levels
from rld_curation.language.families import families
from rld_curation.language.levels import LEVELS
from rld_curation.language.lexicon import GradedLexicon, Row
from rld_curation.language.tags import TAGS
from rld_curation.lexicons.loaded import lexicon_for
from rld_curation.projects.models import Project
from rld_curation.reconciliation.expert_levels import ExpertLevels

FREQUENT = 50
"""Per million, on average over A1 and A2: too common to be a C word."""


def anomalies(project: Project) -> list[Row]:
    """Rows that the books lack although beginners' textbooks use them often, commonest first."""
    lexicon = lexicon_for(project)
    gold = {*gold_levels(project.links.all()), *(sense.word for sense in implied_senses(project))}
    gold |= ExpertLevels(project).in_force.keys()
    count = sum(level.startswith("A") for level in lexicon.levels)
    frequent = (row for row in lexicon.rows if count and sum(row.frequencies[:count]) >= FREQUENT * count)
    missing = (row for row in frequent if row.tag in TAGS and (row.lemma, row.tag) not in gold)
    return sorted(missing, key=lambda row: -sum(row.frequencies[:count]))


def split_families(project: Project) -> list[list[tuple[str, str]]]:
    """Word families whose members are at several levels, as (level, lemma), the widest first."""
    levels: dict[str, str] = {}
    for (lemma, _tag), level in gold_levels(project.links.all()).items():
        levels[lemma] = min(level, levels.get(lemma, level))
    graded = (
        sorted((levels[lemma], lemma) for lemma in family)
        for family in _families(tuple(sorted(levels)), project.language)
    )
    split = [family for family in graded if family[0][0] != family[-1][0]]
    return sorted(split, key=lambda family: (LEVELS.index(family[0][0]) - LEVELS.index(family[-1][0]), family))


_families = lru_cache(maxsize=2)(families)


def coverage_by_section(project: Project) -> list[dict[str, Any]]:
    """How much of each section the lexicon has, the least covered first."""
    in_gold = Q(link__state__in=[LinkState.EXACT, LinkState.LINKED])
    entries = Entry.objects.counted().filter(line__project=project).order_by().values_list("line__section")
    sections = project.sections.in_bulk()
    rows = [
        {"name": str(sections[section]), "total": total, "covered": covered, "share": covered / total}
        for section, total, covered in entries.annotate(total=Count("pk"), covered=Count("pk", filter=in_gold))
    ]
    return sorted(rows, key=lambda row: (row["share"], row["name"]))


def coverage_of_lexicon(project: Project) -> dict[str, list[dict[str, Any]]]:
    """How much of the lexicon the books have, by tag and by level of first occurrence."""
    lexicon = lexicon_for(project)
    in_books = (lexicon.get(*word) for word in gold_levels(project.links.all()))
    covered, tables = _by_group(lexicon, filter(None, in_books)), defaultdict(list)
    for (table, name), total in sorted(_totals(lexicon).items()):
        count = covered[table, name]
        tables[table].append({"name": name, "total": total, "covered": count, "share": count / total})
    return dict(tables)


def _by_group(lexicon: GradedLexicon, rows: Iterable[Row]) -> Counter[tuple[str, str]]:
    return Counter(group for row in rows for group in (("tags", row.tag), ("levels", lexicon.first_level(row))))


@lru_cache(maxsize=2)
def _totals(lexicon: GradedLexicon) -> Counter[tuple[str, str]]:
    return _by_group(lexicon, lexicon.rows)
