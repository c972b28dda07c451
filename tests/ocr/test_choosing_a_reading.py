import pytest

from rld_curation.ocr.repairs import looks_misread, repair
from rld_curation.ocr.signs import restore_signs
from rld_curation.ocr.tesseract import SeenWord
from rld_curation.ocr.voting import vote

is_word = {
    "un",
    "une",
    "le",
    "la",
    "poisson",
    "poison",
    "fenêtre",
    "grande",
    "île",
    "voisin",
    "cours",
    "dents",
}.__contains__


def words(text, confidence=0.9):
    return [SeenWord(word, confidence) for word in text.split()]


def decide(*readings, confidence=0.9):
    return vote([words(text, confidence) for text in readings], "fr", is_word)


def test_readings_that_agree_on_real_words_are_not_flagged():
    verdict = decide("un poisson", "un poisson")
    assert verdict.settled
    assert not verdict.doubtful


def test_a_real_word_beats_a_non_word_read_more_often():
    assert decide("un polsson", "un polsson", "un poisson").text == "un poisson"


def test_each_word_is_taken_from_the_reading_that_got_it():
    assert decide("ure grande fenêtre", "une qrande fenêtre", "une grande fenêlre").text == "une grande fenêtre"


def test_between_two_real_words_the_majority_wins_and_the_line_is_flagged():
    verdict = decide("un poison", "un poison", "un poison", "un poisson")
    assert (verdict.text, verdict.doubtful) == ("un poison", True)


def test_a_word_that_was_clearly_read_is_kept_though_the_lexicon_lacks_it():
    verdict = decide("un voisln", "un voisln")
    assert (verdict.text, verdict.doubtful) == ("un voisln", True)


def test_a_non_word_read_with_hesitation_is_mended_and_flagged():
    verdict = decide("une fenétre", "une fenétre", confidence=0.6)
    assert (verdict.text, verdict.doubtful) == ("une fenêtre", True)


def test_a_capital_that_only_its_size_shows_needs_every_reading():
    assert decide("un Cours", "un Cours", "un cours").text == "un cours"


@pytest.mark.parametrize(
    ("read", "meant"),
    [
        ("I'île {f)", "l'île (f.)"),
        ("1’ île ff.)", "l'île (f.)"),
        ("lîle (1)", "l'île (f.)"),
        ("l'élève (m.et £.)", "l'élève (m. et f.)"),
        ("_un{e) voisine)", "un(e) voisin(e)"),
        ("un COUrS", "un cours"),
        ("boire ( du thé,du lait..….)", "boire (du thé, du lait...)"),
        ("vivre ('habite ici.)", "vivre (J'habite ici.)"),
        ("haut # bas", "haut ≠ bas"),
        ("I! pleut?", "Il pleut ?"),
    ],
)
def test_systematic_confusions_are_repaired(read, meant):
    assert repair(read, "fr", is_word) == meant


@pytest.mark.parametrize(
    "text",
    [
        "aux dents)",
        "« le cours » de danse",
        "un exercice (1)",
        "chapitre II du livre",
        "1 + 1 = 2",
        "os [ɔs]",
        "là (a)",
    ],
)
def test_what_may_be_printed_is_left_alone(text):
    assert repair(text, "fr", is_word) == text


@pytest.mark.parametrize("text", ["le T cours", "un cours.", "un Cours", "un cours ()", "un voisin(o)", "le | cours"])
def test_odd_punctuation_and_stray_letters_are_noticed(text):
    assert looks_misread(text)


def test_a_plus_becomes_the_unequal_sign_where_the_ink_shows_one():
    assert restore_signs(words("haut + bas"), unequal_signs=1)[1].text == "≠"
    assert restore_signs(words("haut + bas"), unequal_signs=0)[1].text == "+"
    assert restore_signs(words("devoir + infinitif", 0.5), unequal_signs=0)[1].text == "+"
