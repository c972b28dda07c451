"""Choosing among the engine's readings of each word, and saying whether to doubt a line."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from math import prod

from rld_curation.language.profiles import profile_of
from rld_curation.language.tags import parse_pos
from rld_curation.ocr.engine import Glyph, alternatives
from rld_curation.ocr.runs import spell
from rld_curation.ocr.spelling import WORD, IsWord, unknown_words

UNKNOWN_WORD, ODD_SIGN = 1e-3, 5e-3  # how much less likely each makes a reading
FAMILIAR = 10  # a word that the page prints this often is this much likelier than one that it prints once
CLEAR = 0.8  # the share of the likelihood that a reading needs to go unflagged
SURE = 0.98  # the probability in each frame at which a plausible word needs no second thought
TOKEN = re.compile(r"\w\.|\w+|[:;=≠]|(?<!\S)-(?!\S)")
MARK = re.compile(r"(?<!\S)\(([^\W\d]\.?)\)")
ODD = re.compile(
    r"[^\w\s'()\[\]/,.;:!?¿¡«»“”„\"≠=…~–-]|[_\u2e80-\uffff]"  # a rare sign
    r"|[,;:][,;:.]|\(\W*\)|(?<!\.)\.\.(?!\.)|\.{4}|\.\)\."  # punctuation that is doubled, or has lost a part
    r"|(?<!\w)\d\.\)"  # a digit for an abbreviation
    r"|(?<!\w)'|'(?!\w)"
)


class Proofreader:
    def __init__(self, page: str, language: str, is_word: IsWord) -> None:
        # A lexicon that knows little of the page cannot judge its words.
        is_judge = len(unknown_words(page, is_word)) <= len(WORD.findall(page)) / 2
        self.is_word: IsWord = is_word if is_judge else lambda form: True
        self.printed = Counter(TOKEN.findall(page))
        self.dots_marks = any("." in mark for mark in MARK.findall(page))
        self.elides = "l'" in profile_of(language).articles

    def read(self, glyphs: Sequence[Glyph]) -> tuple[str, bool]:
        """The text, and whether it is doubtful. It always is once changed."""
        words = [self._choose(list(word)) for gap, word in groupby(glyphs, lambda glyph: glyph.text == " ") if not gap]
        return " ".join(text for text, _ in words), any(doubtful for _, doubtful in words)

    def _choose(self, glyphs: Sequence[Glyph]) -> tuple[str, bool]:
        read = spell(glyphs)
        if not all(glyph.frames for glyph in glyphs):  # a sign that was restored from the ink
            return read, True
        is_sure = all(max(frame.values()) > SURE for glyph in glyphs for frame in glyph.frames)
        if is_sure and self._plausibility(read) == 1:
            return read, False
        elsewhere, scores = self.printed - Counter(TOKEN.findall(read)), {read: 0.0}
        for text, likelihood in sorted(alternatives(glyphs).items(), key=lambda reading: -reading[1]):
            if text and likelihood > (1 - SURE) * max(scores.values()):  # the others are not worth a look-up
                familiarity = prod(min((1 + elsewhere[token]) / FAMILIAR, 1) for token in TOKEN.findall(text))
                scores[text] = likelihood * self._plausibility(text) * familiarity
        chosen = max(scores, key=scores.__getitem__)
        support = sum(score for text, score in scores.items() if text.replace(" ", "") == read)
        return chosen, chosen != read or support < CLEAR * sum(scores.values()) or self._plausibility(chosen) < 1

    def _plausibility(self, text: str) -> float:
        if self.elides and re.search(r"\b[Ii1]'", text):
            return UNKNOWN_WORD**3  # an upright stroke before an apostrophe is the article, whatever follows
        # A letter in brackets that is no gender, or that lacks the full stop which others on the page have.
        marks = [each for each in MARK.findall(text) if not parse_pos(each) or (self.dots_marks and "." not in each)]
        return UNKNOWN_WORD ** len(unknown_words(text, self.is_word)) * ODD_SIGN ** len(ODD.findall(text) + marks)
