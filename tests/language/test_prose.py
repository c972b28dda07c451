import pytest

from rld_curation.language.matcher import Matcher
from rld_curation.language.prose.context import Lexeme
from rld_curation.language.prose.units import APART, read
from rld_curation.language.prose.vocabulary import BookWord, Vocabulary

BOOKS = {
    "fatigué": "ADJ",
    "court": "ADJ",
    "parfait": "ADJ",
    "permis": "NOM",
    "s'il vous plaît": "",
    "parce que": "KON",
    "aller-retour": "NOM",
    "pomme de terre": "NOM",
    "faire la cuisine": "VER",
    "de nouveau": "ADV",
    "à cause de": "PRP",
    "France": "NOM",
}


@pytest.fixture(scope="module", params=["with Lexique", "without"])
def french(request, flelex, lexique):
    matcher = Matcher("fr", flelex, None if request.param == "without" else lexique)
    return Vocabulary(matcher, [BookWord(key, tag, Lexeme(key, tag)) for key, tag in BOOKS.items()])


@pytest.fixture(scope="module")
def spanish(elelex):
    return Vocabulary(Matcher("es", elelex), [])


def lemmas(text, vocabulary, choices=None):
    return "|".join("*" if unit.is_name else unit.lexeme.lemma for unit in read(text, vocabulary, choices or {}))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Elle est fatiguée.", "elle|être|fatigué"),
        ("Ce film est court et parfait.", "ce|film|être|court|et|parfait"),
        ("fatigué\ncourt\nparfait\npermis", "fatigué|court|parfait|permis"),
        ("vingt-deux chats et une nouvelle voiture", "chat|et|un|nouveau|voiture"),
        ("Il court.", "il|courir"),
        ("A-t-il son permis ?", "avoir|il|son|permis"),
        ("A-t-il déjà permis cela ?", "avoir|il|déjà|permettre|cela"),
        ("Il porte la porte.", "il|porter|le|porte"),
        ("S’il vous plaît, parce qu’il pleut", "s'il vous plaît|parce que|il|pleuvoir"),
        ("des allers-retours, des pommes de terre", "du|aller-retour|du|pomme de terre"),
        ("une pomme, de terre", "un|pomme|de|terre"),
        ("Nous faisons la cuisine à cause du froid.", "nous|faire la cuisine|à cause de|froid"),
        ("de nouveaux amis", "de|nouveau|ami"),
        ("Il peut être là, peut-être.", "il|pouvoir|être|là|peut-être"),
        ("Marie habite à Madrid avec Jean-Pierre et M. Blanc.", "*|habiter|à|*|avec|*|et|*"),
        ("France", "*"),
        ("Les Français", "le|français"),
        ("le 1er à 8h30, 8 h 30, XIXe, 3,5 www.exemple.fr", "le|à"),
        ("une e\u0301cole, une mai\xadson aujourd’hui", "un|école|un|maison|aujourd'hui"),
    ],
)
def test_french(french, text, expected):
    assert lemmas(text, french) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("María va al centro comercial del barrio.", "*|ir|a|centro comercial|de|barrio"),
        ("los centros comerciales de Madrid", "el|centro comercial|de|*"),
        ("Juan vino con el vino.", "*|venir|con|el|vino"),
        ("Hemos hecho la compra.", "haber|hacer|el|compra"),
        ("Dámelo, quiero decirle algo.", "dar|querer|decir|algo"),
    ],
)
def test_spanish(spanish, text, expected):
    assert lemmas(text, spanish) == expected


def test_an_expression_is_taken_apart_and_put_together_again(french):
    text = "pommes de terre"
    assert lemmas(text, french, {0: APART}) == "pomme|de|terre"
    (whole,) = read(text, french, {0: APART})[0].regroupings
    assert lemmas(text, french, {0: whole}) == "pomme de terre"


def test_a_name_can_be_read_as_a_word(french):
    assert lemmas("avec Pierre", french, {1: Lexeme("pierre", "NOM")}) == "avec|pierre"
