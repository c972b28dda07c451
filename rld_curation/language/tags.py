"""The nine parts of speech, and how books, people and taggers spell them."""

import re
from collections import Counter
from functools import lru_cache

from rld_curation.language.profiles import PROFILES, pooled
from rld_curation.language.profiles.profile import Profile, Tagset
from rld_curation.language.typography import fold

TAGS = ("ADJ", "ADV", "DET", "INT", "KON", "NOM", "PRO", "PRP", "VER")
OTHER = "OTHER"


@lru_cache(maxsize=1024)
def map_tag(source_tag: str, tagset: Tagset) -> str:
    """What no pattern matches (proper nouns, "NCF SP") is OTHER."""
    bare = source_tag.strip(" .")
    return next((tag for tag, pattern in tagset.patterns.items() if re.fullmatch(pattern, bare, re.I)), OTHER)


def guess_tagset(source_tags: list[str], language: str = "") -> tuple[Tagset, Profile]:
    """The tagset that explains the most of these tags, and its language. `language` settles a tie."""
    known = {tagset: profile for profile in PROFILES.values() for tagset in profile.tagsets}
    counts = Counter(source_tags)

    def unexplained(tagset: Tagset) -> int:
        return sum(count for tag, count in counts.items() if map_tag(tag, tagset) == OTHER)

    best = min(known, key=lambda tagset: (unexplained(tagset), known[tagset].code != language))
    return best, known[best]


_BY_SPELLING = {name: tag for tag in TAGS for each in PROFILES.values() for name in each.pos_names.get(tag, "").split()}
_GENDERS = frozenset(pooled(lambda profile: profile.genders))
# Any other word beside the name of a part of speech makes the text something else: "noms de pays".
_QUALIFIER = re.compile("|".join(pooled(lambda profile: profile.pos_qualifiers)))
_DETERMINING = tuple(pooled(lambda profile: profile.determining))


@lru_cache(maxsize=1024)
def parse_pos(text: str) -> str:
    """The tag for a part of speech as printed ("n.f.", "Verbes", "adjetivo"), or "" if the text is not one."""
    words = re.findall(r"[^\W\d_]+", fold(text))
    tag = next(filter(None, map(_named_tag, words)), "")
    if not all(_named_tag(word) or word in _GENDERS or _QUALIFIER.fullmatch(word) for word in words):
        return ""
    if tag == "ADJ" and any(word.startswith(_DETERMINING) for word in words):
        return "DET"
    return tag or ("NOM" if _GENDERS.intersection(words) else "")


def _named_tag(word: str) -> str:
    singulars = (word, word.removesuffix("s"), word.removesuffix("es")) if len(word) > 3 else (word,)
    return next(filter(None, map(_BY_SPELLING.get, singulars)), "")
