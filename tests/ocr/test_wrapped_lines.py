import pytest

from rld_curation.language.profiles.french import FRENCH
from rld_curation.ocr.boxes import X_HEIGHT, Box
from rld_curation.ocr.columns import PrintColumn
from rld_curation.ocr.phrases import Fragment
from rld_curation.ocr.wrapping import EntryEdges, unwrap

MEASURE = 28  # characters


def unwrapped(*rows):
    """The entries of a column in a fixed-width font, with "?" before those that are flagged."""
    lines = [
        Fragment(
            row.strip(), Box(len(row) - len(row.lstrip()), 2.5 * index, len(row), 2.5 * index + 2).scaled(X_HEIGHT)
        )
        for index, row in enumerate(rows)
    ]
    entries = unwrap([PrintColumn(lines, MEASURE * X_HEIGHT)], "fr", {"vêtement"}.__contains__)
    return ["?" * entry.doubtful + entry.text for entry in entries]


@pytest.mark.parametrize(
    ("above", "below", "entry"),
    [
        ("prendre (le train, le car", "ou le métro)", "prendre (le train, le car ou le métro)"),
        ("louer/acheter/construire/", "vendre", "louer/acheter/construire/vendre"),
        ("un ticket, un abonnement,", "un carnet", "un ticket, un abonnement, un carnet"),
        ("prendre rendez-vous chez le", "dentiste", "prendre rendez-vous chez le dentiste"),
        ("échanger ou bien rapporter", "  un achat", "échanger ou bien rapporter un achat"),
        ("un centre de documentation", "(scolaire)", "un centre de documentation (scolaire)"),
        ("essayer puis choisir un vê-", "tement", "essayer puis choisir un vêtement"),
        ("la grande guerre de 1914-", "1918", "la grande guerre de 1914-1918"),
        ("admirer un très bel arc-en-", "ciel", "admirer un très bel arc-en-ciel"),
    ],
)
def test_a_line_that_plainly_goes_on_is_joined(above, below, entry):
    assert unwrapped(above, below) == [entry]


def test_a_line_that_probably_goes_on_is_flagged_and_joined_only_if_others_on_the_page_wrap():
    rows = ("une carte de réduction jeune", "pour le train")
    assert unwrapped(*rows, "louer/acheter/construire/", "vendre")[0] == "?une carte de réduction jeune pour le train"
    assert unwrapped(*rows) == ["?une carte de réduction jeune", "?pour le train"]


def test_what_looks_like_an_example_is_flagged_under_a_full_line():
    full, name = "visiter le grand château de", "Chambord en été."
    assert unwrapped(full, "  " + name) == ["?" + full, "?" + name]
    assert unwrapped("visiter", "  Je visite Paris.") == ["visiter", "Je visite Paris."]


def test_a_long_line_that_ends_in_a_comma_goes_on_though_it_had_room():
    assert unwrapped("un ticket, un carnet,", "un pass") == ["un ticket, un carnet, un pass"]


def test_a_line_that_might_go_on_is_left_apart_and_flagged():
    assert unwrapped("se faire vite rembourser", "quelque chose")[0].startswith("?")
    assert unwrapped("se faire très vite rembourser", "un achat") == ["?se faire très vite rembourser", "?un achat"]


def test_short_lines_stay_apart_even_after_a_preposition():
    assert unwrapped("penser à", "dormir", "de rien") == ["penser à", "dormir", "de rien"]


def test_in_a_list_with_articles_after_the_noun_each_line_is_an_entry():
    rows = ("niveau le", "paix la", "employeur l'", "espérer", "pâtes les", "payer")
    assert unwrapped(*rows) == list(rows)


def test_a_full_list_is_not_joined_to_the_next():
    rows = ("louer/acheter/construire/", "vendre", "cou, épaule, poitrine, ventre", "genou, coude")
    assert unwrapped(*rows)[1:] == ["?cou, épaule, poitrine, ventre", "?genou, coude"]


def test_an_article_after_a_comma_still_awaits_its_noun():
    assert unwrapped("prendre des photos, puis, des", "notes") == ["prendre des photos, puis, des notes"]


def test_an_indented_list_under_a_full_line_is_not_a_wrap():
    rows = ("les moyens de transport doux", "  un vélo", "  une trottinette", "rouler", "  la roue")
    assert unwrapped(*rows) == [row.strip() for row in rows]


def test_on_a_page_that_indents_its_wraps_a_flush_line_is_a_new_entry():
    wrapped = ("échanger ou bien rapporter", "  un achat")
    entries = unwrapped(*wrapped, *wrapped, "une carte de réduction jeune", "à pied")
    assert entries[2:] == ["une carte de réduction jeune", "à pied"]


@pytest.mark.parametrize(
    ("last", "first", "goes_on"),
    [
        ("prendre (le train, le car", "ou le métro)", True),
        ("louer/acheter/", "vendre", True),
        ("aller chez le", "dentiste", True),
        ("penser à", "dormir", False),
        ("un ticket,", "Les transports", False),
        ("le, la, les", "un, une", False),
        ("", "dormir", False),
    ],
)
def test_an_entry_goes_on_overleaf_only_if_it_plainly_does(last, first, goes_on):
    assert EntryEdges(FRENCH.wrap_words).continues(last, first) == goes_on


def test_an_entry_that_wraps_to_the_next_column_is_joined_and_flagged():
    columns = [
        PrintColumn([Fragment(text, Box(x, 0, x + 200, 28))], 200)
        for x, text in ((0, "voir (un film,"), (300, "un ami)"))
    ]
    (entry,) = unwrap(columns, "fr", bool)
    assert (entry.text, entry.doubtful) == ("voir (un film, un ami)", True)
