"""Proposing what each line is, from its place, its type and its wording."""

import re

from rld_curation.language.profiles import pooled
from rld_curation.language.tags import parse_pos
from rld_curation.ocr.boxes import X_HEIGHT
from rld_curation.ocr.lines import LineRole
from rld_curation.ocr.phrases import Fragment

ARTICLES = frozenset(pooled(lambda profile: profile.articles))
BULLET = re.compile(r"^(?:[^\w\s(\[«“„\"¿¡/≠=.…'~-]+\s*|[-.)]\s+)")
ADDRESS = re.compile(r"www\b|https?:|\S+\.(?:com|org|net)$|©|scanned (?:by|with)", re.IGNORECASE)
SECTION_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2})+\.?\s+\w|(?:\d{1,2}|[IVX]+)[.)]\s+[A-ZÀ-Ý]")
EXAMPLE_MARK = re.compile(r"(?:ex|ej|e\.g|exemple|ejemplo|example)\s?[.:]", re.IGNORECASE)


def is_heading(phrase: Fragment) -> bool:
    text = phrase.text
    return bool(phrase.style.prominent or SECTION_NUMBER.match(text) or (text.isupper() and len(text) > 6))


def names_pos(phrase: Fragment) -> bool:
    # "nom" and "le verbe" are also words that a list may teach.
    is_wordlike = re.fullmatch(r"[a-zà-ÿ]+", phrase.text) or phrase.text.split()[0].lower() in ARTICLES
    return bool(parse_pos(phrase.text)) and (not is_wordlike or phrase.style.prominent or phrase.style.italic)


def propose_role(phrase: Fragment, previous: tuple[Fragment, LineRole] | None) -> LineRole:
    follows_entry = previous is not None and previous[1] in (LineRole.ENTRY, LineRole.CONTEXT)
    if phrase.role:
        return LineRole.NOISE if phrase.role == LineRole.CONTEXT and not follows_entry else phrase.role
    if names_pos(phrase):
        return LineRole.POS
    if is_heading(phrase):
        return LineRole.SECTION
    if previous and follows_entry:
        indented = phrase.box.left - previous[0].box.left > 0.6 * X_HEIGHT
        indented &= phrase.box.bottom > previous[0].box.top  # and not at the top of the next column
        is_sentence = bool(re.fullmatch(r"[«“\"¿¡ ]*[A-ZÀ-Ý].* .*[.!?»”\"]", phrase.text))
        if EXAMPLE_MARK.match(phrase.text) or phrase.style.italic or (is_sentence and indented):
            return LineRole.CONTEXT
    return LineRole.ENTRY


def role_in_margin(phrase: Fragment, is_numbered: bool) -> LineRole:
    """Small print is furniture. A heading or a word may be the page's own, until other pages repeat it."""
    if is_numbered and (phrase.style.size < 1.25 or phrase.text.isdigit()):
        return LineRole.NOISE
    if is_heading(phrase):
        return LineRole.SECTION
    return LineRole.ENTRY if phrase.text[0].islower() and phrase.style.size > 0.85 else LineRole.NOISE
