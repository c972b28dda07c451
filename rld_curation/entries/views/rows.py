"""Lines as the desk shows them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from rld_curation.entries.models import Entry, Line, Standing, Term, TermState
from rld_curation.language.candidates import Cause
from rld_curation.language.tags import parse_pos
from rld_curation.projects.models import Project
from rld_curation.reconciliation.linking import examine


def desk_rows(project: Project, lines: Sequence[Line]) -> list[dict[str, Any]]:
    terms = defaultdict(list)
    for entry in Entry.objects.filter(line__in=lines).select_related("term"):
        terms[entry.line_id].append(entry.term)
    examine(project, [term for each in terms.values() for term in each if not term.is_exact])
    return [_row(line, terms[line.pk]) for line in lines]


def _row(line: Line, terms: list[Term]) -> dict[str, Any]:
    return {
        "uid": line.uid,
        "book": line.book_id,
        "section": line.section_id,
        "text": line.text,
        "pos": line.pos,
        "tag": parse_pos(line.pos),
        "context": line.context,
        "page": line.page,
        "kind": line.kind,
        "deleted": line.is_deleted,
        "words": [
            {"headword": term.headword, "key": f"{term.key} {term.tag}", "state": _state(line, term)} for term in terms
        ],
        "fix": next(
            filter(None, (typo_fix(line, term) for term in terms if _state(line, term) == TermState.OPEN)), None
        ),
    }


def _state(line: Line, term: Term) -> str:
    if line.standing == Standing.SECOND:  # A decision would tell that someone has typed the word before.
        return TermState.EXACT if term.is_exact else TermState.OPEN
    return term.state


def typo_fix(line: Line, term: Term) -> str | None:
    """The line's text with a probable typo corrected."""
    if term.cause == Cause.TYPO and term.suggested_lemma and term.headword in line.text:
        return line.text.replace(term.headword, term.suggested_lemma, 1)
    return None
