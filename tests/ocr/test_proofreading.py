import pytest

from rld_curation.ocr.engine import Glyph, alternatives
from rld_curation.ocr.proofreading import Proofreader

LEXICON = "un le la île naïf poisson poison exercice lettre z fille file faire taire fête"
is_word = set(LEXICON.split()).__contains__
PAGE = "un poisson la lettre la fille"


def seen(*parts):
    """Glyphs from text that the engine is sure of, and from frames in which it hesitates."""
    frames = [frame for part in parts for frame in ([part] if isinstance(part, dict) else ({c: 1} for c in part))]
    return [Glyph(max(frame, key=frame.get), 0, frames=[frame, {"": 1}]) for frame in frames]


def checked(*parts, page=PAGE, language="fr"):
    return Proofreader(page, language, is_word).read(seen(*parts))


def test_a_character_that_lasts_is_written_once_and_all_its_paths_count():
    glyph = Glyph("l", 0, frames=[{"l": 1}, {"l": 0.5, "": 0.5}, {"l": 0.2, "": 0.8}])
    assert alternatives([glyph]) == pytest.approx({"l": 0.9, "ll": 0.1})


@pytest.mark.parametrize(
    ("parts", "meant"),
    [
        (({"I": 1, "l": 1e-4}, "'île"), "l'île"),
        (("na", {"i": 0.99, "ï": 0.01}, "f"), "naïf"),
        (("la ", {"": 0.9, "l": 0.1}, "ettre"), "la lettre"),
        (("fi", {"t": 0.6, "l": 0.3}, {"t": 0.6, "l": 0.3}, "e"), "fille"),
        (("île (", {"t": 0.8, "f": 0.2}, ".)"), "île (f.)"),
    ],
)
def test_a_less_likely_reading_that_is_a_word_is_chosen_and_flagged(parts, meant):
    assert checked(*parts) == (meant, True)


@pytest.mark.parametrize("text", ["l'exercice (1)", "la lettre z", "un poison", "exercice A1", "île (f)"])
def test_real_words_are_left_alone(text):
    assert checked(text) == (text, False)


def test_an_unknown_word_that_the_engine_is_sure_of_is_kept_and_flagged():
    assert checked("un poisso", {"m": 1, "n": 1e-4}) == ("un poissom", True)


def test_a_lexicon_that_knows_little_of_the_page_is_not_asked():
    assert checked("die Katze", page="die Katze der Hund") == ("die Katze", False)


def test_english_keeps_its_pronoun():
    assert checked({"I": 0.9, "l": 0.1}, "'z", language="en")[0] == "I'z"


def test_a_word_that_might_be_another_is_flagged_but_not_one_whose_rival_is_no_word():
    assert checked("un pois", {"": 0.6, "s": 0.4}, "on", page="un") == ("un poison", True)
    assert checked("un pois", {"": 0.6, "x": 0.4}, "on", page="un") == ("un poison", False)


def test_of_two_words_the_one_that_the_page_repeats_is_chosen():
    parts = ({"t": 0.7, "f": 0.3}, "aire la fête")
    assert checked(*parts, page="taire la fête" + " faire" * 5) == ("faire la fête", True)


def test_a_mark_is_doubted_without_the_full_stop_that_others_have():
    assert checked("île (f)", page="un poisson (m.) île (f)") == ("île (f)", True)


def test_a_sign_that_the_engine_did_not_read_is_flagged():
    glyphs = [*seen("un "), Glyph("≠", 0), *seen(" le")]
    assert Proofreader(PAGE, "fr", is_word).read(glyphs) == ("un ≠ le", True)
