"""What differs between languages: closed word classes, and the regular endings that dictionaries abbreviate.

Everything here is written in canonical typography and lower case.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

NEVER = re.compile(r"(?!)")
Swaps = tuple[tuple[str, str], ...]


def _set(words: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in words.split())


def _swaps(table: str) -> Swaps:
    """Pairs of endings, written "inflected>base"."""
    return tuple((inflected, base) for inflected, base in (pair.split(">") for pair in table.split()))


def unswap(form: str, swaps: Swaps) -> Iterator[str]:
    """The bases that would give this form by one of these regular changes. Most are no word at all."""
    for inflected, base in swaps:
        if form.endswith(inflected):
            yield form.removesuffix(inflected) + base


@dataclass(frozen=True)
class Grammar:
    articles: frozenset[str] = frozenset()
    partitives: frozenset[str] = frozenset()
    """Articles that are never printed after their noun."""
    fixed_phrases: frozenset[str] = frozenset()
    """They start with an article and are not nouns."""
    prepositions: frozenset[str] = frozenset()
    conjunctions: frozenset[str] = frozenset()
    clitics: frozenset[str] = frozenset()
    reflexives: frozenset[str] = frozenset()
    placeholders: frozenset[str] = frozenset()
    """What stands for a complement, without its full stop."""
    pro_verbs: frozenset[str] = frozenset()
    titles: frozenset[str] = frozenset()
    """Nouns that take a capital out of politeness."""
    plural_words: frozenset[str] = frozenset()
    """Plurals with a sense that their singular lacks, which no frequency gives away."""
    infinitive: re.Pattern[str] = NEVER
    reflexive_infinitive: re.Pattern[str] = NEVER
    """Group 1 is the verb without its attached pronoun."""
    descriptor: re.Pattern[str] = NEVER
    bare_ending: re.Pattern[str] = NEVER
    """Matches "base,ending" where an ending printed without a hyphen fits its base."""
    thing_ending: re.Pattern[str] = NEVER
    """Feminine nouns that may be a tool or a place rather than a woman: cuisinière, perceuse."""
    plurals: Swaps = ()
    feminines: Swaps = ()
    participles: Swaps = ()
    irregular: Mapping[str, str] = field(default_factory=dict)
    """Very common forms whose lemma for a tagger is not the first in a dictionary."""
    respellings: tuple[tuple[re.Pattern[str], str], ...] = ()
    """Rewritings that bring the accepted spellings of a word together."""

    def is_function_word(self, word: str) -> bool:
        classes = (self.articles, self.partitives, self.prepositions, self.conjunctions, self.clitics, self.reflexives)
        return any(word in words for words in classes)


FRENCH = Grammar(
    articles=_set("le la l' les un une"),
    partitives=_set("du des de_la de_l'"),
    fixed_phrases=_set(
        "un_peu du_tout du_coup du_moins du_reste des_fois le_plus le_moins le_mieux l'un l'une l'autre les_uns l'on"
        " une_fois_que un_peu_de"
    ),
    prepositions=_set("à au aux de d' en sur dans par pour avec contre chez vers sans sous entre après comme"),
    conjunctions=_set("et ou que qu' si"),
    clitics=_set("me te m' t' nous vous lui y ne n' c' j' ce mon ton son ma ta sa mes tes ses votre"),
    reflexives=_set("se s'"),
    placeholders=_set("qn qqn qq qqun qq'un qqu'un qch qqch qqc qc qqchose sb sth inf ind subj quelqu'un"),
    pro_verbs=_set("faire"),
    titles=_set("monsieur madame mademoiselle docteur professeur maman papa"),
    plural_words=_set(
        "affaires assises ciseaux combles commissions courses dames devoirs douceurs"
        " eaux échecs environs façons gages humanités jumelles lentilles lettres manières menottes moyens"
        " ouïes papiers pâtes provisions règles restes selles soldes urgences vivres"
    ),
    infinitive=re.compile(r".+(?:er|[iï]r|re)"),
    descriptor=re.compile(
        r"(?:les |des |quelques |autres )?(?:noms|adjectifs|verbes|adverbes|termes|expressions|locutions)"
        r" (?:d[eu'] ?|des |en |pour |qui |\w+ant |(?:propres|numéraux|cardinaux|ordinaux|relatifs|liés)\b).*"
        r"|(?:les )?(?:nombres|numéraux) (?:cardinaux|ordinaux|de \d).*"
    ),
    bare_ending=re.compile(
        r".*(?:\w,(?:e|s|es)|[ua],x|n,ne|[eiu]l,le|t,te|f,i?ve|(?:x|eur),(?:eu)?se|x,(?:ce|sse)|[se],e?sse|s,se"
        r"|eur,(?:[td]?rice|e?resse)|er,i?ère|et,(?:ète|ette)|eau,(?:elle|eaux)|ai?l,aux|g,g?ue|[cs],c?[hq]u?e"
        r"|(?P<rhyme>[aeéiou]\w{0,3}),(?P=rhyme)[nlt]?e)"
    ),
    thing_ending=re.compile(r".*(?:euse|ière|trice|ine|ette|elle|ante|enne)"),
    plurals=_swaps("s> aux>al aux>ail eaux>eau eux>eu oux>ou aux>au"),
    feminines=_swaps(
        "e> euse>eur euse>eux trice>teur drice>deur ère>er ète>et ève>ef ve>f nne>n lle>l tte>t sse>s sse>x esse>e"
        " elle>eau olle>ou ouse>oux ouce>oux che>c èche>ec que>c gue>g guë>gu igne>in"
    ),
    participles=_swaps(
        "é>er i>ir i>ire i>re u>re u>ir u>oir u>ire u>oire u>aire u>aître çu>cevoir vécu>vivre solu>soudre cousu>coudre"
        " moulu>moudre it>ire is>ire is>ir pris>prendre mis>mettre quis>quérir ssis>sseoir ert>rir int>indre"
        " clos>clore clus>clure sous>soudre né>naître mort>mourir"
    ),
    irregular=dict(
        _swaps(
            "suis>être vieil>vieux bel>beau nouvel>nouveau fol>fou mol>mou"
            " la>le les>le l'>le une>un des>du aux>au ma>mon mes>mon"
            " ta>ton tes>ton sa>son ses>son nos>notre vos>votre leurs>leur cet>ce cette>ce ces>ce c'>ce ça>cela ils>il"
            " elles>elle j'>je m'>me t'>te s'>se n'>ne d'>de qu'>que jusqu'>jusque lorsqu'>lorsque puisqu'>puisque"
        )
    ),
    respellings=tuple(
        (re.compile(pattern), replacement)
        for pattern, replacement in (
            # The reform of 1990, which keeps the circumflex where it tells two words apart.
            (r"î(?!te$)|(?<!fa)î", "i"),
            (r"^(?!dû$|[ms]ûre?$|jeûne$)(.*)û", r"\1u"),
            (r"é(?=[^aeéèiouy]{1,2}e[^aeéèiouy]+[aeéèiouy])", "è"),
            (r"guë|güe", "gue"),
            (r"guï|güi", "gui"),
            (r"sseoir$", "ssoir"),
            (r"^oignon", "ognon"),
            (r"^nénuphar", "nénufar"),
            (r"illier$", "iller"),
            # Older pairs.
            (r"clef$", "clé"),
            (r"^cuiller$", "cuillère"),
            (r"aye(?=ment$)", "aie"),
        )
    ),
)

SPANISH = Grammar(
    articles=_set("el la los las un una"),
    partitives=_set("unos unas"),
    fixed_phrases=_set("un_poco una_vez el_cual la_cual el_que la_que un_poco_de"),
    prepositions=_set("a al de del en con por para sobre sin contra entre hacia"),
    conjunctions=_set("y o que"),
    clitics=_set("me te le lo nos su mi tu"),
    placeholders=_set("algo alguien algn alg inf ind subj"),
    pro_verbs=_set("hacer"),
    titles=_set("señor señora señorita don doña doctor doctora"),
    plural_words=_set("bienes celos deberes esposas gemelos letras medias padres reyes"),
    infinitive=re.compile(r".*[aeií]r(?:se)?"),
    reflexive_infinitive=re.compile(r"(.*[aeií]r)se"),
    descriptor=re.compile(r"(?:los )?(?:nombres|adjetivos|verbos|adverbios|términos|expresiones) (?:de|del|para) .*"),
    bare_ending=re.compile(r".*(?:\w,(?:a|s|as|es)|(?P<last>\w)[oe]?,(?P=last)a|or,(?:ora|triz)|[áóé][ns],[aoe][ns]a)"),
    thing_ending=re.compile(r".*a"),
    plurals=_swaps("s> es> ces>z ones>ón anes>án eses>és ines>ín"),
    feminines=_swaps("a>o a>e ora>or ola>ol ona>ón ana>án esa>és ina>ín triz>tor"),
    participles=_swaps("ado>ar ido>er ido>ir"),
    irregular=dict(_swaps("la>el los>el las>el una>uno un>uno buen>bueno gran>grande primer>primero")),
)

_GRAMMARS = {
    "fr": FRENCH,
    "es": SPANISH,
    "en": Grammar(articles=_set("the"), partitives=_set("a an"), placeholders=_set("sb sth"), plurals=_swaps("s> es>")),
    "de": Grammar(articles=_set("der die das ein eine"), placeholders=_set("etw jdn jdm")),
    "it": Grammar(articles=_set("il lo la l' i gli le un uno una un'")),
    "nl": Grammar(articles=_set("de het een")),
    "pt": Grammar(articles=_set("o a os as um uma")),
    "sv": Grammar(articles=_set("en ett")),
}


def grammar_of(language: str) -> Grammar:
    """A language that is not described still gets lists, brackets and marks."""
    return _GRAMMARS.get(language, Grammar())
