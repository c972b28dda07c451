"""The words and themes of a deposit's website, from its public tables."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from rld_curation.entries.models.structure import UNSORTED
from rld_curation.entries.outline import path_to
from rld_curation.exchange.fields import Record
from rld_curation.gold.models import SEPARATOR
from rld_curation.gold.standard import Word
from rld_curation.language.lexicon import GradedLexicon
from rld_curation.language.typography import sort_key

from .contents import Contents

EXAMPLES_A_THEME = 3


@dataclass(kw_only=True)
class SiteWord:
    lemma: str
    tag: str
    level: str = ""
    """By the books."""
    expert_level: str = ""
    prediction: Record = field(default_factory=dict)
    frequencies: list[float] = field(default_factory=list)
    headwords: list[str] = field(default_factory=list)
    """Those of the books that are linked to it."""
    themes: list[str] = field(default_factory=list)
    senses: list[Record] = field(default_factory=list)


class _Words(dict[Word, SiteWord]):
    def __missing__(self, word: Word) -> SiteWord:
        return self.setdefault(word, SiteWord(lemma=word[0], tag=word[1]))


def site_words(contents: Contents, lexicon: GradedLexicon) -> list[SiteWord]:
    # A word that is absent from the lexicon stays apart from a row that is spelt like it.
    words, unlinked = _Words(), _Words()
    for term in contents.records("full_list"):
        word = words[term["lemma"], term["tag"]] if term["lemma"] else unlinked[term["headword"], term["pos"]]
        _add_term(word, term)
    for sense in contents.records("senses"):
        shown = _pick(sense, "level", "basis", "contexts", *(["section"] if sense["section"] != UNSORTED else []))
        words[sense["lemma"], sense["tag"]].senses.append(shown)
    for row in contents.records("expert_levels"):
        words[row["lemma"], row["tag"]].expert_level = row["expert_level"]
    for row in contents.records("predictions"):
        words[row["lemma"], row["tag"]].prediction = _pick(row, "level", "low", "high")
    for key, word in words.items():
        if found := lexicon.get(*key):
            word.frequencies = [round(frequency, 2) for frequency in found.frequencies]
    return sorted([*words.values(), *unlinked.values()], key=lambda word: (sort_key(word.lemma), word.tag))


def _add_term(word: SiteWord, term: Record) -> None:
    if term["status"] != "implied":
        word.level = min(word.level or term["level"], term["level"])
    if term["headword"] not in (word.lemma, *word.headwords):
        word.headwords.append(term["headword"])
    codes = (code for code in term["sections"].split(SEPARATOR) if code not in ("", UNSORTED))
    word.themes = list(dict.fromkeys([*word.themes, *codes]))


def _pick(record: Record, *names: str) -> Record:
    return {name: record[name] for name in names if record.get(name)}


@dataclass(frozen=True, kw_only=True)
class Theme:
    code: str
    title: str
    examples: list[str]
    """They tell what it is about where its title is not public."""


def site_themes(contents: Contents, words: Iterable[SiteWord]) -> list[Theme]:
    """Each section that lists a word, and those that hold it, in the order of their numbers."""
    members = defaultdict(list)
    for word in words:
        for code in dict.fromkeys(holder for theme in word.themes for holder in path_to(theme)):
            members[code].append(word)
    titled = (sense for sense in contents.records("senses") if sense.get("section_title", "›")[:1] != "›")
    titles = {sense["section"]: sense["section_title"] for sense in titled}
    return [
        Theme(code=code, title=titles.get(code, ""), examples=_examples(members[code]))
        for code in sorted(members, key=_in_order)
    ]


def _in_order(code: str) -> list[str]:
    return [part.zfill(9) if part.isdigit() else part for part in code.split(".")]


def _examples(words: list[SiteWord]) -> list[str]:
    """The easiest and commonest of the words that are in the fewest other themes."""
    typical = sorted(
        words, key=lambda word: (not word.frequencies, len(word.themes), word.level, -sum(word.frequencies))
    )
    return list(dict.fromkeys(word.lemma for word in typical))[:EXAMPLES_A_THEME]
