"""Separators that do not part two entries: a hyphen with spaces around it, and the colon before an example."""

import re

from rld_curation.language.phrases import key, words_of
from rld_curation.language.segments import Segment, quoted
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
            repeats = len(word) > 2 and " " in rest and any(each.startswith(word) for each in words_of(rest))
            if entry.text and (repeats or (_SENTENCE.fullmatch(rest) and not rest.endswith(("etc.", "...")))):
                entry.asides.append(quoted(rest))
                entry.end = len(line)
                return segments[:place]
            break
    return segments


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
    return len(before) == 1 and before[0] in classes.profile.articles  # In a list, both would have an article.
