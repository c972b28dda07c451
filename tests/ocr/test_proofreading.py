from collections import Counter

import pytest

from rld_curation.ocr.engine import Glyph, alternatives
from rld_curation.ocr.proofreading import Proofreader

LEXICON = "i un le la île naïf poisson poison exercice lettre z fille file faire taire fête"
frequency = Counter(
    dict.fromkeys(LEXICON.split(), 50) | {"lire": 90, "ire": 0.2, "œil": 90, "cil": 1, "marc": 3}
).__getitem__
PAGE = "un poisson la lettre la fille"


def seen(*parts):
    """Glyphs from text that the engine is sure of, and from frames in which it hesitates."""
    frames = [frame for part in parts for frame in ([part] if isinstance(part, dict) else ({c: 1} for c in part))]
    return [Glyph(max(frame, key=frame.get), 0, frames=[frame, {"": 1}]) for frame in frames]


def checked(*parts, page=PAGE, language="fr"):
    return Proofreader(page, language, frequency).read(seen(*parts))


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
        (("l'ceil",), "l'œil"),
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


def test_a_common_word_is_chosen_over_a_rare_one_only_if_the_engine_hesitates():
    assert checked({"": 0.8, "l": 0.2}, "ire") == ("lire", True)
    assert checked("ire") == ("ire", False)


def test_a_lone_stroke_is_the_article_only_where_articles_follow_their_nouns():
    assert checked("île I", page="fille la\n" * 5) == ("île l'", True)
    assert checked("exercice I")[0] == "exercice I"


def test_on_a_page_of_combinations_a_dash_that_may_be_a_tilde_is_one():
    assert checked("faire ", {"-": 0.95, "~": 0.05}, " la fête", page="faire ~ la ~ le") == ("faire ~ la fête", True)
    assert checked("faire - la fête") == ("faire - la fête", False)
    assert checked("faire - la fête", language="es")[1]


def test_a_name_is_not_turned_into_a_word():
    assert checked("le Mar", {"o": 0.98, "": 0.02}, "c")[0] == "le Maroc"


def test_a_mark_is_doubted_without_the_full_stop_that_others_have():
    assert checked("île (f)", page="un poisson (m.) île (f)") == ("île (f)", True)


def test_a_sign_that_the_engine_did_not_read_is_flagged():
    glyphs = [*seen("un "), Glyph("≠", 0), *seen(" le")]
    assert Proofreader(PAGE, "fr", frequency).read(glyphs) == ("un ≠ le", True)


def test_a_full_stop_in_the_middle_of_a_list_is_flagged():
    assert checked("un poisson. un poison") == ("un poisson. un poison", True)
