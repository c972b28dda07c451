"""What may be published: words, tags, levels, section codes and figures. A column not named here is private."""

from collections.abc import Iterable, Iterator
from typing import Any

from rld_curation.entries.models import LinkState
from rld_curation.gold.releases import SEPARATOR, section_code

PUBLIC_COLUMNS = {
    *("headword", "words", "sources", "lemma", "word", "links", "pos", "tag"),
    *("level", "lowest_level", "gold_level", "expert_level", "chapter", "section", "sections"),
    *("status", "basis", "for_training", "decision", "cause", "review", "approved_on", "self_approved"),
    *("probability", "low", "high", "or_above", "step", "count", "meaning"),
}


def is_public(column: str) -> bool:
    return column in PUBLIC_COLUMNS or column.startswith("freq_")


def published(records: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Without the titles of sections, and without what is undecided, which may be a misread piece of a line."""
    for record in records:
        if LinkState.OPEN not in record.get("status", "").split(SEPARATOR):
            codes = map(section_code, record.get("sections", "").split(SEPARATOR))
            yield record | {"sections": SEPARATOR.join(dict.fromkeys(codes))}
