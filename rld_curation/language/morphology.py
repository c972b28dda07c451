"""From a written form to its lemmas: by Lexique where it is loaded, by simplemma otherwise."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from itertools import chain

from rld_curation.language.lexique import Analysis, Lexique
from rld_curation.language.profiles import profile_of
from rld_curation.language.profiles.profile import unswap
from rld_curation.language.typography import canonical


@cache
def _dictionary(language: str) -> Mapping[str, str]:
    """simplemma's forms and lemmas. Its lemmatizer is left out, because it makes up an answer for any string."""
    from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY

    try:
        return LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary(language)
    except ValueError:
        return {}


class Morphology:
    """Takes and gives forms in canonical typography."""

    def __init__(self, language: str, lexique: Lexique | None) -> None:
        self.language = language
        self.profile = profile_of(language)
        self.lexique = lexique if language == "fr" else None

    def readings(self, form: str) -> list[Analysis]:
        """What a dictionary says that the form can be, commonest first."""
        found = self.lexique.readings(form) if self.lexique is not None else []
        if lemma := self.profile.irregular.get(form):
            frequency = max((reading.frequency for reading in found), default=0.0)
            return [Analysis(lemma, "", frequency=frequency), *(each for each in found if each.lemma != form)]
        if found:
            return sorted(self._deepen(form, found), key=lambda reading: -reading.frequency)
        lemma = self.simple_lemma(form)
        if not lemma:
            return []
        # simplemma gives a bare lemma, of which a regular form tells a little more.
        guessed = (guess._replace(tag="") for guess in self.guesses(form) if guess.lemma == lemma)
        return [next(guessed, Analysis(lemma, ""))]

    def _deepen(self, form: str, readings: list[Analysis]) -> Iterator[Analysis]:
        """Follow adjectives whose lemma is itself a form: nouvelle, nouvel, nouveau; cuite, cuit, cuire."""
        verbs = {each.lemma for each in readings if each.tag == "VER"}
        for reading in readings:
            if reading.tag != "ADJ" or reading.lemma == form or self.lexique is None:
                yield reading
                continue
            yield reading._replace(lemma=self.profile.irregular.get(reading.lemma, reading.lemma))
            for verb in self.lexique.readings(reading.lemma):
                if verb.participle and verb.lemma not in verbs:
                    yield verb._replace(frequency=reading.frequency)

    def guesses(self, form: str) -> list[Analysis]:
        """What the form would be if it were regular. Only a lead: these rules take "fois" for a plural of "foi"."""
        profile = self.profile
        singulars = [Analysis(base, "", plural=True) for base in unswap(form, profile.plurals)]
        masculines = [
            reading._replace(lemma=base, feminine=True)
            for reading in (Analysis(form, ""), *singulars)
            for base in unswap(reading.lemma, profile.feminines)
        ]
        verbs = [
            reading._replace(lemma=verb, tag="VER", participle=True)
            for reading in (Analysis(form, ""), *singulars, *masculines)
            for verb in unswap(reading.lemma, profile.participles)
        ]
        return singulars + masculines + verbs

    def share(self, reading: Analysis) -> float:
        """How much of its lemma's use this form makes up, or 0 if that is unknown."""
        total = 0.0 if self.lexique is None else self.lexique.frequency(reading.lemma, reading.tag)
        return reading.frequency / total if total else 0.0

    def forms_of(self, lemmas: Collection[str]) -> dict[str, list[str]]:
        """The other forms that the dictionaries give each of these lemmas, in order."""
        from simplemma.strategies.dictionaries import DefaultDictionaryFactory

        # Read whole and not kept: going through the one that saves memory takes six times as long.
        simple = DefaultDictionaryFactory(cache_max_size=0).get_dictionary(self.language)
        pairs = chain(simple.items(), self.profile.irregular.items(), self.lexique.forms() if self.lexique else ())
        found = defaultdict(set)
        for form, lemma in pairs:
            if (lemma := canonical(lemma)) in lemmas and form != lemma:
                found[lemma].add(form)
        return {lemma: sorted(forms) for lemma, forms in sorted(found.items())}

    def knows(self, form: str) -> bool:
        return bool(self.readings(form))

    def is_name(self, form: str) -> bool:
        """Whether the form is a well-known proper noun. Many are missing, so that no proves nothing."""
        return self.simple_lemma(form.title())[:1].isupper()

    def is_form_of(self, form: str, base: str) -> bool:
        """Whether the form is the feminine or plural of a base printed beside it."""
        if any(each.lemma == base and each.tag != "VER" for each in self.readings(form)):
            return True
        return any(guess.lemma == base and not guess.participle for guess in self.guesses(form))

    def simple_lemma(self, form: str) -> str:
        """The one lemma that simplemma has for the form, or ""."""
        dictionary = _dictionary(self.language)
        return canonical(dictionary.get(form) or dictionary.get(form.replace("oe", "œ")) or "")
