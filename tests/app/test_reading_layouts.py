"""What each kind of layout is read as. A table is written here as rows parted by " / ", of cells parted by "|"."""

import io

import docx
import pytest

from rld_curation.exchange.file_rows import read_rows, read_words
from rld_curation.exchange.options import Options
from rld_curation.language.tags import parse_pos
from rld_curation.tables.sheets import read_sheets
from tests.app.team import saved, workbook


def cells(table):
    return [[cell or None for cell in row.split("|")] for row in table.split(" / ")]


def sheets(**tables):
    return saved(workbook(**{name: cells(table) for name, table in tables.items()}))


def document(*blocks):
    """A block is a heading after "# ", bold after "* ", a table if it has a "|", and otherwise a paragraph."""
    book = docx.Document()
    for block in blocks:
        if "|" in block:
            rows = cells(block)
            table = book.add_table(len(rows), len(rows[0]))
            for cell, text in zip(table._cells, (text for row in rows for text in row), strict=True):
                cell.text = text or ""
        elif block.startswith("# "):
            book.add_heading(block[2:])
        else:
            book.add_paragraph().add_run(block.removeprefix("* ")).bold = block.startswith("* ")
    book.save(file := io.BytesIO())
    return file.getvalue()


def reading(content, **options):
    return read_rows(read_sheets(content if isinstance(content, bytes) else content.encode()), Options(**options))


def shown(row):
    section = "" if row.heading.code == "0" else f"[{row.heading.title or row.heading.code}]"
    return " ".join(filter(None, (row.level, section, row.entry, parse_pos(row.pos))))


def lines(content, **options):
    found = reading(content, **options)
    assert found.problems == []
    return "; ".join(map(shown, found.rows))


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (
            "Niveau A1 / Mot|Nature / tête|n.f. / Niveau A2 / Mot|Nature|Exemple / cou|n.m.|le cou",
            "A1 tête NOM; A2 cou NOM",
        ),
        (
            "Niveau A1 / Noms|Verbes / tête|manger / Niveau A2 / Verbes|Noms|Adjectifs / avaler|cou|mince",
            "A1 tête NOM; A1 manger VER; A2 avaler VER; A2 cou NOM; A2 mince ADJ",
        ),
        ("Niveau A1 / tête / Niveau A2 / Mot|Nature / cou|n.m.", "A1 tête; A2 cou NOM"),
        ("Niveau A1 / Mot / tête / Niveau A2 / Mot / cou", "A1 tête; A2 cou"),
        ("Mot|Niveau / tête|A1 / Niveau|Mot / A2|cou", "A1 tête; A2 cou"),
        ("A1|A2 / tête|cou / B1|B2 / rein|rate", "A1 tête; A2 cou; B1 rein; B2 rate"),
        ("Niveau|A1 / Mot|Nature / tête|n.f. / Niveau|A2 / Mot|Nature / cou|n.m.", "A1 tête NOM; A2 cou NOM"),
    ],
)
def test_tables_under_one_another_each_have_their_header(table, expected):
    assert lines(sheets(S=table)) == expected


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("A1||A2 / Mot|Nature|Mot|Nature / tête|n.f.|avaler|v.", "A1 tête NOM; A2 avaler VER"),
        ("Mot|Niveau||Mot|Niveau / tête|A1||cou|A2 / bras|A1", "A1 tête; A1 bras; A2 cou"),
        ("Mots A1|Nature|Mots A2|Nature / tête|n.f.|avaler|v.", "A1 tête NOM; A2 avaler VER"),
        ("tête|A1||cou|A2 / bras|A1||dos|A2", "A1 tête; A1 bras; A2 cou; A2 dos"),
        ("A1|A2 / Mot|Mot / tête|cou", "A1 tête; A2 cou"),
        ("Thème|Mot|Niveau|Mot|Niveau / Corps|tête|A1|cou|A2", "A1 [Corps] tête; A2 [Corps] cou"),
        ("Mot|Niveau|Mot|Niveau / 6.1 Corps / tête|A1|cou|A2", "A1 [Corps] tête; A2 [Corps] cou"),
    ],
)
def test_tables_side_by_side_are_all_read(table, expected):
    assert lines(sheets(S=table)) == expected


def test_tables_side_by_side_share_their_rows_and_keep_their_letters():
    content = sheets(S="Mot|Niveau|Mot|Niveau / tête|A1|cou|Z9")
    assert [word.row for word in read_words(content, "fr")] == [1, 1]
    assert reading(content).problems[0].place == "sheet S, row 2, cell D2"


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("livre|A1 / cahier|A1 / page|A2", "A1 livre; A1 cahier; A2 page"),
        ("tête|A1 / mot|A1 / exemple|A2", "A1 tête; A1 mot; A2 exemple"),
        ("Livre|A1 / Cahier|A2", "A1 Livre; A2 Cahier"),
        ("Mot|Niveau / Livre|A1", "A1 Livre"),
        ("A1|A2 / nom|verbe / prénom|âge", "A1 nom; A2 verbe; A1 prénom; A2 âge"),
        ("A1|A2 / a|b /  / mot|niveau / c|d", "A1 a; A2 b; A1 mot; A2 niveau; A1 c; A2 d"),
    ],
)
def test_words_that_name_columns_are_not_taken_for_a_header(table, expected):
    assert lines(sheets(S=table)) == expected


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("A1 (débutant)|A2 - élémentaire / tête|cou", "A1 tête; A2 cou"),
        ("Mots A1|Mots A2|Exemple A2 / tête|cou|le cou", "A1 tête; A2 cou"),
        ("A1|A2 / Noms|Noms / tête|cou / Verbes|Verbes / lire", "A1 tête NOM; A2 cou NOM; A1 lire VER"),
        ("A1|A2|B1 / tête|cou", "A1 tête; A2 cou"),
        ("Noms||Verbes / A1|A2|A1|A2 / tête|cou|lire|avaler", "A1 tête NOM; A2 cou NOM; A1 lire VER; A2 avaler VER"),
        ("Noms|Verbes|Expressions / tête||avoir mal", "B1 tête NOM; B1 avoir mal"),
        ("Noms masculins|Noms féminins / bras|tête", "B1 bras NOM; B1 tête NOM"),
        ("Mots|Verbes|Adjectifs / tête|lire|grand", "B1 tête; B1 lire VER; B1 grand ADJ"),
        ("Mot|A1|A2 / tête|✔\ufe0f / cou||x", "A1 tête; A2 cou"),
        ("Mot|Niveau / |A1|A2 / tête|x / cou||x", "A1 tête; A2 cou"),
    ],
)
def test_columns_give_their_level_or_part_of_speech(table, expected):
    assert lines(sheets(B1=table)) == expected


def test_a_column_of_two_levels_is_a_problem_until_it_is_mapped():
    content = sheets(S="B2|C1/C2 / rein|rate")
    assert [each.value for each in reading(content).problems] == ["C1/C2"]
    assert lines(content, values={"level": {"C1/C2": "C1"}}) == "B2 rein; C1 rate"


def test_what_is_above_the_header_is_named_and_a_list_there_is_a_problem():
    assert "not read: Ma liste" in " ".join(reading(sheets(A1="Ma liste / Mot|Nature / cou|n.m.")).understood.notes)
    assert [each.row for each in reading(sheets(A1="dos / nez / bras / Mot|Nature / cou|n.m.")).problems] == [1, 2, 3]


def test_the_name_of_a_sheet_may_say_more_than_its_level():
    content = sheets(**{"A1": "Mot / tête", "Vocabulaire A2": "cou", "B1 noms": "rein"})
    assert lines(content) == "A1 tête; A2 cou; B1 rein NOM"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Niveau A2 – La ville\nrue\nVocabulaire B1\nrein", "A2 [La ville] rue; B1 rein"),
        ("Partie 4 : niveau B2\nrate", "B2 rate"),
        ("A1 : tête, bras\nA2 : cou, dos", "A1 tête, bras; A2 cou, dos"),
        ("A1\nNoms : tête, bras\nVerbes : lire", "A1 tête, bras NOM; A1 lire VER"),
        ("A1\nUnité 1 : Saluer\nsalut\nII. La ville\nrue", "A1 [Unité 1 : Saluer] salut; A1 [II. La ville] rue"),
        ("A1\nLeçon 1\nsalut\nLeçon 2\nrue", "A1 [Leçon 1] salut; A1 [Leçon 2] rue"),
        (
            "A1\n=====\n\nVille\n-----\nrue\nParis\n---\n2) La maison\n- porte",
            "A1 [Ville] rue; A1 [Ville] Paris; A1 [La maison] porte",
        ),
        ("A1\nCORPS\ntête\nFAMILLE\npère", "A1 [CORPS] tête; A1 [FAMILLE] père"),
        ("A1\n1. tête\n2. Paris\n3. bras", "A1 tête; A1 Paris; A1 bras"),
        ("A1\nMot\ntête", "A1 tête"),
    ],
)
def test_headings_and_marks_are_no_entries(text, expected):
    assert lines(text) == expected


def test_words_that_look_like_headings_stay_words():
    words = ["Vitamine B1", "eau", "UNESCO", "feu", "Formule 1", "air", "Location", "nom : prénom", "- moins"]
    assert [row.entry for row in reading("\n".join(words), defaults={"level": "A1"}).rows] == words


def test_a_title_gives_its_level_but_not_to_the_blanks_of_a_column():
    assert lines(sheets(S="Vocabulaire du niveau A2 /  / Mot|Nature / cou|n.m.")) == "A2 cou NOM"
    assert lines(sheets(S="Vocabulaire A2 / Mot|Niveau / tête|A1 / bras")) == "A1 tête; A1 bras"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A1\n6.1 Corps\nVerbes\nlire\nA2\ncou", "A1 [Corps] lire VER; A2 cou"),
        ("A1\nVerbes\nlire\nExpressions\nau revoir", "A1 lire VER; A1 au revoir"),
        ("6.1 Corps\nA1\ntête\nA2\ncou\n6.2 Ville\nA1\nrue", "A1 [Corps] tête; A2 [Corps] cou; A1 [Ville] rue"),
        ("A1\nNoms\n6.1 Corps\ntête\n6.2 Ville\nrue", "A1 [Corps] tête NOM; A1 [Ville] rue NOM"),
        ("A1\n6.1 Corps\ntête\nA1\nbras", "A1 [Corps] tête; A1 [Corps] bras"),
    ],
)
def test_a_heading_ends_those_that_came_under_the_last_of_its_kind(text, expected):
    assert lines(text) == expected


@pytest.mark.parametrize("last", ["1|1", "Total : 1|Total : 1", "Total : 2 mots"])
def test_counts_are_left_out_and_named(last):
    content = sheets(S=f"A1|A2 / tête|cou / {last}", Bilan="A1|A2 / 120|230", Comptes="Niveau|Mots / A1|120 / A2|230")
    assert lines(content) == "A1 tête; A2 cou"
    notes = " ".join(reading(content).understood.notes)
    assert "totals: 3" in notes
    assert "“Bilan” is not read" in notes


def test_fewer_parts_of_speech_than_lines_in_a_cell_are_a_problem():
    (problem,) = reading(sheets(A1="Mot|Nature / tête\nlire\ngrand|n.f.\nv.")).problems
    assert "n.f., v. for 3 lines" in problem.cause


def test_a_remark_on_the_next_line_stays_with_its_word_and_a_lone_bullet_goes():
    content = sheets(A1="Mot / avocat\n(métier)\n(se) laver / • oncle")
    assert lines(content) == "A1 avocat (métier); A1 (se) laver; A1 oncle"


@pytest.mark.parametrize(
    ("blocks", "expected"),
    [
        (["Mot|Nature / pain|n.m.", "entrée", "plat"], "A1 pain NOM; A1 entrée; A1 plat"),
        (["tête\tn.f.", "bras\t\tn.m."], "A1 tête NOM; A1 bras NOM"),
        (["tête", "Mot\tNature", "bras\tn.m."], "A1 tête; A1 bras NOM"),
        (["* Le corps", "tête", "* bras"], "A1 [Le corps] tête; A1 [Le corps] bras"),
        (["* Un", "* Deux", "* Trois", "* Quatre"], "A1 Un; A1 Deux; A1 Trois; A1 Quatre"),
        (["rouge|vert|bleu / noir|gris|"], "A1 rouge; A1 vert; A1 bleu; A1 noir; A1 gris"),
        (["entrée|starter / lait|milk"], "A1 entrée; A1 lait"),
    ],
)
def test_a_word_document_loses_no_word(blocks, expected):
    assert lines(document("# Niveau A1", *blocks)) == expected
