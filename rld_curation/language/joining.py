"""Separators that do not part two entries: a spaced hyphen, the colon before an example, the sign before an ending."""

import re

from rld_curation.language.notation import COMBINES
from rld_curation.language.phrases import is_hyphenated_ending, key, words_of
from rld_curation.language.segments import Segment, quoted, runs
from rld_curation.language.word_classes import WordClasses

LONGEST_COMPOUND = 4
_QUOTATION = re.compile(r'(?<=\S) (?:«[^«»]+»|“[^“”]+”|"[^"]+")(?=[ ,;.]*$)')
_SENTENCE = re.compile(r"[¿¡«“\"]? ?[A-ZÀ-ÖØ-ÞŒ].* .*[.!?»”\"]")


def without_quotation(line: str) -> tuple[str, list[str]]:
    """The line, and as an aside the quoted example that ends it."""
    found = _QUOTATION.search(line)
    if not found or len(found[0].split()) < 3 or not line[found.start() - 1].isalnum():
        return line, []
    return line[: found.start()], [quoted(found[0].strip(' «»“”"'))]


def with_example(line: str, segments: list[Segment]) -> list[Segment]:
    """After a colon, a sentence or a phrase that repeats the word is its example: chat : Le chat dort."""
    for place, segment in enumerate(segments):
        if segment.separator == ":":
            entry, rest = segments[place - 1], line[segment.start :].strip()
            word = "".join(words_of(entry.text)[-1:])
            repeats = len(word) > 2 and " " in rest and _all_repeat(word, segments[place:])
            if entry.text and (repeats or (_SENTENCE.fullmatch(rest) and not rest.endswith(("etc.", "...")))):
                entry.asides.append(quoted(rest))
                entry.end = len(line)
                return segments[:place]
            break
    return segments


def _all_repeat(word: str, segments: list[Segment]) -> bool:
    """In a list, only some items do: "pain : baguette, pain de mie"."""
    items = (" ".join(part.text for part in run) for run in runs(segments, f"/{COMBINES}"))
    return all(any(each.startswith(word) for each in words_of(item)) for item in items if key(item) not in ("", "etc"))


def with_one_tilde(segments: list[Segment]) -> list[Segment]:
    """A repeated tilde brings one more alternative: "prendre ~ le bus / ~ le train"."""
    kept, combines = segments[:1], False
    for segment in segments[1:]:
        last = kept[-1]
        if (
            combines
            and segment.separator == COMBINES
            and last.separator in ("/", ",")
            and not (last.text or last.asides)
        ):
            kept.pop()
            segment.separator = "/"
        combines |= segment.separator == COMBINES
        kept.append(segment)
    return kept


def without_inner_endings(line: str, segments: list[Segment], classes: WordClasses) -> list[Segment]:
    """Drop the endings that would cut an expression in two: "hermano/a mayor", "ser ~ simpático, -a"."""
    kept, combines = segments[:1], False
    for place, segment in enumerate(segments[1:], 1):
        base, (ending, _, tail) = kept[-1], segment.text.partition(" ")
        is_in_slot = combines or any(each.separator == COMBINES for each in segments[place + 1 : place + 2])
        is_tight = segment.separator == "/" and " " not in line[segment.start - 2 : segment.start + 1]
        may_be = (is_tight or ending.startswith("-")) if tail else is_in_slot
        if may_be and segment.separator in ("/", ",") and _is_inner_ending(base.text, ending, tail, classes):
            base.text, base.end = f"{base.text} {tail}".strip(), segment.end
            base.asides += segment.asides
        else:
            combines = segment.separator == COMBINES or (combines and segment.separator == "/")
            kept.append(segment)
    return kept


def _is_inner_ending(text: str, ending: str, tail: str, classes: WordClasses) -> bool:
    profile, base = classes.profile, "".join(words_of(text)[-1:])
    if not base or profile.is_function_word(base):
        return False
    if is_hyphenated_ending(ending):
        return True
    if not classes.is_ending(ending, base) or classes.commonest(base) == "VER":
        return False
    if not (tail and profile.is_function_word(ending)):
        return True
    # It may be the word that it looks like: "frito/a la plancha", "a corto/a largo".
    following = words_of(tail)[0]
    goes_on = following in profile.prepositions or classes.commonest(following) == "ADJ"
    return goes_on and ending not in (*profile.articles, *words_of(text))


def with_compounds(segments: list[Segment], classes: WordClasses) -> list[Segment]:
    """Rejoin "arc - en - ciel", and leave "jour - nuit" a list."""
    joined, place = [], 0
    while place < len(segments):
        sizes = range(min(LONGEST_COMPOUND, len(segments) - place), 1, -1)
        size = next((size for size in sizes if _is_compound(segments[place : place + size], classes)), 1)
        parts, place = segments[place : place + size], place + size
        text, asides = "-".join(part.text for part in parts), [aside for part in parts for aside in part.asides]
        joined.append(Segment(parts[0].start, parts[-1].end, parts[0].separator, text, asides))
    return joined


def _is_compound(parts: list[Segment], classes: WordClasses) -> bool:
    first, *rest = parts
    if not all(part.separator == "-" and part.text for part in rest) or not first.text:
        return False
    *before, opening = words_of(first.text)
    *middle, last = (key(part.text) for part in rest)
    closing = last.partition(" ")[0]
    if classes.is_word("-".join([opening, *middle, closing])):
        return True
    is_function_word = classes.profile.is_function_word
    if is_function_word(opening) or is_function_word(closing) or " " in last or "'" in last:
        return False
    if middle:
        return all(word in classes.profile.prepositions for word in middle)
    has_one_article = len(before) == 1 and before[0] in classes.profile.articles  # A list mostly repeats it.
    return has_one_article and not _are_two_nouns(opening, closing, classes)


def _are_two_nouns(first: str, second: str, classes: WordClasses) -> bool:
    """As in "le père - mère". A compound that no dictionary knows mostly starts with a verb."""
    if classes.are_a_couple(first, second):
        return True
    may_be_a_verb = any(each.tag == "VER" for each in classes.morphology.readings(first))
    return not may_be_a_verb and classes.is_plain_noun(first) and classes.is_plain_noun(second)
