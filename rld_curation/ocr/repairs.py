"""Undoing the mistakes that Tesseract makes whatever the page, and spotting those that remain."""

import re
from collections import Counter

from rld_curation.language.profiles import profile_of
from rld_curation.ocr.spelling import WORD, IsWord, is_known

LETTER = r"[^\W\d_]"
SHAPES = str.maketrans("’‘`{}", "'''()")
SAME_SHAPE_IN_CAPITALS = "CÇÎJOPSUVWXZ"

RULES = [
    # Dust at the ends of the line.
    (r"^[_|.,:;' ]+(?=\w\w|\w')|[_| ]+$", ""),
    # One sign, read twice.
    (r"\(\(", "("),
    (r"^([^(]*\([^()]*\))\)", r"\1"),
    (r"''+", "'"),
    (r"[.…]*…[.…]*|\.(?: ?\.)+", "..."),
    (r" [:;]{2}", ";"),
    # Where ≠ was too worn to be known by its shape, these are what it becomes.
    (r"(?<=[\w).]) (?:[#£¥æ*][#*+=»z]?|z|[+=»z]{2}) (?=[\w(])", " ≠ "),
    (r"(?<=[\w)]) ?#(?= ?[\w(])", " ≠ "),
    (r"^([^«]+) » (?=\w)", r"\1 ≠ "),
    # Marks of gender, whose thin letters and full stops are easily lost.
    (r"\(m[.,]? ?(et|ou|y|o) ?[ft£1(]{1,2}[.,:]?\)", r"(m. \1 f.)"),
    (r"(?<= )(?:\(f?[ft£Îï]|\(1(?=\.)|ff|\((?=\.\)))[.,:]*\)", "(f.)"),
    (r"^([^(]{3,})(?<! et| ou) f\.\)", r"\1 (f.)"),
    (r"\(m[.,:]*\)", "(m.)"),
    # A list in brackets trails off, and does not stop.
    (r"(\([a-zà-ÿ][^()]*[,;] [^()]*[a-zà-ÿ]{5})\.\)", r"\1...)"),
    (r"(\([a-zà-ÿ][^().]{3,}):(?=[^()]*\.\.\.\))", r"\1;"),
    # Spacing.
    (r"\( ", "("),
    (r" (?=[),;]|\.(?!\.))", ""),
    (rf",(?={LETTER})", ", "),
    (r" {2,}", " "),
]
MISREADINGS = re.compile(
    r"[^\w\s'()\[\]/,.;:!?¿¡«»“”\"≠•-]|_"  # a rare sign
    rf"|(?<![\w'(.-])(?![aàeéioôuyAÀIOY]){LETTER}(?![\w'.)-])"  # a stray letter
    r"|[,;:.][,;:]|[,;:]\.|\(\W*\)"
    rf"|{LETTER}[.:;]{LETTER}{{3}}|[a-zà-ÿ]{{5}}\. [a-zà-ÿ]"
    rf"|^[a-zà-ÿ][^(]*[ -][{SAME_SHAPE_IN_CAPITALS}][a-zà-ÿ]"  # a capital that only its size shows
    r"|^(?:e|[Jt]e) (?![^(]*[.?!]$)"  # an article that lost its l
    r"|(?<!\w)'|\w\([^aeisx\W]\)|\w\(o\)"  # a lost elision; an ending that no word takes
    r"|^[a-zà-ÿ][^.]* [a-zà-ÿ]{5,}\.\)?$"  # a full stop that ends no sentence is dust, or part of an ellipsis
    r"|\([A-Z][^()]* [^()]*[^.?!)]\)|\([A-Z]'\w+\)"  # and a sentence without one has lost it
)


def repair(text: str, language: str, is_word: IsWord) -> str:
    text = text.translate(SHAPES)
    if text.count("[") != text.count("]"):
        text = text.replace("[", "(").replace("]", ")")
    text = WORD.sub(lambda word: _repair_word(word, language, is_word), text)
    for pattern, replacement in [*RULES, *profile_of(language).scan_repairs]:
        text = re.sub(pattern, replacement, text)
    return _reopen_ending(text, is_word).strip()


def lower_stray_capital(text: str, openings: Counter[str]) -> str:
    """Write "Un" as "un" where more of the page's lines open that way, unless it starts a sentence."""
    word = first_word(text)
    is_stray = word[:1] in SAME_SHAPE_IN_CAPITALS and openings[word.lower()] > 2 * openings[word]
    return text.replace(word, word.lower(), 1) if is_stray and text[-1] not in ".?!" else text


def first_word(text: str) -> str:
    return next(iter(re.findall(r"\w+", text)), "")


def looks_misread(text: str) -> bool:
    return bool(MISREADINGS.search(text.removeprefix("• ")))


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
    match = re.search(rf"({LETTER}{{3,}}?)([fit]?)(trice|euse|ère|ive|(?<=n)ne|e)\)", text)
    # A line that only closes a bracket may be the end of a wrapped one, so a word that is already whole is left.
    if not match or open_brackets(text[: match.end()]) >= 0:
        return text
    if is_known(match[0][:-1], is_word) and not text.startswith("un(e)"):
        return text
    stem, tall, ending = match.groups()
    stem = stem + tall if is_known(stem + tall, is_word) else stem
    return f"{text[: match.start()]}{stem}({ending}){text[match.end() :]}" if is_known(stem, is_word) else text
