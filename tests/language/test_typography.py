from hypothesis import given, settings
from hypothesis import strategies as st

from rld_curation.language.typography import canonical, fold, sort_key, tidy


def test_tidy_removes_only_what_cannot_be_seen():
    assert tidy("\ufeff  E\u0301te\u0301\u00a0!\x00\u200b\tl’œuf\n") == "Été ! l’œuf"


def test_the_shape_of_a_sign_makes_no_difference():
    assert canonical("hors‑d’œuvre") == "hors-d'oeuvre"
    assert [canonical(word) for word in ("Œuf", "ŒUF", "ex æquo")] == ["Oeuf", "OEUF", "ex aequo"]


def test_case_and_accents_tell_terms_apart_but_not_searches():
    words = ["pêche", "péché", "Pêche"]
    assert len(set(map(canonical, words))) == 3
    assert set(map(fold, words)) == {"peche"}


def test_words_sort_as_in_a_french_dictionary():
    words = ["cote", "côte", "coté", "côté", "école", "École", "portefeuille", "porte-monnaie", "zèbre"]
    assert sorted(set(words), key=sort_key) == words


@settings(derandomize=True, deadline=None)
@given(st.text())
def test_tidying_twice_changes_nothing_more(text):
    assert tidy(tidy(text)) == tidy(text)
