"""What may be published: words, tags, levels, section codes and figures. A column not named here is private."""

from collections.abc import Iterable, Iterator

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


def is_public(column: str, project: Project) -> bool:
    if column in PRINTED_COLUMNS:
        return bool(project.rights_statement)
    return column in PUBLIC_COLUMNS or column.startswith("freq_")


def published(records: Iterable[Record], project: Project) -> Iterator[Record]:
    """Without what is undecided, which may be a misread piece of a line."""
    decided = (each for each in records if LinkState.OPEN not in each.get("status", "").split(SEPARATOR))
    return (each for each in decided if project.rights_statement or not _holds_a_sentence(each))


def _holds_a_sentence(record: Record) -> bool:
    """An example that the notation did not set apart is read as an expression, which nobody reviews."""
    line = record.get("printed_line") or record.get("entry", "")
    headwords = record.get("headword") or record.get("words", "")
    return not record.get("lemma") and any(is_sentence(each, line) for each in headwords.split(SEPARATOR))
