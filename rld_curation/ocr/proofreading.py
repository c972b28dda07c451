"""Choosing among the engine's readings of each word, and saying whether to doubt a line."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from heapq import nlargest
from itertools import groupby, permutations, product
from math import prod

from rld_curation.language.profiles import profile_of
from rld_curation.language.tags import parse_pos
from rld_curation.ocr.engine import Glyph, alternatives
from rld_curation.ocr.runs import spell
from rld_curation.ocr.spelling import WORD, Frequency, commonness
from rld_curation.ocr.wrapping import EntryEdges

# How much less likely each makes a reading.
UNUSUAL, UNKNOWN_NAME, RAREST_WORD, ODD_SIGN, LOOKALIKE, UNKNOWN_WORD = 0.1, 0.02, 0.01, 0.005, 0.005, 0.0005
COMMON = 30  # in a million words. Past this, a word is no likelier in a list of vocabulary
FAMILIAR = 10  # a word that the page prints this often is this much likelier than one that it prints once
CLEAR = 6  # how much likelier than any rival a reading must be to go unflagged
SURE = 0.98  # the probability in each frame at which a plausible word needs no second thought
# The engine may be sure of one of a group where another is printed.
GROUPS = "e é è ê ë|a à â á|i î ï í l|o ô ó c|u ù û ü ú|n ñ|c ç e|l t f|l I|m rn|œ ce œe oe|il li|l' I i r|- – ~"
LOOKALIKES = [pair for group in GROUPS.split("|") for pair in permutations(group.split(), 2)]
TOKEN = re.compile(r"\w\.|\w+|[:;=≠~]|(?<!\S)-(?!\S)")
MARK = re.compile(r"(?<!\S)\(([^\W\d]\.?)\)")
STOP_FOR_COMMA = re.compile(r"[a-zà-ÿ]{5}\. [a-zà-ÿ]")
NAME = re.compile(r"(?:[A-HJ-ZÀ-Ý][a-zà-ÿ]{3,}-?)+")  # not with I, which may be l
ODD = re.compile(
    r"[^\w\s'()\[\]/,.;:!?¿¡«»“”„\"≠=…~–-]|[_\u2e80-\uffff]"  # a rare sign
    r"|[,;:][,;:.]|\(\W*\)|(?<!\.)\.\.(?!\.)|\.{4}|\.\)\."  # punctuation that is doubled, or has lost a part
    r"|(?<!\w)\d\.\)"  # a digit for an abbreviation
    r"|(?<!\w)'|(?<!\b[dls])'(?!\w)|\b[dl]'[bcdfgj-np-tv]"  # an apostrophe that elides nothing
)


class Proofreader:
    def __init__(self, page: str, language: str, frequency: Frequency) -> None:
        # A lexicon that knows little of the page cannot judge its words.
        known = [commonness(word, frequency) > 0 for word in WORD.findall(page)]
        self.frequency: Frequency = frequency if sum(known) >= len(known) / 2 else lambda form: COMMON
        self.printed = Counter(TOKEN.findall(page))
        self.dots_marks = any("." in mark for mark in MARK.findall(page))
        self.profile = profile_of(language)
        self.articles_follow = EntryEdges.of(language, page.splitlines()).articles_follow

    def read(self, glyphs: Sequence[Glyph]) -> tuple[str, bool]:
        """The text, and whether it is doubtful. It always is unless it is the engine's likeliest reading."""
        words = [self._choose(list(word)) for gap, word in groupby(glyphs, lambda glyph: glyph.text == " ") if not gap]
        line = " ".join(text for text, _ in words)
        return line, any(doubtful for _, doubtful in words) or bool(STOP_FOR_COMMA.search(line))

    def _choose(self, glyphs: Sequence[Glyph]) -> tuple[str, bool]:
        read = spell(glyphs)
        if not all(glyph.frames for glyph in glyphs):  # a sign that was restored from the ink
            return read, True
        is_sure = all(max(frame.values()) > SURE for glyph in glyphs for frame in glyph.frames)
        if is_sure and min(self._plausibilities(read)) > UNUSUAL:
            return read, False
        readings = alternatives(glyphs)
        read = max(filter(None, readings), key=readings.__getitem__, default=read)
        elsewhere, scores = self.printed - Counter(TOKEN.findall(spell(glyphs))), {read: 0.0}
        for text, likelihood in _with_lookalikes(readings):
            if text and likelihood > (1 - SURE) * max(scores.values()):  # the others are not worth a look-up
                familiarity = prod(min((1 + elsewhere[token]) / FAMILIAR, 1) for token in TOKEN.findall(text))
                scores[text] = likelihood * prod(self._plausibilities(text)) * familiarity
        chosen = self.profile.untied_oe.sub("œ", max(scores, key=scores.__getitem__))
        rivals = [score for text, score in scores.items() if text.replace(" ", "") != read.replace(" ", "")]
        is_clear = scores[read] > CLEAR * max(rivals, default=0) and min(self._plausibilities(read)) >= RAREST_WORD
        return chosen, chosen != read or not is_clear

    def _plausibilities(self, text: str) -> list[float]:
        """That of its signs, then that of each word."""
        is_stroke = re.search(r"\b[Ii1]'", text) or (self.articles_follow and re.fullmatch('[Iilr1]"?', text))
        if is_stroke and "l'" in self.profile.articles:
            return [UNKNOWN_WORD**3]  # an upright stroke that stands where the article would is the article
        # A letter in brackets that is no gender, or that lacks the full stop which others on the page have.
        marks = [each for each in MARK.findall(text) if not parse_pos(each) or (self.dots_marks and "." not in each)]
        is_flat_tilde = text in ("-", "–") and (self.profile.prints_tildes or self.printed["~"] > 1)
        return [ODD_SIGN ** (len(ODD.findall(text) + marks) + is_flat_tilde), *map(self._usualness, WORD.findall(text))]

    def _usualness(self, word: str) -> float:
        if frequency := commonness(word, self.frequency):
            return max(min(frequency / COMMON, 1) ** 0.5, RAREST_WORD)
        return UNKNOWN_NAME if NAME.fullmatch(word) else UNKNOWN_WORD


def _with_lookalikes(readings: dict[str, float]) -> list[tuple[str, float]]:
    """The likeliest first."""
    widened = defaultdict(float, readings)
    for text, (seen, printed) in product(nlargest(3, readings, key=readings.__getitem__), LOOKALIKES):
        for place in re.finditer(seen, text):
            widened[text[: place.start()] + printed + text[place.end() :]] += LOOKALIKE * readings[text]
    return sorted(widened.items(), key=lambda reading: -reading[1])
