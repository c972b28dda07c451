"""Undoing the mistakes that Tesseract makes whatever the page, and spotting those that remain."""

import re

from rld_curation.ocr.spelling import WORD, IsWord, is_known

LETTER = r"[^\W\d_]"
SHAPES = str.maketrans("’‘`{}", "'''()")
SAME_SHAPE_IN_CAPITALS = "CÇJOPSUVWXZ"

RULES = [
    # Dust at the ends of the line.
    (r"^[_|.,:;' ]+(?=\w\w|\w')|[_| ]+$", ""),
    # One sign, read twice.
    (r"\(\(", "("),
    (r"^([^(]*\([^()]*\))\)", r"\1"),
    (r"''+", "'"),
    (r"[.…]*…[.…]*|\.{2,}", "..."),
    (r" [:;]{2}", " ;"),
    # No model has ≠, and these are what it becomes between two words.
    (r"(?<=[\w).]) (?:[#*£¥æ%&+=»<>z]{0,1}[#£¥æ*][#*+=»z]?|z|[+=»z]{2}) (?=[\w(])", " ≠ "),
    (r"(?<=[\w)]) ?#(?= ?[\w(])", " ≠ "),
    (r"^([^«]+) » (?=\w)", r"\1 ≠ "),
    # Marks of gender, whose thin letters and full stops are easily lost.
    (r"(?<= )[(f]?[(f][ft£1Îï]?[.,]?\)|(?<= )\([ft£1Î][.,]*[)3]?$(?<=[.)3])", "(f.)"),
    (r"\(m[.,]?\)", "(m.)"),
    (r"\(m[.,]? ?(et|ou|y|o) ?[ft£1(][.,]?\)", r"(m. \1 f.)"),
    # Spacing.
    (r"\( ", "("),
    (r" (?=[),]|\.(?!\.))", ""),
    (rf",(?={LETTER})", ", "),
    (r" {2,}", " "),
]
FRENCH_RULES = [
    (r"(?<![\w'])[I1|!/]'(?=[^\W\d_])", "l'"),
    (r"\b([cdjlmnst]|qu)' (?=\w)", r"\1'"),
    (r"(?<![\w'])[I1|](?=(?:e|a|es) \w)", "l"),
    (r"\bun[fit(]?e\)", "un(e)"),
]
MISREADINGS = re.compile(
    r"[^\w\s'()\[\]/,.;:!?¿¡«»“”\"≠-]|_"  # a rare sign
    rf"|(?<![\w'(.-])(?![aàeéioôuyAÀIOY]){LETTER}(?![\w'.)-])"  # a stray letter
    r"|[,;:.][,;:]|[,;:]\.|\(\W*\)"
    rf"|{LETTER}\.{LETTER}{{3}}"
)


def repair(text: str, language: str, is_word: IsWord) -> str:
    text = text.translate(SHAPES)
    if text.count("[") != text.count("]"):
        text = text.replace("[", "(").replace("]", ")")
    for pattern, replacement in RULES + (FRENCH_RULES if language == "fr" else []):
        text = re.sub(pattern, replacement, text)
    text = WORD.sub(lambda word: _repair_word(word, language, is_word), text)
    return _reopen_ending(text, is_word).strip()


def looks_misread(text: str) -> bool:
    return bool(MISREADINGS.search(text))


def open_brackets(text: str) -> int:
    return sum(map(text.count, "([")) - sum(map(text.count, ")]"))


def _repair_word(word: re.Match[str], language: str, is_word: IsWord) -> str:
    form = word["stem"]
    if is_known(form, is_word):
        return word[0]
    guesses = []
    if all(letter in SAME_SHAPE_IN_CAPITALS for letter in form[1:] if letter.isupper()):
        guesses.append(form.lower())
    if language == "fr" and re.match("[lIPFTdJ][aàâeéèêhiîoôœu]..", form):
        guesses.append(f"{form[0] if form[0] in 'dJ' else 'l'}'{form[1:]}")  # the apostrophe ran into its letter
    return next((guess for guess in guesses if is_known(guess, is_word)), form) + (word["ending"] or "")


def _reopen_ending(text: str, is_word: IsWord) -> str:
    """In "employé(e)" the opening bracket is often lost, or read as a tall letter."""
    match = re.search(rf"({LETTER}{{3,}}?)([fit]?)(trice|euse|ère|ive|ne|e|s)\)", text)
    if not match or open_brackets(text[: match.end()]) >= 0:
        return text
    stem, tall, ending = match.groups()
    stem = stem + tall if is_known(stem + tall, is_word) else stem
    return f"{text[: match.start()]}{stem}({ending}){text[match.end() :]}" if is_known(stem, is_word) else text
