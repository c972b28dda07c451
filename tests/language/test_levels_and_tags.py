import pytest

from rld_curation.language.levels import parse_level
from rld_curation.language.profiles.spanish import FREELING
from rld_curation.language.tags import OTHER, TAGS, map_tag, parse_pos

LEVEL_SPELLINGS = {
    "A1": ["a1", "Niveau A1", "A 1", "A1.1", "A1 (découverte)", "Breakthrough", "niveau_a1"],
    "B1": ["Niveau seuil", "B1+", "DELF B1"],
    "B2": ["level b2", "Avancé", "B-2"],
    "": ["", "A3", "A1/A2", "A1-A2", "Feuil1", "4.1", "A12"],
}
POS_SPELLINGS = {
    "NOM": ["n.m.", "n. f. pl.", "Noms", "nom féminin", "nf", "m", "sustantivo", "noun", "Les noms"],
    "VER": ["v.", "v. tr.", "Verbes", "verbe pronominal", "v. pron.", "verbo", "locution verbale"],
    "ADJ": ["adj.", "Adjectifs", "adjetivos", "adj. et n.", "adjectif numéral"],
    "ADV": ["loc. adv.", "adverbs"],
    "DET": ["déterminant", "article défini", "adjectif possessif", "DET:ART"],
    "KON": ["conjonction de subordination", "conjunciones"],
    "PRP": ["prép.", "PRP:det"],
    "PRO": ["pronom personnel"],
    "INT": ["interj."],
    "": ["", "?", "noms de pays", "cuisine", "pl."],
}


@pytest.mark.parametrize(("level", "spellings"), LEVEL_SPELLINGS.items())
def test_levels_are_read_in_their_usual_spellings(level, spellings):
    assert {text: parse_level(text) for text in spellings} == dict.fromkeys(spellings, level)


@pytest.mark.parametrize(("tag", "spellings"), POS_SPELLINGS.items())
def test_parts_of_speech_are_read_as_printed(tag, spellings):
    assert {text: parse_pos(text) for text in spellings} == dict.fromkeys(spellings, tag)


def test_the_nine_tags_stand_for_themselves():
    assert tuple(map(parse_pos, TAGS)) == TAGS


def test_proper_nouns_and_dirty_tags_are_other():
    assert [map_tag(tag, FREELING) for tag in ("NCF", "NP0", "NCF SP")] == ["NOM", OTHER, OTHER]
