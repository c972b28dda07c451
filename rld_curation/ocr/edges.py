"""Telling by its words where an entry starts and ends."""

import re
from dataclasses import dataclass

from rld_curation.language.profiles.profile import WrapWords


@dataclass(frozen=True)
class EntryEdges:
    words: WrapWords

    def starts_entry(self, text: str) -> bool:
        first = re.split("[ /(,]", text)[0]
        # As in "Paris", "(se) laver", "grand(e)" and "chaud ≠ froid".
        is_notation = re.match(r"[A-ZÀ-Ý(\d]|\w+\(|\S+ ≠", text)
        return bool(is_notation or re.fullmatch(f"{self.words.article}|{self.words.opening}", first))

    def links(self, word: str) -> bool:
        return bool(re.fullmatch(self.words.link, word))

    def is_unfinished(self, text: str) -> bool:
        """Whether it stops at an article, other than in a list of articles."""
        *others, last = text.split()
        return bool(others and others[-1][-1].isalpha() and re.fullmatch(self.words.article, last))
