import pytest

from rld_curation.language.families import families


@pytest.mark.parametrize(
    ("language", "family"),
    [
        ("fr", "gros grossir"),
        ("fr", "maigre maigrir"),
        ("fr", "heureusement heureux malheureux"),
        ("fr", "possibilité possible impossible"),
        ("fr", "libération libérer"),
        ("es", "feliz infeliz felizmente"),
        ("es", "trabajo trabajar trabajador"),
    ],
)
def test_derived_words_are_a_family(language, family):
    assert families([*family.split(), "zoo"], language) == [sorted(family.split())]


@pytest.mark.parametrize("words", ["garder regarder", "mer mère", "porter importer", "escale escalier"])
def test_words_that_only_look_alike_are_not(words):
    assert families(words.split(), "fr") == []


def test_a_lemma_with_two_tags_is_not_a_family_by_itself():
    assert families(["dîner", "dîner"], "fr") == []


def test_a_language_without_rules_has_no_families():
    assert families(["work", "worker"], "en") == []
