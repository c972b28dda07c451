"""The one comparison of gold, before and after. Previews and releases both use it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from rld_curation.language.typography import fold

from .standard import Grade, Word

NOT_IN_GOLD = Grade(level="", for_training=True)


class ChangeKind(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    MOVED = "moved"
    TRAINING = "training"


@dataclass(frozen=True, order=True)
class GoldChange:
    lemma: str
    tag: str
    before: Grade
    after: Grade

    @property
    def word(self) -> Word:
        return self.lemma, self.tag

    @property
    def key(self) -> str:
        """Stands for this change in a form."""
        return f"{self.tag}:{self.lemma}:{self.before.level}:{self.after.level}:{self.after.for_training:d}"

    @property
    def kind(self) -> ChangeKind:
        if not (self.before.level and self.after.level):
            return ChangeKind.ADDED if self.after.level else ChangeKind.REMOVED
        return ChangeKind.TRAINING if self.before.level == self.after.level else ChangeKind.MOVED

    @property
    def lowers(self) -> bool:
        return self.kind == ChangeKind.MOVED and self.after.level < self.before.level

    @property
    def raises(self) -> bool:
        return self.kind == ChangeKind.MOVED and self.after.level > self.before.level


def compare(before: Mapping[Word, Grade], after: Mapping[Word, Grade]) -> list[GoldChange]:
    """In alphabetical order."""
    words = {word for word, _grade in before.items() ^ after.items()}
    changes = (GoldChange(*word, before.get(word, NOT_IN_GOLD), after.get(word, NOT_IN_GOLD)) for word in words)
    return sorted(changes, key=lambda change: (fold(change.lemma), change))


def summary(changes: Sequence[GoldChange], limit: int) -> dict[str, Any]:
    """What a preview shows, as JSON: the count of each kind, and the first changes, with mere additions last."""
    counts = Counter(change.kind.value for change in changes)
    first = sorted(changes, key=lambda change: change.kind == ChangeKind.ADDED)[:limit]
    return {
        "counts": {kind.value: counts[kind] for kind in ChangeKind if counts[kind]},
        "changes": [
            {"lemma": each.lemma, "tag": each.tag, "before": each.before._asdict(), "after": each.after._asdict()}
            for each in first
        ],
        "more": len(changes) - len(first),
    }
