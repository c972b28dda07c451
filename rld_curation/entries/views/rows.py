"""Lines and sections as the desk shows them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import Count

from rld_curation.entries.models import Assignment, Book, Entry, Line, LinkState, Standing, Term
from rld_curation.entries.models.lines import LineQuerySet
from rld_curation.language.candidates import Cause
from rld_curation.language.tags import parse_pos
from rld_curation.projects.models import Member


def own_version(member: Member, book: Book) -> LineQuerySet:
    return book.lines.on_desk_of(member.user).present()


def desk_tree(member: Member, book: Book) -> list[dict[str, object]]:
    counts = dict(own_version(member, book).order_by().values_list("section").annotate(Count("pk")))
    assignments = {each.section_id: each for each in book.assignments.all()}
    tree = []
    for section in member.project.sections.tree():
        assignment = assignments.get(section.pk) or Assignment()
        tree.append(
            {
                "id": section.pk,
                "name": str(section),
                "depth": section.depth,
                "count": counts.get(section.pk, 0),
                "mine": member.user_id in (assignment.annotator_id, assignment.second_annotator_id),
                "blind": assignment.is_blind_for(member.user),
                "finished": assignment.is_finished_for(member.user),
            }
        )
    return tree


def desk_rows(member: Member, lines: Sequence[Line]) -> list[dict[str, Any]]:
    entries = defaultdict(list)
    for entry in Entry.objects.filter(line__in=lines).select_related("term__suggestion", "link"):
        entries[entry.line_id].append(entry)
    is_decided = any(entry.link.applied_id for each in entries.values() for entry in each)
    linked_blind = member.project.second_links.terms_of(member.user) if is_decided else ()
    hidden = {each["decision__link__term"] for each in linked_blind}
    return [_row(line, entries[line.pk], hidden) for line in lines]


def _row(line: Line, entries: list[Entry], hidden: set[int]) -> dict[str, Any]:
    fixes = (typo_fix(line, entry.term) for entry in entries if _state(line, entry, hidden) == LinkState.OPEN)
    return {
        "uid": line.uid,
        "book": line.book_id,
        "section": line.section_id,
        **line.printed.cells,
        "tag": parse_pos(line.pos),
        "readKind": line.read_kind,
        "id": line.pk,
        "gloss": " · ".join(line.extra.values()),
        "unread": line.unread,
        "deleted": line.is_removed,
        "words": [
            {
                "headword": each.term.headword,
                "key": f"{each.term.key} {each.term.tag}",
                "state": _state(line, each, hidden),
            }
            for each in entries
        ],
        "fix": next(filter(None, fixes), None),
    }


def _state(line: Line, entry: Entry, hidden: set[int]) -> str:
    if (line.standing == Standing.SECOND or entry.term_id in hidden) and entry.link.state != LinkState.EXPRESSION:
        # A decision would tell a blind typist that someone has typed the word before, and a blind linker the answer.
        return LinkState.EXACT if entry.link.is_exact else LinkState.OPEN
    return entry.link.state


def typo_fix(line: Line, term: Term) -> str | None:
    """The line's text with a probable typo corrected."""
    best = getattr(term, "suggestion", None)
    if best and best.cause == Cause.TYPO and best.lemma and term.headword in line.text:
        return line.text.replace(term.headword, best.lemma, 1)
    return None
