"""What the lexicon can say about a reading."""

import re
from collections.abc import Callable, Iterator

IsWord = Callable[[str], bool]

# A word, with any hyphens and apostrophes, and any ending in brackets: étudiant(e).
WORD = re.compile(r"(?P<stem>[^\W_]+(?:['’-][^\W_]+)*)(?P<ending>\(-?[^\W\d_]{1,6}\))?")
ABBREVIATIONS = {"m", "f", "n", "v", "pl", "adj", "adv", "fam", "inv", "masc", "fém", "qn", "qqn", "qch", "qqch", "etc"}
ELIDED = re.compile(r"^(?:[cdjlmnst]|\w*qu|\w*ll|un)['’]", re.IGNORECASE)
LOOKALIKES = [
    *("e é è ê ë", "a à â á ä å ã", "i î ï í l", "o ô ó ö õ", "u ù û ü ú", "c ç", "n ñ"),
    *("l t", "t f", "l I 1", "i I 1", "i j", "e c", "e o", "a e", "o 0", "n u", "n h", "g q", "v y", "r t"),
    *("m rn", "m in", "d cl", "œ oe ce", "n ri", "u ii"),
]
CONFUSIONS = {(seen, meant) for group in LOOKALIKES for seen in group.split() for meant in group.split()}
CONFUSIONS |= {("", thin) for thin in "il"}


def is_known(form: str, is_word: IsWord) -> bool:
    form = form.replace("’", "'")
    if re.fullmatch(r"\d+(?:e|er|re|h\d*)?", form) or form in ABBREVIATIONS:
        return True
    if "-" in form and all(is_known(part, is_word) for part in form.split("-")):
        return True
    if ELIDED.match(form) and is_known(form.partition("'")[2], is_word):
        return True
    plainly_cased = form.isupper() or form[1:] == form[1:].lower()
    return plainly_cased and (is_word(form) or is_word(form.lower()))


def unknown_words(text: str, is_word: IsWord) -> list[str]:
    return [match["stem"] for match in WORD.finditer(text) if not is_known(match["stem"], is_word)]


def share_of_real_words(text: str, is_word: IsWord) -> float:
    return 1 - len(unknown_words(text, is_word)) / max(len(WORD.findall(text)), 1) if text.strip() else 0


def respell(text: str, is_word: IsWord, shortest: int = 4) -> str:
    """Mend each non-word that is one misread letter from a single real word. Real words are never touched."""

    def mend(match: re.Match[str]) -> str:
        form = match["stem"]
        if len(form) < shortest or is_known(form, is_word):
            return match[0]
        mended = {guess for guess in _lookalikes(form) if is_known(guess, is_word)}
        mended = {guess for guess in mended if guess.islower()} if len(mended) > 1 else mended
        return mended.pop() + (match["ending"] or "") if len(mended) == 1 else match[0]

    return WORD.sub(mend, text)


def _lookalikes(form: str) -> Iterator[str]:
    for seen, meant in CONFUSIONS:
        for match in re.finditer(seen, form):
            yield form[: match.start()] + meant + form[match.end() :]
