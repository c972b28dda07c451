"""What a single form may be, by the lexicon, the books and the dictionaries."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rld_curation.language.lexique import Analysis
from rld_curation.language.matcher import Matcher
from rld_curation.language.profiles.profile import unswap
from rld_curation.language.tags import OTHER
from rld_curation.language.typography import fold

from .context import Lexeme, Option, Slot
from .slots import contracted_prepositions, grammar_slots, slot_of, verb_option

# Per million words.
RARE, UNLISTED, GRAMMATICAL = 0.05, 20.0, 2000.0
# Shares of a lemma's use, where no dictionary counts its forms.
BASE_FORM, INFLECTED_FORM, VERB_FORM = 0.7, 0.25, 0.15
IN_THE_BOOKS, DOUBTFUL = 3.0, 0.05
REMEMBERED = 20_000


class BookWord(NamedTuple):
    """A term of the books, and the row that it is linked to or else itself."""

    key: str
    tag: str
    lexeme: Lexeme


class _Headword(NamedTuple):
    tag: str
    lexeme: Lexeme
    total: float


class Vocabulary:
    """Takes forms in canonical typography."""

    def __init__(self, matcher: Matcher, book_words: Iterable[BookWord]) -> None:
        self.matcher, self.lexicon = matcher, matcher.lexicon
        self.morphology, self.profile = matcher.classes.morphology, matcher.classes.profile
        self.book_words = list(book_words)
        self._taught = {word.lexeme for word in self.book_words}
        self._printed = defaultdict(list)
        for word in self.book_words:
            self._printed[word.key].append(word)
            if reflexive := self.profile.reflexive_infinitive.fullmatch(word.key):
                self._printed[reflexive[1]].append(word._replace(tag="VER"))
        self.options = lru_cache(REMEMBERED)(self._options)
        self.guesses = lru_cache(REMEMBERED)(self.morphology.guesses)
        self._headwords = lru_cache(REMEMBERED)(self._find_headwords)

    def is_taught(self, lexeme: Lexeme) -> bool:
        return lexeme in self._taught or Lexeme(lexeme.lemma, "") in self._taught

    def is_listed(self, lexeme: Lexeme) -> bool:
        return lexeme in self._taught or self.lexicon.get(*lexeme) is not None

    def _options(self, written: str) -> list[Option]:
        """Likeliest first, and none for a form that nothing knows."""
        form = written.lower()
        found = self._of_form(form) or self._without_pronouns(form) or self._respelled(written)
        if written != form:
            found += [self._option(form, each.tag, each.lexeme, each.total) for each in self._headwords(written)]
        found = self._with_grammar(form, self._with_adjectives_raised(found))
        return sorted(map(self._weighed, found), key=lambda option: -option.weight)

    def _weighed(self, option: Option) -> Option:
        """Within bounds, so that the sentence can outweigh the commonest word: "un pas"."""
        return option._replace(weight=min(max(option.weight, RARE), GRAMMATICAL) * self._favour(option.lexeme))

    def _favour(self, lexeme: Lexeme) -> float:
        if self.is_taught(lexeme):
            return IN_THE_BOOKS
        return 1.0 if self.is_listed(lexeme) else DOUBTFUL

    def _find_headwords(self, lemma: str) -> list[_Headword]:
        rows = [row for row in self.lexicon.with_lemma(lemma) if row.tag != OTHER]
        found = [_Headword(row.tag, Lexeme(*row.word), row.total) for row in rows]
        for word in self._printed.get(lemma, ()):
            tag = word.tag or word.lexeme.tag
            if (tag or not rows) and not any((each.tag, each.lexeme) == (tag, word.lexeme) for each in found):
                rivals = [row.total for row in self.matcher.lemmas_of(lemma) if (row.tag == "VER") == (tag == "VER")]
                found.append(_Headword(tag, word.lexeme, max([UNLISTED, *rivals])))
        return found

    def _option(self, form: str, tag: str, lexeme: Lexeme, weight: float, *, is_participle: bool = False) -> Option:
        if tag != "VER":
            return Option(lexeme, slot_of(form, tag, self.profile), weight)
        slot = Slot.PARTICIPLE if is_participle else Slot.INFINITIVE if form == lexeme.lemma else Slot.FINITE
        return verb_option(lexeme, slot, weight, self.profile)

    def _of_form(self, form: str) -> list[Option]:
        analyses = self.morphology.readings(form)
        guessed = list(self._guessed(form, analyses))
        if not analyses or not all(each.tag for each in analyses):
            return guessed + [option for each in analyses if each.tag for option in self._counted(form, each, analyses)]
        counted = [option for each in analyses for option in self._counted(form, each, analyses)]
        # Lexique has every lemma of a form, but a book may give it another tag, or list it as it stands.
        known = {(option.lexeme, option.slot) for option in counted}
        own = {each.lexeme for each in self._headwords(form)}
        is_participle = any(each.participle for each in analyses)
        return counted + [
            option if option.lexeme in self._taught else option._replace(weight=option.weight * DOUBTFUL)
            for option in guessed
            if (option.lexeme, option.slot) not in known
            and (option.lexeme in own or (is_participle and option.slot is Slot.ADJECTIVE))
        ]

    def _counted(self, form: str, analysis: Analysis, analyses: list[Analysis]) -> Iterator[Option]:
        """The options for one of Lexique's analyses, which come with their frequency."""
        for lexeme in self._lexemes(analysis, analyses):
            # Lexique's tagger gives a rare verb much of its homograph's count: "parfait".
            verb = self.lexicon.get(*lexeme) if analysis.tag == "VER" else None
            weight = min(analysis.frequency, verb.total) if verb else analysis.frequency
            option = self._option(form, analysis.tag, lexeme, weight, is_participle=analysis.participle)
            yield option
            if analysis.participle and not analysis.feminine:  # "il dit" and "il a dit" are one analysis.
                yield option._replace(slot=Slot.FINITE, weight=option.weight * INFLECTED_FORM)

    def _lexemes(self, analysis: Analysis, analyses: list[Analysis]) -> list[Lexeme]:
        """Those with its tag, or else the one under which a tagger has filed it."""
        headwords = self._headwords(analysis.lemma)
        if same := [each.lexeme for each in headwords if each.tag in (analysis.tag, "")]:
            return same
        if analysis.tag == "ADJ" and (masculines := self._masculines(analysis.lemma)):
            return masculines
        verbs = [Lexeme(each.lemma, "VER") for each in analyses if each.participle and analysis.tag == "ADJ"]
        akin = [each.lexeme for each in headwords if "VER" not in (each.tag, analysis.tag)]
        return [*filter(self.is_listed, verbs), *akin, Lexeme(analysis.lemma, analysis.tag)][:1]

    def _masculines(self, adjective: str) -> list[Lexeme]:
        """Lexique takes some feminines for lemmas: "nouvelle"."""
        bases = unswap(adjective, self.profile.feminines)
        return [each.lexeme for base in bases for each in self._headwords(base) if each.tag == "ADJ"]

    def _guessed(self, form: str, analyses: list[Analysis]) -> Iterator[Option]:
        """The options by regular endings and by a dictionary that gives a bare lemma."""
        lemmas = {each.lemma for each in analyses if not each.tag} - {form}
        for each in self._headwords(form):
            yield self._option(
                form, each.tag, each.lexeme, each.total * (VERB_FORM if each.tag == "VER" else BASE_FORM)
            )
        guesses = self.guesses(form)
        for guess in guesses:
            yield from self._inflected(form, guess, is_attested=guess.lemma in lemmas or not self._headwords(form))
        for lemma in sorted(lemmas - {guess.lemma for guess in guesses}):
            yield from self._irregular(form, lemma)
        yield from self._conjugated(form, lemmas)

    def _conjugated(self, form: str, lemmas: set[str]) -> Iterator[Option]:
        if irregular := self.profile.prose.verb_forms.get(form):
            yield from (option for option in self._irregular(form, irregular) if option.lexeme.tag == "VER")
            return
        for verb in unswap(form, self.profile.prose.conjugations):
            share = VERB_FORM * (1.0 if verb in lemmas or not lemmas else DOUBTFUL)
            verbs = (each for each in self._headwords(verb) if each.tag == "VER")
            yield from (self._option(form, "VER", each.lexeme, each.total * share) for each in verbs)

    def _inflected(self, form: str, guess: Analysis, *, is_attested: bool) -> Iterator[Option]:
        for each in self._headwords(guess.lemma):
            if guess.participle and each.tag == "VER":
                yield self._option(form, "VER", each.lexeme, each.total * VERB_FORM, is_participle=True)
            elif not guess.participle and each.tag in ("NOM", "ADJ", "DET", "PRO", ""):
                is_likely = each.tag == "ADJ" or is_attested
                if guess.feminine and each.tag == "NOM" and self._has_own_noun(form):
                    continue  # "casa" is not the feminine of "caso".
                weight = each.total * INFLECTED_FORM * (1.0 if is_likely else DOUBTFUL)
                yield self._option(form, each.tag, each.lexeme, weight)

    def _has_own_noun(self, form: str) -> bool:
        bases = (form, *unswap(form, self.profile.plurals))
        return any(each.tag == "NOM" for base in bases for each in self._headwords(base))

    def _irregular(self, form: str, lemma: str) -> Iterator[Option]:
        headwords = self._headwords(lemma)
        for each in [each for each in headwords if each.tag == "VER"] or headwords:
            option = self._option(form, each.tag, each.lexeme, each.total * INFLECTED_FORM)
            yield option
            if each.tag == "VER" and self.profile.prose.irregular_participle.fullmatch(form):
                yield option._replace(slot=Slot.PARTICIPLE)

    def _without_pronouns(self, form: str) -> list[Option]:
        """The verb of "dámelo" or "decirle"."""
        stems = (match[1] for pattern in self.profile.prose.enclitics if (match := pattern.fullmatch(form)))
        options = (option for stem in stems for each in (stem, fold(stem)) for option in self._of_form(each))
        return [option._replace(slot=Slot.INFINITIVE) for option in options if option.lexeme.tag == "VER"]

    def _respelled(self, written: str) -> list[Option]:
        rows = (row for row in self.matcher.lemmas_of(written) if row.tag != OTHER)
        return [self._option(written.lower(), row.tag, Lexeme(*row.word), row.total) for row in rows]

    def _with_adjectives_raised(self, found: list[Option]) -> list[Option]:
        """An adjective of the books is as common as the participle that a tagger counts it under: "fatigué"."""
        participles = (each for each in found if each.slot is Slot.PARTICIPLE)
        exempt = self.profile.prose.verbs_after_copula
        participle = max((each.weight for each in participles if each.lexeme.lemma not in exempt), default=0.0)
        return [
            each._replace(weight=max(each.weight, participle))
            if each.slot is Slot.ADJECTIVE and self.is_taught(each.lexeme)
            else each
            for each in found
        ]

    def _with_grammar(self, form: str, found: list[Option]) -> list[Option]:
        """The profile knows a grammatical word better than a lexicon does, whose tagger slips most on these."""
        slots = grammar_slots(form, self.profile)
        if not slots:
            return found
        own = [Option(self._grammar_word(form, tag), slot, GRAMMATICAL) for tag, slot in slots]
        lexemes = {option.lexeme for option in own}
        stands_alone = form in self.profile.prose.subjects  # "avec elle"
        others = (each for each in found if each.lexeme not in lexemes or (stands_alone and each.slot is Slot.NAME))
        return own + [each._replace(weight=min(each.weight, GRAMMATICAL / 2)) for each in others]

    def _grammar_word(self, form: str, tag: str) -> Lexeme:
        parts = contracted_prepositions(form, self.profile)
        lemmas = [self.profile.irregular.get(form, form), form, *parts, self.morphology.simple_lemma(form)]
        for tags in ((tag, ""), ("DET", "PRO", "PRP", "KON", "ADV"), ("ADJ",)):
            for group in (lemmas[:2], lemmas[2:]):
                if found := [each for lemma in group for each in self._headwords(lemma) if each.tag in tags]:
                    return max(found, key=lambda each: (self._favour(each.lexeme), each.total)).lexeme
        return Lexeme(parts[0] if parts else lemmas[0], tag)
