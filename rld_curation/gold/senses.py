"""Senses: a lemma and tag in one section, at its lowest level there. Like gold, they are derived."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from rld_curation.entries.models import Entry, Section
from rld_curation.entries.models.terms import LinkQuerySet
from rld_curation.entries.outline import branch
from rld_curation.language.notation import Basis
from rld_curation.language.typography import sort_key
from rld_curation.lexicons.loaded import lexicon_for, resolve
from rld_curation.projects.models import Project

from .models import SEPARATOR
from .standard import Word, basis_of_level

PRINTED_FIELDS = ("link__lemma", "link__lemma_tag", "line__section", "line__book__level", "line__context")


@dataclass(frozen=True, kw_only=True)
class Sense:
    lemma: str
    tag: str
    section: Section
    level: str
    basis: Basis
    contexts: list[str] = field(default_factory=list)

    @property
    def word(self) -> Word:
        return self.lemma, self.tag

    @property
    def frozen(self) -> dict[str, str]:
        """The fields of a FrozenSense."""
        code = self.section.theme_code
        place = {"section": code, "section_title": self.section.name.removeprefix(code).strip()}
        standing = {"level": self.level, "basis": self.basis.value}
        return {"lemma": self.lemma, "tag": self.tag, **place, **standing, "contexts": SEPARATOR.join(self.contexts)}


def all_senses(project: Project) -> list[Sense]:
    senses = [*printed_senses(project, project.links.all()), *implied_senses(project)]
    return sorted(senses, key=lambda each: (sort_key(each.lemma), each.tag, each.level, each.section.position))


def printed_senses(project: Project, links: LinkQuerySet) -> Iterator[Sense]:
    entries = Entry.objects.as_printed().filter(link__in=links.in_gold())
    grouped = defaultdict(list)
    for entry in entries.values_list(*PRINTED_FIELDS, "note", "in_combination", named=True):
        grouped[entry.link__lemma, entry.link__lemma_tag, entry.line__section].append(entry)
    sections = project.sections.in_bulk()
    for (lemma, tag, section), each in grouped.items():
        level = each[0].line__book__level
        alone = next((entry.line__book__level for entry in each if not entry.in_combination), "")
        contexts = dict.fromkeys(text for entry in each for text in (entry.line__context, entry.note) if text)
        basis = basis_of_level(lemma, level, alone)
        yield Sense(lemma=lemma, tag=tag, section=sections[section], level=level, basis=basis, contexts=list(contexts))


def implied_senses(project: Project) -> list[Sense]:
    """The approved members of lists, which are never part of gold."""
    lexicon, corrections, senses = lexicon_for(project), project.corrections.changes(), {}
    members = project.supplements.in_force().select_related("line__book", "line__section")
    for member in members.order_by("-line__book__level", "pk"):
        if row := resolve(lexicon, corrections, member.lemma, member.tag):
            section, level = member.line.section, member.line.book.level
            sense = Sense(lemma=row.lemma, tag=row.tag, section=section, level=level, basis=Basis.IMPLIED)
            senses[row.word, section.pk] = sense
    return list(senses.values())


def sections_under(project: Project, pk: int) -> list[int]:
    """A section and those that it holds."""
    tree = list(project.sections.tree())
    return [held.pk for section in tree if section.pk == pk for held in branch(section, tree)]
