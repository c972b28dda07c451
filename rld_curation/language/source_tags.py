"""What became of the tags of a lexicon file, for the person who checks them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from heapq import nlargest
from typing import NamedTuple

from rld_curation.language.profiles.profile import Tagset
from rld_curation.language.tags import OTHER, TAGS, map_tag
from rld_curation.refusal import Refusal

EXAMPLES = 4
MAX_LISTED = 300
"""More than any tagset has. A column with more holds something else."""


class SourceTag(NamedTuple):
    name: str
    """As the file writes it."""
    tag: str
    rows: int
    examples: list[str]


class TaggedWord(NamedTuple):
    source_tag: str
    lemma: str
    total: float


def tag_table(source_tags: Iterable[str], tagset: Tagset, chosen: Mapping[str, str]) -> dict[str, str]:
    """The tag for each of a file's tags: the one that a person chose, or else the tagset's."""
    table = {name: map_tag(name, tagset) for name in set(source_tags)}
    for name, tag in chosen.items():
        if name not in table:
            raise Refusal("No row of the lexicon has the tag “%(tag)s”.", tag=name)
        if tag not in (*TAGS, OTHER):
            raise Refusal("“%(tag)s” is none of %(tags)s.", tag=tag, tags=", ".join((*TAGS, OTHER)))
    return table | dict(chosen)


def summarise(words: Iterable[TaggedWord], table: Mapping[str, str]) -> list[SourceTag]:
    """The file's tags from the commonest down, each with its most frequent words."""
    groups = defaultdict(list)
    for word in words:
        groups[word.source_tag].append(word)
    found = [SourceTag(name, table[name], len(group), _examples(group)) for name, group in groups.items()]
    return sorted(found, key=lambda each: (-each.rows, each.name))[:MAX_LISTED]


def _examples(words: list[TaggedWord]) -> list[str]:
    return [word.lemma for word in nlargest(EXAMPLES, words, key=lambda word: word.total)]
