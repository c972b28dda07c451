"""Keeping entries, terms and the counts of links in step with the lines."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from django.db.models import Count, Min, Q

from rld_curation.bulk import chunks, insert_rows, update_all, update_rows
from rld_curation.language.matcher import Matcher
from rld_curation.language.notation import Basis, Notation, Word
from rld_curation.language.typography import fold
from rld_curation.lexicons.loaded import matcher_for
from rld_curation.projects.models import Project

from .models import Entry, Line, Link, LinkState, Term
from .readings import TermKey

WordsByLine = Mapping[int, Sequence[Word]]


class _NewEntry(NamedTuple):
    line_id: int
    position: int
    word: Word


def undecided_link(matcher: Matcher, term: TermKey) -> dict[str, Any]:
    """The fields of a link that no decision covers."""
    exact = matcher.lexicon.get(term.key, term.tag)
    state = LinkState.EXACT if exact else LinkState.OPEN
    if not exact and matcher.needs_no_decision(term.key, term.tag):
        state = LinkState.EXPRESSION
    return {
        "state": state.value,
        "lemma": exact.lemma if exact else "",
        "lemma_tag": exact.tag if exact else "",
        "for_training": True,
        "is_exact": bool(exact),
        "applied_id": None,
    }


def reading_fields(notation: Notation) -> dict[str, str]:
    """What a line stores of its reading, apart from its entries."""
    return {"read_kind": notation.kind.value, "words": notation.headwords, "unread": notation.unread}


def store_readings(project: Project, notations: Mapping[int, Notation]) -> None:
    update_rows(Line, {pk: reading_fields(notation) for pk, notation in notations.items()})
    replace_entries(project, {pk: notation.words for pk, notation in notations.items()})


def add_entries(project: Project, words: WordsByLine) -> None:
    """Give new lines their entries."""
    _insert(project, [_NewEntry(line, *placed) for line, each in words.items() for placed in enumerate(each)])


def replace_entries(project: Project, words: WordsByLine) -> None:
    """Give lines other words. A word that a line has, or once had, keeps its entry and any decision of its own."""
    spare = defaultdict(list)
    for lines in chunks(words):
        entries = Entry.including_retired.filter(line__in=lines).select_related("term", "link")
        for entry in entries.order_by("is_retired", "position"):
            spare[entry.line_id, TermKey(entry.term.key, entry.term.tag)].append(entry)
    links = {entry.link_id for entries in spare.values() for entry in entries}
    kept, respelled, new = {}, {}, []
    for line, each in words.items():
        for position, word in enumerate(each):
            if same := spare.get((line, TermKey.of(word))):
                entry = same.pop(0)
                kept[entry.pk] = {**_placed(position, word), "is_retired": False}
                if word.headword != entry.term.headword and entry.link.entry_count < 2:
                    respelled[entry.term_id] = {"headword": word.headword}
            else:
                new.append(_NewEntry(line, position, word))
    update_rows(Entry, kept)
    update_rows(Term, respelled)
    update_all(Entry, (entry.pk for entries in spare.values() for entry in entries), is_retired=True)
    _insert(project, new)
    _follow_own_links({entry.line_id for entry in new})
    recount(links)


def recount(links: Iterable[int]) -> None:
    """Bring these links' entry counts and levels up to date."""
    for ids in chunks(links):
        counts = {link: {"entry_count": 0, "level": "", "alone_level": ""} for link in ids}
        entries = Entry.objects.counted().filter(link__in=ids).values_list("link")
        alone = Min("line__book__level", filter=Q(in_combination=False), default="")
        for link, count, level, alone_level in entries.annotate(Count("pk"), Min("line__book__level"), alone=alone):
            counts[link] = {"entry_count": count, "level": level, "alone_level": alone_level}
        update_rows(Link, counts)


def recount_lines(lines: Iterable[int]) -> None:
    entries = (Entry.objects.filter(line__in=ids).order_by() for ids in chunks(lines))
    recount({link for each in entries for link in each.values_list("link", flat=True)})


def move_entries(line_id: int, link: Link) -> None:
    """Have a line's entries of a term follow this link of that term."""
    entries = Entry.including_retired.filter(line=line_id, term=link.term_id).exclude(link=link)
    if left := set(entries.values_list("link", flat=True)):
        entries.update(link=link)
        recount({link.pk, *left})


def _follow_own_links(lines: Iterable[int]) -> None:
    """A line that repeats a word gives the new entry the link of the first."""
    for ids in chunks(lines):
        for entry in Entry.objects.filter(line__in=ids, link__line__isnull=False).select_related("link"):
            move_entries(entry.line_id, entry.link)


def _placed(position: int, word: Word) -> dict[str, Any]:
    return {"position": position, "note": word.note, "in_combination": word.basis == Basis.COMBINATION}


def _insert(project: Project, entries: list[_NewEntry]) -> None:
    keys = [TermKey.of(entry.word) for entry in entries]
    links = _general_links(project, {key: entry.word for key, entry in zip(keys, entries, strict=True)})
    rows = (
        {"line_id": entry.line_id, **_placed(entry.position, entry.word), **links[key]}
        for key, entry in zip(keys, entries, strict=True)
    )
    insert_rows(Entry, rows)
    recount({links[key]["link_id"] for key in keys})


def _general_links(project: Project, words: Mapping[TermKey, Word]) -> dict[TermKey, dict[str, int]]:
    """The `term_id` and `link_id` of each word. A new one is created, and looked up in the lexicon."""
    ids = {}
    for keys in chunks({each.key for each in words}):
        known = Link.objects.general().filter(term__project=project, term__key__in=keys)
        for key, tag, term, link in known.values_list("term__key", "term__tag", "term", "pk"):
            ids[TermKey(key, tag)] = {"term_id": term, "link_id": link}
    new, matcher = [each for each in words if each not in ids], matcher_for(project)
    terms = insert_rows(
        Term,
        (
            {"headword": words[each].headword, "key": each.key, "folded": fold(each.key), "tag": each.tag}
            for each in new
        ),
        project=project,
    )
    links = insert_rows(
        Link,
        ({"term_id": term, **undecided_link(matcher, each)} for each, term in zip(new, terms, strict=True)),
        project=project,
    )
    for each, term, link in zip(new, terms, links, strict=True):
        ids[each] = {"term_id": term, "link_id": link}
    return ids
