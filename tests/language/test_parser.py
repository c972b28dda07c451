import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rld_curation.language.conventions import Conventions
from rld_curation.language.hints import hint_for
from rld_curation.language.matcher import Matcher
from rld_curation.language.notation import Kind, Word, written_words
from tests.language.samples import lexicon_of, shared_rows

LEXICON = lexicon_of(
    "comte/NOM comtesse/NOM porte/NOM écrire/VER lire/VER rêver/VER fier/ADJ fier/VER neuf/ADJ tout_à_coup/ADV"
)
FRENCH = Matcher("fr", LEXICON, None)
SPANISH = Matcher("es", lexicon_of("lavar/VER"), None)
seeded = settings(derandomize=True, deadline=None, max_examples=300)

# What is printed, then its words, each with the tag that the notation gives.
LINES = {
    "la lampe|lampe la|lampe (la)|lampe, la|lampe n.f.|n.f. lampe|lampe, n. f.|lampe (f)|des lampe(s)": "lampe/NOM",
    "l’élève|élève l' (m/f)|un/une élève|un ou une élève|un(e) élève|élève le/la|élève n.m./n.f.": "élève/NOM",
    "de l'huile|de la huile|l' huile (n.f., fam.)": "huile/NOM",
    "coiffeur(euse)|coiffeur, -euse|coiffeur,se|coiffeur/euse|coiffeur -euse|coiffeur·euse": "coiffeur/",
    "client.e|client·e·s|client-e|client (e)|client(e)(s)|client, e|client*|client²|client (2)|1. client": "client/",
    "neuf, neuve|neuf/neuve|neuf/neuve ?|neuf (neuve)|neuf, ve|« neuf »|(neuf)": "neuf/",
    "se lever|lever (se)|(se) lever|lever, se|lever v.|se lever (de)": "lever/VER",
    "rêver de|rêver de qqch|rêver à quelqu'un|rêver de + inf.|rêver de qn / de qch.|rêver de faire qch": "rêver/VER",
    "fier de qqn": "fier/",
    "Chic !": "Chic/INT",
    "le comte / la comtesse|comte le; comtesse la": "comte/NOM comtesse/NOM",
    "port, porte|port ≠ porte|port - porte": "port/ porte/",
    "un, deux, trois": "un/ deux/ trois/",
    "le, la, les": "le/ la/ les/",
    "me, te, se": "me/ te/ se/",
    "près de": "près_de/",
    "un peu": "un_peu/",
    "vingt et un": "vingt_et_un/",
    "Le Mans": "Le_Mans/",
    "km/h": "km/h/",
    "porte(-)clé": "porte-clé/",
    "RER réseau express régional le": "RER/NOM",
    "lire/écrire une lettre": "lire_une_lettre/ écrire_une_lettre/",
    "ranger sa / la chambre": "ranger_sa_chambre/ ranger_la_chambre/",
    "le bijou pl bijoux|bijou n.m., pl. bijoux|un bijou (pl. bijoux)": "bijou/NOM",
    "un porte - monnaie|le porte - monnaie": "porte-monnaie/NOM",
    "(in)connu": "connu/ inconnu/",
    "la photo(graphie)": "photo/NOM photographie/NOM",
    "la souris(animal)|la souris : La souris court.|la souris « une souris grise »": "souris/NOM",
    "une salle à manger|salle à manger|salle à manger n.f.": "salle_à_manger/",
    "les cheveux longs / courts|cheveux longs/courts": "cheveux_longs/ cheveux_courts/",
    "lire un livre / le journal": "lire_un_livre/ lire_le_journal/",
    "un verre de vin / de lait|un verre de vin/lait": "verre_de_vin/ verre_de_lait/",
    "un directeur, une directrice d'école": "directeur_d'école/ directrice_d'école/",
    "pomme de terre / patate": "pomme_de_terre/ patate/",
    "avec/sans sucre": "avec_sucre/ sans_sucre/",
    "un kilo de…": "kilo/NOM",
    "Le Maroc": "Maroc/NOM",
    "raison (avoir)": "raison/ avoir_raison/",
    "pain : baguette, pain de mie": "pain/ baguette/ pain_de_mie/",
    "pain : du pain frais, du pain dur": "pain/",
    "pain/pomme de terre": "pain/ pomme_de_terre/",
    "fromage/pain grillé": "fromage/ pain_grillé/",
    "allumer / éteindre la lumière": "allumer_la_lumière/ éteindre_la_lumière/",
    "dormir / prendre une douche": "dormir/ prendre_une_douche/",
    "ne … pas / plus / jamais": "ne_…_pas/ ne_…_plus/ ne_…_jamais/",
    "24 h/24, ouvert 7j/7": "24_h/24/ ouvert_7j/7/",
    "à droite/gauche": "à_droite/ à_gauche/",
    "le père - mère": "père/NOM mère/",
    "Quelle heure est-il ? Il est midi.": "Quelle_heure_est-il/ Il_est_midi/",
    "ami/e proche|ami, -e proche": "ami_proche/",
}


def words(matcher, text, pos=""):
    return " ".join(f"{word.headword.replace(' ', '_')}/{word.tag}" for word in matcher.parse(text, pos).words)


@pytest.mark.parametrize(("text", "expected"), [(text, LINES[texts]) for texts in LINES for text in texts.split("|")])
def test_headwords_and_tags_are_found_in_the_notation(text, expected):
    assert words(FRENCH, text) == expected


def test_spanish_has_its_own_articles_endings_and_pronouns():
    line = "el/la artista, niño/a, doctor, ra, lavarse, peinar(se)"
    assert words(SPANISH, line) == "artista/NOM niño/ doctor/ lavar/VER peinar/VER"
    assert words(SPANISH, "lavarse") == "lavar/VER"


def test_a_language_without_a_grammar_still_has_lists_and_brackets():
    assert words(Matcher("xx", LEXICON, None), "kot (m.), kota; pies") == "kot/NOM kota/ pies/"


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        ("lavar ~ la ropa/los platos", "lavar la ropa | lavar los platos | ~ lavar | ~ ropa NOM | ~ platos NOM"),
        ("té ~ con/sin ~ limón, café", "té con limón | té sin limón | ~ té | ~ limón | café"),
        ("ir a ~ el cine", "ir al cine | ~ ir | ~ cine NOM"),
        ("tapa ~ (de plástico)", "tapa de plástico | tapa | ~ plástico"),
        ("pago ~ (i)legal/a plazo fijo", "pago legal | pago ilegal | pago a plazo fijo | ~ pago | ~ legal | ~ ilegal"),
    ],
)
def test_a_combination_gives_its_expansions_and_its_single_words(text, summary):
    notation = SPANISH.parse(text)
    assert (notation.summary, notation.unread) == (summary, "")
    assert [word[:2] for word in written_words(summary)] == [word[:2] for word in notation.words]


@pytest.mark.parametrize(
    ("text", "expressions"),
    [
        ("agua ~ con/sin gas", "agua con gas|agua sin gas"),
        ("sacar ~ buenas/malas notas", "sacar buenas notas|sacar malas notas"),
        ("estar de ~ buen/mal humor", "estar de buen humor|estar de mal humor"),
        ("carne ~ de cerdo/ternera/pollo", "carne de cerdo|carne de ternera|carne de pollo"),
        ("café ~ con leche/cortado", "café con leche|café cortado"),
        ("carne ~ a la brasa/asada", "carne a la brasa|carne asada"),
        ("pollo ~ frito/a la brasa", "pollo frito|pollo a la brasa"),
        ("ser ~ alto/a/simpático, -a", "ser alto|ser simpático"),
        ("ir ~ a corto/a mayor", "ir a corto|ir a mayor"),
        ("juez ~ de paz/instructor/de menores", "juez de paz|juez instructor|juez de menores"),
        ("hermano/a mayor", "hermano mayor"),
        ("a la derecha/izquierda (de)", "a la derecha|a la izquierda"),
        ("tomar ~ el bus / ~ el tren", "tomar el bus|tomar el tren"),
    ],
)
def test_alternatives_share_their_tails_and_prepositions_and_lose_their_endings(text, expressions):
    nouns = "cerdo/NOM ternera/NOM pollo/NOM leche/NOM brasa/NOM derecha/NOM izquierda/NOM paz/NOM instructor/NOM"
    found = Matcher("es", lexicon_of(f"{nouns} mayor/ADJ cortar/VER asar/VER"), None).parse(text).words
    assert "|".join(word.headword for word in found if not word.in_combination) == expressions


def test_one_neighbour_does_not_make_a_word_the_inflection_of_another():
    matcher = Matcher("fr", lexicon_of("porte/NOM porter/VER"), None)
    line = matcher.parse("porte, porter").words
    assert [hint_for(word, line, matcher.classes) for word in line] == ["", ""]


def test_a_word_of_a_combination_has_an_expansion_as_its_context():
    assert SPANISH.parse("lavar ~ la ropa").words[-1].note == "lavar la ropa"


@pytest.mark.parametrize(
    ("text", "sign"),
    [
        ("chat ⇒ chien", "⇒"),
        ("chat > chaton", ">"),
        ("voiture syn. auto", "syn."),
        ("chat (animal", "("),
        ("bouquin (fam) livre", "(fam)"),
        ("bouquin (fam) n.m.", ""),
        ("dormir / regarder la télé", "/"),
        ("~ de terre", "~"),
        (" ~ ".join(["un/deux/trois/quatre"] * 30), "~"),
        *((text, "") for text in ("Il fait beau.", "50 %", "M. Dupont", "10 €", "donner qch. à qn.", "Ça va ? Oui")),
    ],
)
def test_notation_that_is_left_over_is_named(text, sign):
    assert FRENCH.parse(text).unread == sign


@pytest.mark.parametrize(
    ("sign", "meaning", "text", "expected"),
    [
        ("⇒", "separator", "chat⇒chien", (Word("chat", ""), Word("chien", ""))),
        ("contr.", "antonym", "jour contr. nuit", (Word("jour", ""), Word("nuit", ""))),
        ("ex.", "context", "chat (ex. : un chat, noir)", (Word("chat", "", "un chat, noir"),)),
        ("#", "ignore", "#chat", (Word("chat", ""),)),
        ("sb.", "NOM", "chat sb.", (Word("chat", "NOM"),)),
        ("f", "register", "fric (f)", (Word("fric", "", "f"),)),
        ("ex", "ignore", "exemple", (Word("exemple", ""),)),
    ],
)
def test_a_books_own_signs_are_read_as_its_lead_says(sign, meaning, text, expected):
    assert FRENCH.parse(Conventions({sign: meaning}).rewritten(text)).words == expected


def test_the_printed_part_of_speech_comes_before_the_notation():
    assert words(FRENCH, "le mien", "pronom") == "mien/PRO"


def test_context_complement_and_register_become_the_note():
    assert FRENCH.parse("écrire à qqn (une lettre)").words == (Word("écrire", "VER", "une lettre; à qqn"),)
    assert FRENCH.parse("fric fam.", "nom").words == (Word("fric", "NOM", "fam."),)


@pytest.mark.parametrize(
    ("text", "kind", "count"),
    [
        ("chat, chien", Kind.CLOSED, 2),
        ("nom de famille", Kind.CLOSED, 1),
        ("ne… jamais", Kind.CLOSED, 1),
        ("[…] chat, chien", Kind.OPEN, 2),
        ("chat, chien...", Kind.OPEN, 2),
        ("chat, chien, etc.", Kind.OPEN, 2),
        ("noms d’animaux : chat, chien", Kind.OPEN, 2),
        ("[...] noms de pays", Kind.DESCRIPTOR, 0),
        ("(adjectifs de couleur)", Kind.DESCRIPTOR, 0),
    ],
)
def test_lists_are_closed_open_or_only_described(text, kind, count):
    notation = FRENCH.parse(text)
    assert (notation.kind, len(notation.words)) == (kind, count)


def test_a_pasted_list_is_cut_between_items_and_not_inside_them():
    items = ["coiffeur, -euse", "le/la pilote", "neuf/neuve", "lire (un livre, un journal)", "chat"]
    assert FRENCH.split(", ".join(items[:3]) + ",\n\n" + "; ".join(items[3:])) == items


def test_plain_words_load_no_dictionary():
    script = (
        "import sys; from tests.language.samples import lexicon_of; from rld_curation.language.matcher import Matcher;"
        "Matcher('fr', lexicon_of('chat/NOM'), None).parse('chats', 'nom');"
        "assert not {'simplemma', 'numpy', 'pandas'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(("name", "column"), [("fr-glossary-a1.csv", "法语词条"), ("fr-exam-list.csv", "entry")])
def test_no_notation_is_left_in_the_headwords_of_real_lists(flelex, name, column):
    matcher = Matcher("fr", flelex, None)
    for row in shared_rows(f"data/{name}"):
        found = matcher.parse(row[column]).words
        assert found
        assert not any(re.search(r"[()/,;?!]|\bq(n|ch)\b", word.headword) for word in found), row[column]


SIGNS = [
    *"()[],;/-.…!·*+:=~«»' ",
    "(in)",
    " pl ",
    ", ",
    " ",
    " ",
    " - ",
    "[...]",
    "etc.",
    "n.f.",
    "(e)",
    "-euse",
    "le ",
    "l'",
    "se ",
    " à qn",
]
NONCE_WORDS = ["zorglub", "krapoutz", "wibblok", "fnurdix"]
notation = st.lists(st.sampled_from(SIGNS + [f" {word} " for word in NONCE_WORDS]), max_size=12).map("".join)


@seeded
@given(st.one_of(st.text(), notation), st.sampled_from(["", "nom", "verbe", "?"]), st.sampled_from([FRENCH, SPANISH]))
def test_any_line_with_a_letter_or_digit_has_a_word_with_candidates(text, pos, matcher):
    parsed = matcher.parse(text, pos)
    assert parsed.words or parsed.kind is Kind.DESCRIPTOR or not any(map(str.isalnum, text))
    assert all(word.headword and matcher.candidates(word.headword, word.tag) for word in parsed.words)


@seeded
@given(notation)
def test_no_word_is_dropped_silently(text):
    kept = " ".join(f"{word.headword} {word.note}" for word in FRENCH.parse(text).words)
    assert all(word in kept for word in NONCE_WORDS if word in text)


@seeded
@given(notation)
def test_splitting_keeps_every_letter_in_order(text):
    assert re.findall(r"\w", "".join(FRENCH.split(text))) == re.findall(r"\w", text)
