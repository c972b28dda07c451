"""Freezing the gold standard."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from django.db.models import F

from rld_curation.bulk import insert_rows
from rld_curation.entries.models import Book, Entry
from rld_curation.entries.models.terms import LinkQuerySet
from rld_curation.language.typography import tidy
from rld_curation.lexicons.models import LexiconKind
from rld_curation.projects.history import record
from rld_curation.projects.models import Member, Project, Role
from rld_curation.projects.transaction import action
from rld_curation.projects.verbs import Verb
from rld_curation.reconciliation.expert_levels import ExpertLevels
from rld_curation.reconciliation.quality import quality
from rld_curation.refusal import Refusal

from .models import SEPARATOR, FrozenSense, FrozenTerm, Release
from .senses import all_senses, implied_senses
from .standard import Grade, Word, funnel, gold_grades, only_in_combinations


def snapshot(project: Project, links: LinkQuerySet | None = None) -> Iterator[dict[str, Any]]:
    """The fields of a FrozenTerm for each link of the project, or of these, as they are today."""
    printed = (project.links.all() if links is None else links).printed()
    entries = Entry.objects.counted().filter(link__in=printed)
    in_order = entries.order_by("line__book__level", "line__section__position", "pk")
    tree = project.sections.all()
    names, codes = {each.pk: each.name for each in tree}, {each.pk: each.theme_code for each in tree}
    first: dict[int, dict[str, Any]] = {}
    sections: dict[int, list[int]] = defaultdict(list)
    for link, line, text, section in in_order.values_list("link", "line", "line__text", "line__section"):
        first.setdefault(link, {"line_id": line, "text": text})
        sections[link].append(section)
    fields = ["pk", "term_id", "level", "alone_level", "state", "lemma", "lemma_tag", "for_training"]
    for term in map(dict, printed.values(*fields, headword=F("term__headword"), tag=F("term__tag"))):
        if (pk := term.pop("pk")) in first:  # Unless it was typed between the two queries.
            yield (
                term
                | first[pk]
                | {"sections": _joined(names, sections[pk]), "section_codes": _joined(codes, sections[pk])}
            )


def _joined(texts: Mapping[int, str], sections: list[int]) -> str:
    return SEPARATOR.join(dict.fromkeys(texts.get(pk, "") for pk in sections))


def gold_digest(project: Project, gold: dict[Word, Grade] | None = None) -> str:
    """Changes whenever something that training reads does."""
    grades = sorted((gold or gold_grades(project.links.all())).items())
    content: list[object] = [
        [(word, grade.level) for word, grade in grades],
        [(word, grade.level) for word, grade in grades if not grade.for_training],
        sorted(project.exclusions.values_list("lemma", "tag")),
        project.books_complete,
        str(project.lexicon_stamp),
    ]
    # Only where there are any, so that a release made before they existed keeps its digest.
    content += sorted(only_in_combinations(project.links.all()))
    content += sorted((*each.word, each.level) for each in implied_senses(project))
    content += [["expert", *each] for each in ExpertLevels(project).frozen()]
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()


@action(Role.REVIEWER)
def freeze(by: Member, name: str) -> Release:
    project, name = by.project, tidy(name)
    lexicon = project.lexicons.used(LexiconKind.GRADED)
    gold = gold_grades(project.links.all())
    if lexicon is None or not gold:
        raise Refusal("The gold standard is empty: there is nothing to freeze yet.")
    if not 0 < len(name) <= 100:
        raise Refusal("A release needs a name of at most 100 characters.")
    if project.releases.filter(name=name).exists():
        raise Refusal("There is already a release named “%(name)s”.", name=name)
    release = project.releases.create(
        name=name,
        created_by=by.user,
        project_name=project.name,
        books=list(project.books.values("level", *Book.DETAILS)),
        guidelines=project.guidelines,
        **project.citation,
        funnel=funnel(project, gold)._asdict(),
        lexicon=lexicon,
        l1=project.lexicons.used(LexiconKind.L1),
        corrections=project.corrections.changes(),
        exclusions=list(project.exclusions.values_list("lemma", "tag")),
        expert_levels=ExpertLevels(project).frozen(),
        books_complete=project.books_complete,
        self_approved=project.decisions.applied().filter(self_approved=True).count(),
        quality=quality(project),
        digest=gold_digest(project, gold),
    )
    insert_rows(FrozenTerm, snapshot(project), release=release)
    insert_rows(FrozenSense, (sense.frozen for sense in all_senses(project)), release=release)
    record(by, Verb.RELEASED, name)
    return release
