"""Choosing among look-alike readings of a line, and saying whether to doubt it."""

import re

from rld_curation.language.profiles import profile_of
from rld_curation.language.tags import parse_pos
from rld_curation.ocr.runs import Run
from rld_curation.ocr.spelling import IsWord, respell, unknown_words

UNSURE = 0.4
RIVALLED = 0.2
ODD = re.compile(
    r"[^\w\s'()\[\]/,.;:!?¿¡«»“”„\"≠=…~–-]|_"  # a rare sign
    r"|[,;:][,;:.]|\(\W*\)|(?<!\.)\.\.(?!\.)|\.{4}"  # punctuation that is doubled, or has lost a part
    r"| \d\.\)|\(\d\.\)"  # a digit for an abbreviation
    r"|(?<!\w)'|'(?!\w)"
)


def proofread(text: str, run: Run, page: str, language: str, is_word: IsWord) -> tuple[str, bool]:
    """The text, and whether it is doubtful. It always is once changed."""
    chosen = respell(_with_elisions(text, language), is_word, {(glyph.text, glyph.rival) for glyph in run.glyphs})
    is_suspect = bool(unknown_words(chosen, is_word) or ODD.search(chosen)) or _has_odd_mark(chosen, page)
    printed = [glyph for glyph in run.glyphs[-len(text) :] if glyph.text != " "]  # without its bullet
    is_weak = any(glyph.confidence < UNSURE or glyph.rival_confidence > RIVALLED for glyph in printed)
    return chosen, chosen != text or is_suspect or is_weak


def _has_odd_mark(text: str, page: str) -> bool:
    """A letter in brackets that is no gender, or that lacks the full stop which others on the page have."""
    marks = re.findall(r" \(([^\W\d])(\.?)\)", text)
    return any(not parse_pos(letter) or (not stop and re.search(r" \(\w\.\)", page)) for letter, stop in marks)


def _with_elisions(text: str, language: str) -> str:
    """An upright stroke before an apostrophe is the article, in a language that has that one."""
    if "l'" not in profile_of(language).articles:
        return text
    return re.sub(r"(?<![\w'])[I1|!]' ?(?=[^\W\d_])", "l'", text)
