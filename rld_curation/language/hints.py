"""What a word's neighbours suggest that it is, where the book prints no part of speech."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from rld_curation.language.notation import Hint, Word, is_expression
from rld_curation.language.phrases import key
from rld_curation.language.word_classes import WordClasses

CLEAR_MAJORITY = 0.55
USUAL_SHARE = 0.05
NOUN_RATHER_THAN_ADJECTIVE = 0.85


def hint_for(word: Word, line: Sequence[Word], classes: WordClasses) -> str:
    """From its own notation, else from the other words of its line."""
    if word.hint == Hint.GENDERED:
        return "" if word.tag else _tag_of_gendered(key(word.headword), classes)
    if word.hint or word.tag:
        return word.hint
    listed = [each for each in line if not (each.in_combination or is_expression(each.headword))]
    if len(listed) > 1 and _are_adjectives(listed, classes):
        return "ADJ"
    neighbours = [each for each in listed if each != word]
    tag = majority_tag(neighbours, classes)
    return tag if len(neighbours) > 1 or _is_plausible(tag, key(word.headword), classes) else ""


def _is_plausible(tag: str, word: str, classes: WordClasses) -> bool:
    """One neighbour chooses only among the word's own usual rows: "porte, porter" are a noun and a verb."""
    return not classes.lexicon.with_lemma(word) or classes.shares(word).get(tag, 0) >= USUAL_SHARE


def _are_adjectives(words: list[Word], classes: WordClasses) -> bool:
    """Most adjectives for people are nouns too, so a vote would miss "soltero, casado, viudo"."""
    forms = [key(word.headword) for word in words]
    may_be = all("ADJ" in classes.shares(form) for form in forms) and not any(word.tag for word in words)
    return may_be and "ADJ" in map(classes.commonest, forms)


def majority_tag(words: Iterable[Word], classes: WordClasses) -> str:
    """The part of speech that most of these words have, if there is one."""
    votes: dict[str, float] = defaultdict(float)
    for word in words:
        if not is_expression(word.headword):
            for tag, share in ({word.tag: 1.0} if word.tag else classes.shares(key(word.headword))).items():
                votes[tag] += share
    return next((tag for tag, count in votes.items() if count > CLEAR_MAJORITY * sum(votes.values())), "")


def _tag_of_gendered(word: str, classes: WordClasses) -> str:
    """What its feminine mostly is: "carrée" an adjective, "amie" a noun."""
    feminines = [word.removesuffix(base) + ending for ending, base in classes.profile.feminines if word.endswith(base)]
    readings = [each for form in feminines for each in classes.morphology.readings(form) if each.feminine and each.tag]
    readings = [each for each in readings if each.lemma == word or each.participle]  # Not "la ronde".
    if readings:
        return "NOM" if max(readings, key=lambda each: each.frequency).tag == "NOM" else "ADJ"
    return "NOM" if classes.shares(word).get("NOM", 0) > NOUN_RATHER_THAN_ADJECTIVE else "ADJ"
