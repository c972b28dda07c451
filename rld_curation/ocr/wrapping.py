"""Joining the printed lines of an entry that was too long for its column."""

import re
from dataclasses import replace
from enum import Enum, auto

from rld_curation.ocr.columns import Column
from rld_curation.ocr.ink import X_HEIGHT
from rld_curation.ocr.phrases import Phrase
from rld_curation.ocr.repairs import open_brackets
from rld_curation.ocr.spelling import IsWord, is_known

# For each language, the words that need another after them: articles, then prepositions and conjunctions.
LINKING_WORDS = {
    "de": ("der die das den dem des ein eine einen einem einer", "an auf aus bei für in mit nach oder und von zu"),
    "en": ("a an the", "and at for from in of on or with"),
    "es": ("el la los las un una unos unas su sus", "a al con de del en o para por que y"),
    "fr": ("le la les un une un(e) des son sa ses se", "à au aux avec dans de du en et ou par pour que sans sur"),
    "it": ("il lo la i gli le un una uno", "a al con da del della di e in o per"),
    "nl": ("de het een", "aan en in met naar of op van voor"),
    "pt": ("o a os as um uma", "ao com da de do e em ou para por"),
    "sv": ("en ett", "av eller för i med och på till"),
}
NARROWEST_MEASURE = 16 * X_HEIGHT


class Wrap(Enum):
    NO = auto()
    POSSIBLE = auto()  # left apart, and flagged
    LIKELY = auto()  # joined, and flagged
    SURE = auto()


def unwrap(column: Column, language: str, is_word: IsWord) -> list[Phrase]:
    joined: list[Phrase] = []
    for index, line in enumerate(column.lines):
        wrap = _judge(joined[-1], column, index, language) if joined else Wrap.NO
        if wrap in (Wrap.POSSIBLE, Wrap.LIKELY):
            joined[-1], line = replace(joined[-1], doubtful=True), replace(line, doubtful=True)
        if wrap in (Wrap.LIKELY, Wrap.SURE):
            joined[-1] = _join(joined[-1], line, is_word)
        else:
            joined.append(line)
    return joined


def _judge(entry: Phrase, column: Column, index: int, language: str) -> Wrap:
    """Whether a line goes on with the entry that ends on the line above."""
    above, line = column.lines[index - 1 : index + 1]
    spacing = (line.box.middle - above.box.middle) / (X_HEIGHT * max(entry.style.size, 1))
    if line.bulleted or not 1 < spacing < 3.6 or entry.style.prominent != line.style.prominent:
        return Wrap.NO
    full = _is_full(above, line, column)
    if entry.style.prominent:
        alike = abs(entry.style.size - line.style.size) < 0.15 and entry.style.coloured == line.style.coloured
        return Wrap.LIKELY if alike and full and not re.match(r"[\dA-ZÀ-Ý]", line.text) else Wrap.NO

    if open_brackets(entry.text) > 0:
        closing = column.lines[index : index + 2]
        if open_brackets(closing[0].text) < 0 or (full and sum(open_brackets(end.text) for end in closing) < 0):
            return Wrap.SURE
    if re.search(r"[/,≠=]$|\w['-]$", entry.text) or re.match("[/≠=]", line.text):
        return Wrap.SURE if full else Wrap.LIKELY if not entry.text.endswith(",") else Wrap.POSSIBLE

    articles, links = (words.split() for words in LINKING_WORDS.get(language, ("", "")))
    first, last = line.text.split()[0], entry.text.split()[-1]
    indented = 0.6 * X_HEIGHT < line.box.left - entry.box.left < 6 * X_HEIGHT
    starts_example = line.text[0].isupper() and (line.style.italic or line.text[-1] in ".!?")
    if line.text.startswith("("):
        is_gloss = bool(re.fullmatch(r"\([^()]*\)?", line.text))
        return Wrap.SURE if full and (is_gloss or indented) else Wrap.LIKELY if is_gloss else Wrap.NO
    if not full or (starts_example and not above.style.italic) or entry.text[-1] in "!?":
        return Wrap.POSSIBLE if indented and not starts_example else Wrap.NO
    if indented or (last in articles and " " in entry.text):
        return Wrap.SURE
    goes_on = first in links or (language == "fr" and first.startswith("d'"))
    if goes_on or (last in links and line.text[0].islower()) or open_brackets(line.text) < 0:
        return Wrap.LIKELY
    if _is_unlike_its_neighbours(index, column, articles):
        return Wrap.LIKELY
    return Wrap.NO if first in articles or first.startswith("l'") else Wrap.POSSIBLE


def _is_full(line: Phrase, following: Phrase, column: Column) -> bool:
    """Whether the next line's first word would not have fitted."""
    first_word = re.split("(?<=[ /])", following.text)[0]
    needed = following.box.width * (len(first_word) + 1) / len(following.text)
    margin = min(other.box.left for other in column.lines if abs(other.box.top - line.box.top) < 10 * X_HEIGHT)
    measure = max(column.measure, 0.8 * column.room, NARROWEST_MEASURE)
    return line.box.right - margin + needed > min(measure, max(column.room, NARROWEST_MEASURE)) - 0.5 * X_HEIGHT


def _is_unlike_its_neighbours(index: int, column: Column, articles: list[str]) -> bool:
    """Among nouns that each have an article, a line without one is the end of the line above."""
    openings = [re.split("[ ']", line.text)[0] for line in column.lines[index - 1 : index + 2]]
    return [opening in (*articles, "l") for opening in openings] == [True, False, True]


def _join(entry: Phrase, line: Phrase, is_word: IsWord) -> Phrase:
    if broken := re.search(r"(\w+)-$", entry.text):
        if is_known(broken[1] + re.split(r"\W", line.text)[0], is_word):
            entry = replace(entry, text=entry.text[:-1])
        return entry.followed_by(line, "")
    is_tight = re.search(r"\S[/']$", entry.text) or re.match(r"/\S", line.text)
    return entry.followed_by(line, "" if is_tight else " ")
