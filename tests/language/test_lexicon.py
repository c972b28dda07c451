import io
from collections import Counter

import openpyxl
import pytest

from rld_curation.language.lexicon import GradedLexicon, Row, read_graded_lexicon
from rld_curation.language.tags import OTHER
from rld_curation.refusal import Refusal
from tests.language.samples import lexicon_of
from tests.shared import shared


def read(*rows):
    return read_graded_lexicon("\n".join(["word\ttag\tfreq_A1\tfreq_A2\tfreq_total", *rows]).encode())


def test_flelex_gives_both_columns_of_the_papers_first_table(flelex):
    used = [sum(row.frequencies[level] > 0 for row in flelex.rows) for level in range(6)]
    first = Counter(map(flelex.first_level, flelex.rows))
    assert used == [4097, 5768, 9074, 6309, 7267, 3932]
    assert [first[level] for level in flelex.levels] == [4097, 2699, 3980, 1299, 1665, 496]


def test_the_copy_that_went_through_a_spreadsheet_has_the_same_words(flelex):
    beacco = read_graded_lexicon(shared("data/FleLex_TT_Beacco.tsv").read_bytes())
    assert {row[:2] for row in beacco.rows} == {row[:2] for row in flelex.rows}


def test_lemmas_that_a_tagger_took_apart_are_whole_again(flelex_crf, elelex):
    assert flelex_crf.get("grand-mère", "NOM").lemma == "grand-mère"
    assert flelex_crf.get("d’accord", "ADV")
    assert len(elelex.get("tiempo libre", "NOM").documents) == len(elelex.levels) + 1 == 6


def test_rows_that_fall_together_are_added_unless_they_are_other():
    lexicon = read("de\tPRP\t1\t2\t3", "de\tPRP:det\t1\t0\t1", "de\tNAM\t5\t5\t5", "de\tABR\t7\t7\t7")
    assert lexicon.get("de", "PRP") == Row("de", "PRP", (2, 2), 4)
    assert [row.total for row in lexicon.rows if row.tag == OTHER] == [5, 7]


def test_a_file_saved_by_french_excel_is_read():
    text = "FLELex\n\nWORD;Tag;FREQ_A1;Freq_Total\ncœur;NOM;1,5;2,25\nété;NOM;1;1\nVRAI;ADJ;0;1\n"
    lexicon = read_graded_lexicon(text.encode("cp1252"))
    assert lexicon.get("coeur", "NOM") == Row("cœur", "NOM", (1.5,), 2.25)
    assert lexicon.get("vrai", "ADJ")


def test_boolean_cells_are_words():
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["word", "tag", "freq_A1", "freq_total"], [True, "ADJ", 1, 1], [False, "ADJ", 1, 1]):
        workbook.active.append(row)
    workbook.save(file)
    assert [row.lemma for row in read_graded_lexicon(file.getvalue()).rows] == ["vrai", "faux"]


@pytest.mark.parametrize("cell", ["beaucoup", "", "-1", "nan", "inf"])
def test_a_bad_number_is_refused_with_its_row(cell):
    with pytest.raises(Refusal, match="Row 3 "):
        read("chat\tNOM\t1\t1\t1", f"chien\tNOM\t{cell}\t1\t1")


def test_another_kind_of_file_is_refused():
    with pytest.raises(Refusal, match="not a graded lexicon"):
        read_graded_lexicon(b"entry,level\nchat,A1\n")
    with pytest.raises(Refusal, match="damaged"):
        GradedLexicon.loads(b"[]")


def test_search_puts_the_word_first_then_its_extensions_by_frequency():
    lexicon = lexicon_of("société/NOM/90 étendre/VER/5 éternel/ADJ/9 été/NOM/1 chat/NOM")
    assert [row.lemma for row in lexicon.search("ETE", 9)] == ["été", "éternel", "étendre", "société"]


def test_corrections_apply_in_order_and_leave_the_original_alone():
    lexicon = lexicon_of("ami/ADJ/5 ami/NOM/50 zut/NOM/1 bof/NOM/2")
    changes = [
        ("ami", "ADJ", "ami", "NOM"),
        ("zut", "NOM", "zut", "ADV"),
        ("zut", "ADV", "zut", "INT"),
        ("bof", "NOM", "", ""),
        ("inconnu", "NOM", "ami", "NOM"),
    ]
    assert lexicon.corrected(changes).rows == lexicon_of("ami/NOM/55 zut/INT/1").rows
    assert lexicon.get("ami", "NOM").total == 50


def test_a_lexicon_survives_storage(elelex):
    loaded = GradedLexicon.loads(elelex.dumps())
    assert (loaded.levels, loaded.rows) == (elelex.levels, elelex.rows)
