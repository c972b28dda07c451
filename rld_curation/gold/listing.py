"""The rows of the Gold page."""

from django.db.models import Min, Q

from rld_curation.entries.models import Entry
from rld_curation.language.notation import Basis
from rld_curation.projects.models import Project

from .senses import implied_senses, sections_under
from .standard import Footing, Word, basis_of_level, gold_footings


def footings(project: Project, *, section: int = 0, basis: str = "") -> dict[Word, Footing]:
    """Within a section, a word has its level there: "A2 food words" include those that are A1 elsewhere."""
    sections = sections_under(project, section) if section else []
    if basis == Basis.IMPLIED:
        senses = [each for each in implied_senses(project) if not section or each.section.pk in sections]
        lowest_last = sorted(senses, key=lambda each: each.level, reverse=True)
        return {each.word: Footing(each.level, each.basis) for each in lowest_last}
    found = _in_sections(project, sections) if section else gold_footings(project.links.all())
    return {word: footing for word, footing in found.items() if basis in ("", footing.basis)}


def _in_sections(project: Project, sections: list[int]) -> dict[Word, Footing]:
    entries = Entry.objects.counted().filter(line__section__in=sections, link__in=project.links.in_gold())
    alone = Min("line__book__level", filter=Q(in_combination=False))
    rows = (
        entries.order_by().values_list("link__lemma", "link__lemma_tag").annotate(Min("line__book__level"), alone=alone)
    )
    return {(lemma, tag): Footing(level, basis_of_level(lemma, level, own)) for lemma, tag, level, own in rows}
