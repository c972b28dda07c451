"""Keeping entries and terms in step with the lines."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from django.db.models import Count, Min

from rld_curation.bulk import chunks, insert_rows, newest_ids, update_rows
from rld_curation.language.lexicon import Row
from rld_curation.language.matcher import Matcher
from rld_curation.language.notation import Kind, Notation, Word
from rld_curation.language.tags import parse_pos
from rld_curation.language.typography import canonical, fold
from rld_curation.lexicons.loaded import lexicon_for, matcher_for
from rld_curation.projects.models import Project

from .models import Entry, Term, TermState
from .printed import MAX_HEADWORD, Printed

LINK_FIELDS = ["is_exact", "state", "lemma", "lemma_tag"]


def read(matcher: Matcher, printed: Printed) -> Notation:
    """The kind and the words of a line. A kind that a person marked prevails over the notation."""
    if printed.kind == Kind.DESCRIPTOR:
        return Notation(Kind.DESCRIPTOR, ())
    notation = matcher.parse(printed.text, printed.pos)
    if not printed.kind:
        return notation
    is_overruled = notation.kind == Kind.DESCRIPTOR  # "noms de famille" may be a word to learn.
    words = (Word(printed.text, parse_pos(printed.pos), ""),) if is_overruled else notation.words
    return Notation(Kind(printed.kind), words)


def undecided_link(exact: Row | None) -> tuple[bool, str, str, str]:
    """The LINK_FIELDS of a term that no decision covers."""
    return (True, TermState.EXACT.value, exact.lemma, exact.tag) if exact else (False, TermState.OPEN.value, "", "")


def add_entries(project: Project, words: Mapping[int, Sequence[Word]]) -> None:
    """Give new lines, known by their ids, their entries."""
    _insert(project, [(line, position, word) for line, each in words.items() for position, word in enumerate(each)])


def replace_entries(project: Project, words: Mapping[int, Sequence[Word]]) -> None:
    """Give lines other words. An entry whose term stays is kept, and with it any decision of its own."""
    old = defaultdict(list)
    for lines in chunks(words):
        for entry in Entry.objects.filter(line__in=lines).select_related("term"):
            old[entry.line_id, entry.term.key, entry.term.tag].append(entry)
    touched = {entry.term_id for entries in old.values() for entry in entries}
    kept, new, respelled = [], [], []
    for line, each in words.items():
        for position, word in enumerate(each):
            if same := old.get((line, *_key(word))):
                entry = same.pop(0)
                kept.append((position, word.note, entry.pk))
                if word.headword != entry.term.headword and entry.term.entry_count < 2:
                    respelled.append((word.headword, entry.term_id))
            else:
                new.append((line, position, word))
    update_rows(Entry, ["position", "note"], kept)
    update_rows(Term, ["headword"], respelled)
    for gone in chunks(entry.pk for entries in old.values() for entry in entries):
        Entry.objects.filter(pk__in=gone).delete()
    _insert(project, new)
    recount(touched)


def reread_notation(project: Project) -> None:
    """Parse the lines again, since a new lexicon changes which forms are words of their own."""
    matcher = matcher_for(project)
    lines = project.lines.values_list("pk", *Printed._fields)
    notated = {pk: Printed(*rest) for pk, *rest in lines if not rest[2].isalpha()}
    replace_entries(project, {pk: read(matcher, printed).words for pk, printed in notated.items()})


def recount(terms: Iterable[int]) -> None:
    """Bring these terms' entry counts and levels up to date."""
    for ids in chunks(terms):
        entries = Entry.objects.counted().filter(term__in=ids).values_list("term")
        totals = {term: rest for term, *rest in entries.annotate(Count("pk"), Min("line__book__level"))}
        update_rows(Term, ["entry_count", "level"], ((*totals.get(pk, (0, "")), pk) for pk in ids))


def recount_lines(lines: Iterable[int]) -> None:
    recount(
        {term for ids in chunks(lines) for term in Entry.objects.filter(line__in=ids).values_list("term", flat=True)}
    )


def _key(word: Word) -> tuple[str, str]:
    return canonical(word.headword)[:MAX_HEADWORD], word.tag


def _insert(project: Project, entries: list[tuple[int, int, Word]]) -> None:
    keys = [_key(word) for _, _, word in entries]
    terms = _terms(project, {key: word for key, (_, _, word) in zip(keys, entries, strict=True)})
    rows = ((line, terms[key], position, word.note) for key, (line, position, word) in zip(keys, entries, strict=True))
    insert_rows(Entry, ["line_id", "term_id", "position", "note"], rows)
    recount({terms[key] for key in keys})


def _terms(project: Project, words: dict[tuple[str, str], Word]) -> dict[tuple[str, str], int]:
    """The id of each word's term, which is created and looked up in the lexicon if it is new."""
    ids = {}
    for keys in chunks({key for key, _ in words}):
        known = project.terms.filter(is_own=False, key__in=keys).values_list("key", "tag", "pk")
        ids.update({(key, tag): pk for key, tag, pk in known})
    if new := [each for each in words if each not in ids]:
        lexicon = lexicon_for(project)
        rows = (
            (words[key, tag].headword, key, fold(key), tag, *undecided_link(lexicon.get(key, tag))) for key, tag in new
        )
        insert_rows(Term, ["headword", "key", "folded", "tag", *LINK_FIELDS], rows, project=project)
        ids.update(zip(new, newest_ids(project.terms.all(), len(new)), strict=True))
    return ids
