"""The nine parts of speech, and how books, people and taggers spell them."""

import re
from enum import StrEnum
from functools import lru_cache

from rld_curation.language.typography import fold

TAGS = ("ADJ", "ADV", "DET", "INT", "KON", "NOM", "PRO", "PRP", "VER")
OTHER = "OTHER"


class Tagset(StrEnum):
    TREETAGGER = "TreeTagger"
    CRF = "CRF"
    FREELING = "FreeLing"
    LEXIQUE = "Lexique"


# Each pattern matches a whole source tag. What none matches (proper nouns, "NCF SP") is OTHER.
_SOURCE_TAGS = {
    # In the order of Tagset.
    "ADJ": (r"ADJ", r"A|ADJ|ADJWH", r"A[QOP][0CS]?", r"ADJ(:num|:ind|:int)?"),
    "ADV": (r"ADV", r"ADV|ADVWH", r"R[GN]", r"ADV"),
    "DET": (r"DET(:\w+)?", r"DET|DETWH", r"D[ADEIPT]0?", r"ART:\w+|ADJ:(pos|dem)"),
    "INT": (r"INT", r"I", r"I", r"ONO"),
    "KON": (r"KON", r"CONJ[CS]", r"C[CS]", r"CON"),
    "NOM": (r"NOM", r"N|NC", r"NC[CFM0]?", r"NOM"),
    "PRO": (r"PRO(:\w+)?", r"PRO|PREPPRO", r"P[0DEIPRTX][0ADNO]?", r"PRO:\w+"),
    "PRP": (r"PRP(:\w+)?", r"PREP|PREPDET", r"SP", r"PRE"),
    "VER": (r"VER(:\w+)?", r"V", r"V[AMS]", r"VER|AUX"),
}


@lru_cache(maxsize=1024)
def map_tag(source_tag: str, tagset: Tagset) -> str:
    column = list(Tagset).index(tagset)
    bare = source_tag.strip(" .")
    matching = (tag for tag, patterns in _SOURCE_TAGS.items() if re.fullmatch(patterns[column], bare, re.I))
    return next(matching, OTHER)


def guess_tagset(source_tags: list[str]) -> Tagset:
    """The tagset that explains the most of these tags."""
    return min(Tagset, key=lambda tagset: sum(map_tag(tag, tagset) == OTHER for tag in source_tags))


_SPELLINGS = {
    "ADJ": "adj adjectif adjective adjetivo adjectival adjectivale adjetival",
    "ADV": "adv adverbe adverb adverbio adverbial adverbiale",
    "DET": "det determinant determiner determinante art article articulo",
    "INT": "int interj intj interjection interjeccion interjective excl exclamation onomatopee ono",
    "KON": "kon conj cconj sconj conjonction conjunction conjuncion conjonctive",
    "NOM": "nom n nc nm nf nmf npl nmpl nfpl noun nombre subst substantif sust sustantivo nominal nominale",
    "PRO": "pro pron pronom pronoun pronombre",
    "PRP": "prp prep adp preposition preposicion prepositive prepositionnelle",
    "VER": "ver v vb vt vi vtr vpr vintr verbe verb verbo verbal verbale aux auxiliaire",
}
_BY_SPELLING = {spelling: tag for tag, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_GENDERS = frozenset(["m", "f", "mf", "masc", "fem", "masculin", "feminin", "mpl", "fpl"])
# Words that may stand beside the name of a part of speech. Any other makes the text something else: "noms de pays".
_QUALIFIER = re.compile(
    r"l[ea]s?|los|de|et|ou|and|or|y|o|loc(ution|ucion)?(e?s)?|(groupe|expression|syntagme)s?|phras\w+|s|t|i|r|pr|tr|pl"
    r"|(masc|fem|plur|sing|inv|propr|prop|commun|common|comun|(in)?tr|(in)?dir|pron|ref|(ir)?reg|(im)?pers|coord|sub"
    r"|qual|calif|pos|dem|(in)?def|inter|excl|rel|num|card|ord|part|modal|ind)\w*"
)
_DETERMINING = ("poss", "pose", "dem")


@lru_cache(maxsize=1024)
def parse_pos(text: str) -> str:
    """The tag for a part of speech as printed ("n.f.", "Verbes", "adjetivo"), or "" if the text is not one."""
    words = re.findall(r"[^\W\d_]+", fold(text))
    tag = next(filter(None, map(_named_tag, words)), "")
    if not all(_named_tag(word) or word in _GENDERS or _QUALIFIER.fullmatch(word) for word in words):
        return ""
    if tag == "ADJ" and any(word.startswith(_DETERMINING) for word in words):
        return "DET"  # School grammar's "adjectif possessif".
    return tag or ("NOM" if _GENDERS.intersection(words) else "")


def _named_tag(word: str) -> str:
    singulars = (word, word.removesuffix("s"), word.removesuffix("es")) if len(word) > 3 else (word,)
    return next(filter(None, map(_BY_SPELLING.get, singulars)), "")
