"""What may be published: words, tags, levels, section codes and figures. A column not named here is private."""

import re
from collections.abc import Iterable, Iterator
from hashlib import sha256

from rld_curation.entries.models import LinkState
from rld_curation.exchange.fields import Record
from rld_curation.gold.models import SEPARATOR
from rld_curation.language.sentences import is_sentence
from rld_curation.projects.models import Project

PUBLIC_COLUMNS = {
    *("headword", "words", "sources", "lemma", "word", "links", "pos", "tag"),
    *("level", "lowest_level", "gold_level", "expert_level", "chapter", "section", "sections"),
    *("status", "basis", "for_training", "decision", "cause", "review", "approved_on", "self_approved"),
    *("probability", "low", "high", "or_above", "step", "count", "meaning"),
    *("before", "after", "change"),
}
PRINTED_COLUMNS = {"entry", "printed_line", "context", "contexts", "section_title", "page", "kind"}
"""Also public where the lead has stated that the rights allow it."""
STAND_IN = "§"
_CODE = re.compile(r"[0-9][0-9.]*[a-z]?|[A-Z]|[IVX]+")


def is_public(column: str, project: Project) -> bool:
    if column in PRINTED_COLUMNS:
        return bool(project.rights_statement)
    return column in PUBLIC_COLUMNS or column.startswith("freq_")


def published(records: Iterable[Record], project: Project) -> Iterator[Record]:
    """Without what is undecided, which may be a misread piece of a line."""
    decided = (each for each in records if LinkState.OPEN not in each.get("status", "").split(SEPARATOR))
    if project.rights_statement:
        return decided
    return (_with_plain_codes(each) for each in decided if not _holds_a_sentence(each))


def _with_plain_codes(record: Record) -> Record:
    places = {name: record[name].split(SEPARATOR) for name in ("chapter", "section", "sections") if record.get(name)}
    return record | {name: SEPARATOR.join(map(_plain_code, codes)) for name, codes in places.items()}


def _plain_code(code: str) -> str:
    """A section without a number has its title for a code. It gets a stand-in, the same in every table and release."""
    return code if _CODE.fullmatch(code) else STAND_IN + sha256(code.encode()).hexdigest()[:6]


def _holds_a_sentence(record: Record) -> bool:
    """An example that the notation did not set apart is read as an expression, which nobody reviews."""
    line = record.get("printed_line") or record.get("entry", "")
    headwords = record.get("headword") or record.get("words", "")
    return not record.get("lemma") and any(is_sentence(each, line) for each in headwords.split(SEPARATOR))
