from collections import Counter

import pytest

from rld_curation.language.lexique import Analysis, Lexique, read_lexique
from rld_curation.refusal import Refusal
from tests.language.samples import paper_scale_gold

OFFICIAL = """ortho\tlemme\tcgram\tgenre\tnombre\tfreqlemfilms2\tfreqfilms2\tinfover
a\tavoir\tAUX\t\t\t10\t4\tind:pre:3s;
a\tavoir\tVER\t\t\t5\t2\tind:pre:3s;
eu\tavoir\tVER\tm\ts\t5\t1\tpar:pas;
sœurs\tsœur\tNOM\tf\tp\t2.5\t1\t
FAUX\tFAUX\tADJ\tm\t\t7\t3\t
"""


def test_the_official_layout_is_read_and_survives_storage():
    lexique = Lexique.loads(read_lexique(OFFICIAL.encode()).dumps())
    assert len(lexique) == 5
    assert set(lexique.lemmas()) == {("avoir", "VER", 15), ("soeur", "NOM", 2.5), ("faux", "ADJ", 7)}
    assert lexique.has("sœur", "NOM")
    assert lexique.has("faux", "ADJ")
    assert not lexique.has("sœur", "ADJ")
    assert lexique.frequency("frère", "NOM") == 0
    assert lexique.readings("eu")[0].participle


def test_version_4_is_read():
    rows = [
        "1_Mot|2_Phono|4_Lemme|5_Cgram|6_CgramOrtho|7_Genre|8_Nombre|9_InfoVER|10_FreqMot|11_FreqOrtho|12_FreqLemme",
        "lues|ly|lire|VER|VER|f|p|par:pas:|2|3|50",
        "lisons|liz§|lire|VER|VER||p|ind:pre:1,imp:pre:1|4|4|50",
        "élèves|elEv|élève|NOM|NOM,VER|e|p||7|8|20",
    ]
    lexique = read_lexique("\n".join(rows).replace("|", "\t").encode())
    assert lexique.readings("lues") == [Analysis("lire", "VER", True, True, True, 2)]
    assert lexique.readings("lisons") == [Analysis("lire", "VER", frequency=4)]
    assert lexique.readings("élèves") == [Analysis("élève", "NOM", plural=True, frequency=7)]
    assert lexique.frequency("lire", "VER") == 50


def test_a_file_with_other_tags_is_refused():
    with pytest.raises(Refusal, match="cgram column"):
        read_lexique(b"ortho,lemme,cgram,freqlemfilms2\nchat,chat,noun,1")


def test_another_kind_of_file_is_refused():
    with pytest.raises(Refusal, match="not Lexique"):
        read_lexique(b"word,tag\nchat,NOM\n")


def test_the_simulated_book_meets_lexique_as_the_papers_did(lexique):
    gold = paper_scale_gold()
    assert len(gold) == 4334
    levels = Counter(level for row, level in gold.items() if lexique.has(*row))
    assert levels == {"A1": 789, "A2": 573, "B1": 1158, "B2": 1778}
