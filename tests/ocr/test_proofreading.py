import pytest

from rld_curation.ocr.boxes import Box
from rld_curation.ocr.engine import Glyph
from rld_curation.ocr.proofreading import proofread
from rld_curation.ocr.runs import Run
from rld_curation.ocr.styles import Style

is_word = {
    "un",
    "le",
    "la",
    "île",
    "cœur",
    "naïf",
    "poisson",
    "poison",
    "exercice",
    "lettre",
    "z",
    "fenêtre",
}.__contains__


def checked(text, language="fr", **doubts):
    run = Run([Glyph(letter, 0, **doubts) for letter in text], Box(0, 0, 1, 1), Style())
    return proofread(text, run, text, language, is_word)


@pytest.mark.parametrize(
    ("read", "meant"),
    [
        ("I'île", "l'île"),
        ("le cour", "le cœur"),
        ("le cœeur", "le cœur"),
        ("naif", "naïf"),
        ("la fenětre", "la fenêtre"),
    ],
)
def test_a_look_alike_that_is_a_word_is_chosen_and_flagged(read, meant):
    assert checked(read) == (meant, True)


@pytest.mark.parametrize("text", ["l'exercice (1)", "la lettre z", "un poison"])
def test_real_words_are_left_alone(text):
    assert checked(text) == (text, False)


def test_english_keeps_its_pronoun():
    assert checked("I'm", "en")[0] == "I'm"


def test_a_letter_that_might_be_another_is_flagged():
    assert checked("un poison", confidence=0.6, rival="s", rival_confidence=0.35) == ("un poison", True)
