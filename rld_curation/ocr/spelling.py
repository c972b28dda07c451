"""What the lexicon can say about a reading."""

import re
import unicodedata
from collections.abc import Callable, Iterator

from rld_curation.language.profiles import pooled

IsWord = Callable[[str], bool]
Swaps = set[tuple[str, str]]  # what was seen, and what may have been meant

# A word, with any hyphens and apostrophes, and any ending in brackets: étudiant(e).
WORD = re.compile(r"(?P<stem>[^\W_]+(?:['’-][^\W_]+)*)(?P<ending>\(-?[^\W\d_]{1,6}\))?")
ABBREVIATIONS = frozenset(pooled(lambda profile: profile.marks | profile.registers | profile.placeholders))
ACCENTED = {group[0]: group for group in ("eéèêë", "aàâáäåã", "iîïíì", "oôóöõò", "uùûüú", "cç", "nñ")}
LOOKALIKES = [
    *("l t", "t f", "l I 1", "l î ï", "i I 1", "i j", "e c", "e o", "a e", "o 0", "n u", "n h", "g q", "v y", "r t"),
    *("m rn", "m in", "d cl", "œ oe ce æ œe oœ", "n ri", "u ii"),
]
CONFUSIONS = {(seen, meant) for group in LOOKALIKES for seen in group.split() for meant in group.split()}
CONFUSIONS |= {("", thin) for thin in "il"} | {(half, "œ") for half in "oec"} | {("ii", "ï")}


def is_known(form: str, is_word: IsWord) -> bool:
    form = form.replace("’", "'")
    if re.fullmatch(r"\d+(?:[a-z]{1,2}\d*)?", form) or form in ABBREVIATIONS:
        return True
    if "-" in form and all(is_known(part, is_word) for part in form.split("-")):
        return True
    elided, _, rest = form.partition("'")
    if rest and (elided.islower() or elided.istitle()) and is_known(rest, is_word):
        return True
    plainly_cased = form.isupper() or form[1:] == form[1:].lower()
    return plainly_cased and (is_word(form) or is_word(form.lower()))


def unknown_words(text: str, is_word: IsWord) -> list[str]:
    return [match["stem"] for match in WORD.finditer(text) if not is_known(match["stem"], is_word)]


def share_of_real_words(text: str, is_word: IsWord) -> float:
    return 1 - len(unknown_words(text, is_word)) / max(len(WORD.findall(text)), 1) if text.strip() else 0


def respell(text: str, is_word: IsWord, hesitations: Swaps) -> str:
    """Mend each non-word that is one misread letter from a single real word. Real words are never touched."""

    def mend(match: re.Match[str]) -> str:
        form = match["stem"]
        if len(form) < 3 or is_known(form, is_word):
            return match[0]
        # The engine knows the accents of many languages, and may pick one of another.
        accents = {(seen, meant) for seen in form for meant in ACCENTED.get(unicodedata.normalize("NFD", seen)[0], "")}
        for swaps in (hesitations, accents, CONFUSIONS):
            if mended := {guess for guess in _swapped(form, swaps) if is_known(guess, is_word)}:
                mended = {guess for guess in mended if guess.islower()} if len(mended) > 1 else mended
                return mended.pop() + (match["ending"] or "") if len(mended) == 1 else match[0]
        return match[0]

    return WORD.sub(mend, text)


def _swapped(form: str, swaps: Swaps) -> Iterator[str]:
    for seen, meant in swaps:
        for match in re.finditer(re.escape(seen), form) if meant else ():
            yield form[: match.start()] + meant + form[match.end() :]
