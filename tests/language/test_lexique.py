from collections import Counter

import pytest

from rld_curation.language.lexique import Lexique, read_lexique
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


def test_another_kind_of_file_is_refused():
    with pytest.raises(Refusal, match="not Lexique"):
        read_lexique(b"word,tag\nchat,NOM\n")


def test_the_simulated_book_meets_lexique_as_the_papers_did(lexique):
    gold = paper_scale_gold()
    assert len(gold) == 4334
    levels = Counter(level for row, level in gold.items() if lexique.has(*row))
    assert levels == {"A1": 789, "A2": 573, "B1": 1158, "B2": 1778}
