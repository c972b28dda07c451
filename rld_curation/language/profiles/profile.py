"""What differs between languages. Everything in a profile is in canonical typography and lower case."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

NEVER = re.compile(r"(?!)")
Swaps = tuple[tuple[str, str], ...]


def words(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


def swaps(table: str) -> Swaps:
    """Pairs of endings, written "inflected>base"."""
    return tuple((inflected, base) for inflected, base in (pair.split(">") for pair in table.split()))


def unswap(form: str, changes: Swaps) -> Iterator[str]:
    """The bases that would give this form by one of these regular changes. Most are no word at all."""
    for inflected, base in changes:
        if form.endswith(inflected):
            yield form.removesuffix(inflected) + base


@dataclass(frozen=True, eq=False)
class Tagset:
    name: str
    patterns: Mapping[str, str]
    """For each of the nine tags, what matches a whole source tag."""


@dataclass(frozen=True, kw_only=True)
class Derivations:
    """Without accents. `suffixes` maps each suffix to the endings that it replaces, "-" standing for none."""

    suffixes: Mapping[str, str] = field(default_factory=dict)
    loose_suffixes: tuple[str, ...] = ()
    """After a short stem, these are often a coincidence: coupable, escalier, camarero."""
    prefixes: tuple[str, ...] = ()
    negations: tuple[str, ...] = ()
    adjective_endings: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class WrapWords:
    """Patterns for the whole words that tell where an entry on a scanned page starts and ends."""

    article: str = NEVER.pattern
    link: str = NEVER.pattern
    """Prepositions and conjunctions."""
    opening: str = NEVER.pattern
    """Other words that entries start with: infinitives, pronouns, elided articles."""


@dataclass(frozen=True, kw_only=True)
class Prose:
    """What it takes to read running text. A language without it is read by frequency alone."""

    determiners: frozenset[str] = frozenset()
    subjects: frozenset[str] = frozenset()
    objects: frozenset[str] = frozenset()
    """Pronouns that stand just before their verb."""
    reflexive_forms: frozenset[str] = frozenset()
    negations: frozenset[str] = frozenset()
    """Those that stand just before their verb."""
    degrees: frozenset[str] = frozenset()
    """Adverbs that an adjective follows."""
    auxiliaries: frozenset[str] = frozenset()
    """Verbs that a participle follows, and no adjective."""
    verbs_after_copula: frozenset[str] = frozenset()
    """Those whose compound tenses take it: il est passé"""
    conjugations: Swaps = ()
    """Endings of verb forms that a dictionary of one lemma a form may give to a noun or an adjective."""
    verb_forms: Mapping[str, str] = field(default_factory=dict)
    """Irregular ones of that kind."""
    irregular_participle: re.Pattern[str] = NEVER
    enclitics: tuple[re.Pattern[str], ...] = ()
    """Group 1 is the verb without its attached pronouns."""
    euphonic: frozenset[str] = frozenset()
    """Letters between hyphens that are no word: a-t-il"""
    numerals: frozenset[str] = frozenset()
    """Those that are no other word. Graded lexicons leave them out, or have them by accident."""
    letter_words: frozenset[str] = frozenset()
    abbreviations: frozenset[str] = frozenset()
    """Their full stop ends no sentence."""
    roman_numeral: re.Pattern[str] = re.compile(r"[IVX]{2,}")
    capitalises_nouns: bool = False


@dataclass(frozen=True, kw_only=True)
class Profile:
    code: str

    # Its grammar.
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
    copulas: frozenset[str] = frozenset()
    """Verbs that an adjective follows."""
    light_verbs: frozenset[str] = frozenset()
    """Those that a list puts in brackets, to file an expression under its other word: peur (avoir)."""
    plural_articles: frozenset[str] = frozenset()
    contractions: Mapping[str, str] = field(default_factory=dict)
    """What a preposition and an article become when a combination brings them together."""
    couples: Swaps = ()
    """Nouns for a man and a woman that are not forms of one word."""
    opposites: Swaps = ()
    """Pairs that share an object or a preposition: allumer / éteindre la lumière, à droite/gauche."""
    leading_adjectives: frozenset[str] = frozenset()
    """The forms that stand before their noun."""
    articled_names: frozenset[str] = frozenset()
    """Names that keep their article."""
    titles: frozenset[str] = frozenset()
    """Nouns that take a capital out of politeness."""
    plural_words: frozenset[str] = frozenset()
    """Plurals with a sense that their singular lacks, for projects that have no frequencies of forms."""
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
    numeral_articles: frozenset[str] = frozenset()
    detached_pronouns: frozenset[str] = frozenset()
    """Printed apart after their verb: laver (se)."""
    long_placeholders: tuple[tuple[str, str], ...] = ()
    suppletive_plurals: frozenset[str] = frozenset()
    """They start with another letter than their singular."""
    participle_endings: tuple[str, ...] = ()
    """Those that hardly any other word has."""
    reformed_accents: str = ""
    """Letters whose accent a spelling reform drops or changes."""
    derivations: Derivations = field(default_factory=Derivations)
    prose: Prose = field(default_factory=Prose)

    # Its lexicons and scans.
    tagsets: tuple[Tagset, ...] = ()
    truth: tuple[str, str] = ("true", "false")
    """The words that a spreadsheet takes for truth values."""
    wrap_words: WrapWords = field(default_factory=WrapWords)
    prints_tildes: bool = False
    """Whether its RLD is known to mark combinations with "~", which small type makes look like a dash."""
    untied_oe: re.Pattern[str] = NEVER
    """Where "oe" on a scanned page stands for "œ"."""

    # Its dictionaries' notation, which is understood in a book of any language.
    marks: frozenset[str] = frozenset()
    """Abbreviations of a part of speech, a gender or a number, before their full stop."""
    bare_marks: frozenset[str] = frozenset()
    """Those that need no full stop."""
    closing_marks: frozenset[str] = frozenset()
    """Those that need none after another mark: v.tr"""
    form_marks: frozenset[str] = frozenset()
    """Those that announce another form of the word: chou pl choux"""
    not_marks: frozenset[str] = frozenset()
    """Words of a part of speech's name that, in brackets, are more likely a context."""
    registers: frozenset[str] = frozenset()
    """Abbreviations of a register, before their full stop. They become the word's note."""
    bare_registers: frozenset[str] = frozenset()
    inclusive_endings: tuple[str, ...] = ()
    """Patterns for the endings that follow a full stop or a hyphen: client.e"""

    # How people label things in it, understood in any project. Without accents, but for headings, months and headers.
    pos_names: Mapping[str, str] = field(default_factory=dict)
    genders: frozenset[str] = frozenset()
    pos_qualifiers: tuple[str, ...] = ()
    """Patterns for the words that may stand beside the name of a part of speech."""
    determining: frozenset[str] = frozenset()
    """How the qualifiers start that make an adjective a determiner, as in school grammar's "adjectif possessif"."""
    untagged: frozenset[str] = frozenset()
    """How the names start of categories that are none of the nine tags."""
    level_names: Mapping[str, str] = field(default_factory=dict)
    level_words: frozenset[str] = frozenset()
    heading_words: frozenset[str] = frozenset()
    months: frozenset[str] = frozenset()
    headers: Mapping[str, str] = field(default_factory=dict)
    """Each column's other names. Semicolons part them into groups, from the surest to the loosest."""
    vague_headers: frozenset[str] = frozenset()
    """They may name either the semantic or the grammatical category."""
    word_headers: frozenset[str] = frozenset()
    """What a lexicon calls its column of lemmas."""
    cell_words: Mapping[str, str] = field(default_factory=dict)
    """What a cell holds to mean a kind of list, "absent" or "no"."""

    def is_function_word(self, word: str) -> bool:
        classes = (self.articles, self.partitives, self.prepositions, self.conjunctions, self.clitics, self.reflexives)
        return any(word in each for each in classes)
