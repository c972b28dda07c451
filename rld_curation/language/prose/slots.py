"""The place in a sentence that a form can fill, given its tag."""

from rld_curation.language.profiles.profile import Profile

from .context import Lexeme, Option, Slot

_BY_TAG = {
    "NOM": Slot.NOUN,
    "ADJ": Slot.ADJECTIVE,
    "DET": Slot.DETERMINER,
    "PRO": Slot.NAME,
    "PRP": Slot.PREPOSITION,
    "KON": Slot.CONJUNCTION,
    "ADV": Slot.ADVERB,
    "INT": Slot.INTERJECTION,
}


def grammar_slots(form: str, profile: Profile) -> list[tuple[str, Slot]]:
    """The tags and slots that the profile gives a grammatical word."""
    prose = profile.prose
    if form in profile.contractions.values():
        return [("PRP", Slot.DETERMINER)]
    lists = (
        (prose.determiners, "DET", Slot.DETERMINER),
        (prose.subjects, "PRO", Slot.SUBJECT),
        (prose.objects, "PRO", Slot.CLITIC),
        (prose.negations, "ADV", Slot.CLITIC),
        (prose.degrees, "ADV", Slot.DEGREE),
        (profile.prepositions, "PRP", Slot.PREPOSITION),
        (profile.conjunctions, "KON", Slot.CONJUNCTION),
    )
    return [(tag, slot) for forms, tag, slot in lists if form in forms]


def contracted_prepositions(form: str, profile: Profile) -> list[str]:
    return [whole.split()[0] for whole, short in profile.contractions.items() if short == form]


def slot_of(form: str, tag: str, profile: Profile) -> Slot:
    """For anything but a verb."""
    if tag == "ADJ" and form in profile.leading_adjectives:
        return Slot.LEADING
    return _BY_TAG.get(tag, Slot.OTHER)


def verb_option(lexeme: Lexeme, slot: Slot, weight: float, profile: Profile) -> Option:
    if lexeme.lemma in profile.prose.auxiliaries:
        return Option(lexeme, slot, weight, Slot.AUXILIARY)
    return Option(lexeme, slot, weight, Slot.COPULA if lexeme.lemma in profile.copulas else None)
