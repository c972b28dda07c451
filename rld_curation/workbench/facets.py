"""Narrowing the lines, and counting what each further choice would leave."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Count, F, Q
from django.utils.translation import gettext as _

from rld_curation.accounts.models import User
from rld_curation.entries.models import Entry, LinkState
from rld_curation.entries.models.lines import LineQuerySet
from rld_curation.labels import CAUSE_LABELS, KIND_LABELS, TAG_LABELS
from rld_curation.language.candidates import Cause
from rld_curation.language.tags import parse_pos
from rld_curation.projects.models import Member

NONE = "none"
OF_LINES = {
    "sign": "unread",
    "pos": "pos",
    "kind": "read_kind",
    "book": "book",
    "section": "section",
    "person": "typed_by",
    "batch": "batch_id",
}
OF_WORDS = {"state": "link__state", "cause": "term__suggestion__cause"}
"""A line has a value if one of its words has it."""
FILTERS = ("q", "show", *OF_WORDS, *OF_LINES)
ORDERS: dict[str, list[Any]] = {
    "book": ["book__level", "section__position", "position"],
    "section": ["section__position", "book__level", "position"],
    "page": [F("page").asc(nulls_last=True), "book__level", "position"],
    "text": ["folded"],
    "pos": ["pos", "folded"],
}


def narrowed(member: Member, chosen: Mapping[str, Any]) -> LineQuerySet:
    known = member.project.lines.known_to(member.user)
    lines = known.removed() if chosen.get("show") == "deleted" else known.present()
    if "q" in chosen:
        lines = lines.search(chosen["q"])
    for name in OF_LINES.keys() & chosen.keys():
        lines = lines.filter(
            _printed_as(member, chosen[name]) if name == "pos" else Q(**{OF_LINES[name]: chosen[name]})
        )
    if of_words := _of_words(chosen):
        lines = lines.filter(pk__in=Entry.objects.filter(term__project=member.project, **of_words).values("line"))
    return lines


def _of_words(chosen: Mapping[str, Any]) -> dict[str, Any]:
    return {field: chosen[name] for name, field in OF_WORDS.items() if name in chosen}


def _printed_as(member: Member, tag: str) -> Q:
    printed = member.project.lines.order_by().values_list("pos", flat=True).distinct()
    return Q(pos__in=[each for each in printed if (parse_pos(each) or NONE) == tag])


class Value(NamedTuple):
    value: Any
    label: str
    lines: int


@dataclass(frozen=True)
class Facet:
    name: str
    title: str
    values: list[Value]


def facets(member: Member, chosen: Mapping[str, Any], part: str) -> list[Facet]:
    """One facet of words, or all those of lines. Each ignores its own filter, to show what another value would give."""
    counts = {part: _count_by_words(member, chosen, part)} if part in OF_WORDS else _count_by_lines(member, chosen)
    found = []
    for name, count in counts.items():
        title, labels = _labels(member, name, count)
        if values := [Value(value, str(label), count[value]) for value, label in labels.items() if count[value]]:
            found.append(Facet(name, title, values))
    return found


def _without(chosen: Mapping[str, Any], *names: str) -> dict[str, Any]:
    return {name: value for name, value in chosen.items() if name not in names}


def _count_by_lines(member: Member, chosen: Mapping[str, Any]) -> dict[str, Counter[Any]]:
    counts: dict[str, Counter[Any]] = {name: Counter() for name in OF_LINES}
    # One query serves all the facets that are not chosen.
    groups = [[name for name in OF_LINES if name not in chosen], *([name] for name in OF_LINES if name in chosen)]
    for names in filter(None, groups):
        lines = narrowed(member, _without(chosen, *names)).order_by().values_list(*(OF_LINES[name] for name in names))
        for *values, count in lines.annotate(Count("pk")):
            for name, value in zip(names, values, strict=True):
                counts[name][(parse_pos(value) or NONE) if name == "pos" else value] += count
    return counts


def _count_by_words(member: Member, chosen: Mapping[str, Any], name: str) -> Counter[Any]:
    lines = narrowed(member, _without(chosen, *OF_WORDS)).order_by().values("pk")
    entries = Entry.objects.filter(line__in=lines, **_of_words(_without(chosen, name))).order_by()
    if name == "cause":
        entries = entries.exclude(term__suggestion__cause=Cause.EXACT)
    return Counter(dict(entries.values_list(OF_WORDS[name]).annotate(Count("line", distinct=True))))


def _labels(member: Member, name: str, found: Counter[Any]) -> tuple[str, Mapping[Any, Any]]:
    """A facet's title, and its values' names in the order to show them."""
    project = member.project
    match name:
        case "state":
            return _("In the lexicon"), dict(LinkState.choices)
        case "cause":
            return _("Cause"), CAUSE_LABELS
        case "sign":
            return _("Unread lines"), {sign: sign for sign in sorted(found) if sign}
        case "pos":
            return _("Part of speech"), {**TAG_LABELS, NONE: _("no part of speech")}
        case "kind":
            return _("Kind of list"), KIND_LABELS
        case "book":
            return _("Book"), {book.pk: book for book in project.books.all()}
        case "section":
            return _("Section"), {section.pk: section for section in project.sections.tree()}
        case "person":
            return _("Typed by"), User.objects.in_bulk(list(found))
    return _("Import"), dict(project.batches.values_list("pk", "name"))
