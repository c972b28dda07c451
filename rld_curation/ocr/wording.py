"""The little grammar needed to tell where an entry starts and ends, for each language."""

import re
from dataclasses import dataclass

NOTHING = "(?!)"


@dataclass(frozen=True)
class Wording:
    """Each field is a pattern for a whole word."""

    article: str = NOTHING
    link: str = NOTHING  # prepositions and conjunctions
    opening: str = NOTHING  # other words that entries start with: infinitives, pronouns, elided articles

    def starts_entry(self, text: str) -> bool:
        first = re.split("[ /(,]", text)[0]
        # As in "Paris", "(se) laver", "grand(e)" and "chaud ≠ froid".
        is_notation = re.match(r"[A-ZÀ-Ý(]|\w+\(|\S+ ≠", text)
        return bool(is_notation or re.fullmatch(f"{self.article}|{self.opening}", first))

    def links(self, word: str) -> bool:
        return bool(re.fullmatch(self.link, word))

    def dangles(self, text: str) -> bool:
        """Whether it stops at a preposition, as a verb's entry may also do."""
        last = text.split()[-1]
        return last.isalpha() and self.links(last)

    def is_unfinished(self, text: str) -> bool:
        """Whether it stops at an article, other than in a list of articles."""
        *others, last = text.split()
        return bool(others and others[-1][-1].isalpha() and re.fullmatch(self.article, last))


WORDING = {
    "de": Wording(
        "d(er|ie|as|en|em|es)|ein(e[nmr]?)?", "an|auf|aus|bei|für|in|mit|nach|oder|und|von|zu", r"sich|\w+en"
    ),
    "en": Wording("an?|the", "and|at|for|from|in|of|on|or|with", "to"),
    "es": Wording("el|las?|los|un(a|os|as)?", "al?|con|del?|en|o|para|por|que|y", r"\w*[aei]r(se)?"),
    "fr": Wording(
        r"l[ea]|les|une?|un\(e\)|des",
        "à|aux?|avec|chez|dans|de|d'.+|du|en|et|ou|par|pendant|pour|que|sans|sur",
        r"[lscj]'.+|se|il|je|\w*(er|ir|[dt]re|oire|uire|ivre)|dire|faire|lire|écrire",
    ),
    "it": Wording("il|l[oae]|i|gli|un[ao]?", "al?|con|da|del(la)?|di|e|in|o|per", r"l'.+|\w+[aei]r(e|si)"),
    "nl": Wording("de|het|een", "aan|en|in|met|naar|of|op|van|voor", r"zich|\w+en"),
    "pt": Wording("[oa]s?|uma?", "ao|com|d[aeo]|em?|ou|para|por", r"\w*[aei]r(-se)?"),
    "sv": Wording("en|ett", "av|eller|för|i|med|och|på|till", "att"),
}
