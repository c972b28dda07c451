import datetime
import gzip
import io
import zipfile

import pytest
import xlwt
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl.styles import Font

from rld_curation.entries.actions.lines import delete_lines
from rld_curation.exchange import undoing
from rld_curation.exchange.headers import recognise
from rld_curation.refusal import Refusal
from rld_curation.tables import sheets
from tests.app.team import saved, workbook

HEADER = ["level", "section", "entry", "pos"]


def lines(team, *fields):
    return list(team.project.lines.counted().in_printed_order().values_list(*fields))


@pytest.mark.parametrize(
    "content",
    [
        "\ufeffmot,niveau,nature\ncœur,A1,nom".encode(),
        " MOT ;Niveau CECR;Catégorie  grammaticale\r\ncœur;a1;n.m.\r\n;;\r\n".encode(),
        "entrée\tniveau\tcatégorie\ncœur\tNiveau A1\tNoms".encode(),
        "mot\tniveau\tnature\r\ncœur\tA1\tnom\r\n".encode("utf-16"),
        "entrée;niveau;nature\r\ncœur;A1;nom\r\n".encode("cp1252"),
        "Vocabulaire, relevé en mai\n\nWord,Level,Part of speech\ncœur,A1,noun".encode(),
        "entrée;niveau;catégorie grammaticale\r\ncœur;A1;nom\r\n".encode("mac_roman"),
        "sep=;\nmot;niveau;nature\ncœur;A1;nom".encode(),
        "mot,niveau,nature\rcœur,A1,nom\rmot,niveau,nature".encode(),
        saved(workbook(Feuil1=[["Vocabulaire"], [], [None, "mot", "niveau", "nature"], [None, "cœur", "A1", "nom"]])),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_result(team, content):
    team.import_(content)
    assert (team.texts(), team.gold()) == (["cœur"], {"cœur NOM": "A1"})


def test_an_old_excel_file_is_read(team):
    book = xlwt.Workbook()
    sheet = book.add_sheet("A2")
    for row, cells in enumerate([["mot", "nature"], ["école", "nom"]]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save(file := io.BytesIO())
    team.import_(file.getvalue())
    assert team.gold() == {"école NOM": "A2"}


def test_combining_accents_and_no_break_spaces_give_the_same_words(team):
    team.import_("mot,niveau\nécole,A1\nAttention !,A1")
    assert team.import_("mot,niveau\ne\u0301cole,A1\nAttention\u00a0!,A1").summary["unchanged"] == 2


def test_words_that_look_like_missing_values_are_words(team):
    words = ["nan", "null", "NA", "None", "nul"]
    team.import_("mot,niveau\n" + "\n".join(f"{word},A1" for word in words))
    assert team.texts() == words


@pytest.mark.parametrize("cells", [(True, False), ("VRAI", "FAUX")])
def test_truth_values_are_the_words_they_were(team, cells):
    team.import_(saved(workbook(A1=[["mot", "nature"], *([cell, "adj"] for cell in cells)])))
    assert team.gold() == {"vrai ADJ": "A1", "faux ADJ": "A1"}


def test_a_stray_quote_swallows_no_row(team):
    team.import_('mot\tniveau\n"\tA1\nchat\tA1\n"bon\tA1\nchien\tA1')
    assert team.texts() == ['"', "chat", '"bon', "chien"]


def test_sections_keep_their_code_and_sort_by_number(team):
    team.import_("level,section,entry\nA1,4.10,c\nA1,4.1,a\nA1,4.9,b")
    assert lines(team, "section__code", "text") == [("4.1", "a"), ("4.9", "b"), ("4.10", "c")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (saved(workbook(S=[HEADER, ["A1", datetime.date(2024, 1, 4), "chat"]])), "sheet S, row 2, cell B2: .* a date"),
        ("level;section;entry\nA1;04-janv;chat", "cell B2: .* a date"),
        (saved(workbook(S=[HEADER, ["A1", 4.9, "chat"], ["A1", 4.10, "lait"]])), "cell B3: .* may be 4.10"),
        (saved(workbook(S=[HEADER, ["A1", "4.1", "#NAME?"]])), "row 2"),
        ("level,entry,pos\nA1,chat, chien,nom", "row 2.*more cells"),
        ("level,section,entry\nA1,4.9,a\nA1,4.1,b\nA1,4.11,c", "may be 4.10"),
        ("entry,pos\nchat,nom", "level"),
        ("a,b\n1,2", "No column"),
        ("level,entry", "no entries"),
        (b"", "empty"),
        (saved(workbook(S=[HEADER, *(["A1", code, "x"] for code in (4.1, 4.8, 4.10, 4.11))])), "cell B4: .* 4.10"),
        ("level;section;entry\nA1;4,9;a\nA1;4,1;b", "cell B3: .* may be 4.10"),
        ("level,section,entry\nA1,#DIV/0!,a", "cell B2: .* formula"),
        ("level,entry\nA1,14-juil", "cell B2: .* a date"),
        (saved(workbook(S=[HEADER, ["A1", "4.1", 0.5]])), "cell C2: .* number 0.5"),
        ("level,entry\nA1,a\n,b\nB2,c\nA2,d", "cell A3: The level is missing"),
        ("mot,A1,A2\nchat,x,\nlait,12,", "row 3: “A1: 12” is not a level"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0", "not text"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_what_is_ambiguous_or_wrong_gets_a_message_naming_the_cause(team, content, message):
    with pytest.raises(Refusal, match=f"(?s){message}"):
        team.import_(content)
    assert team.texts() == []


def test_formatting_down_to_the_last_row_is_no_entry(team):
    book = workbook(S=[HEADER, ["A1", "4.1", "chat", "nom"]])
    book["S"]["C1048576"].font = Font(bold=True)
    assert team.import_(saved(book)).summary["new"] == 1


def test_every_sheet_is_read_and_its_name_gives_the_level(team):
    book = workbook(A1=[["Vocabulaire"], [], ["mot"], ["chat"]], A2=[["lait"], ["chien"]], Notes=[["À relire"]])
    notes = " ".join(team.import_(saved(book)).summary["notes"])
    assert lines(team, "book__level", "text") == [("A1", "chat"), ("A2", "lait"), ("A2", "chien")]
    assert "name gives the level" in notes
    assert "“Notes”" in notes


@pytest.mark.parametrize("merged", [False, True])
def test_a_level_or_section_written_once_applies_below_and_the_preview_says_so(team, merged):
    book = workbook(S=[HEADER, ["A2", "4.2", "chat", "nom"], [None, None, "lait"], [None, "4.1"], [None, None, "x"]])
    if merged:
        book["S"].merge_cells("A2:A5")
        book["S"].merge_cells("B2:B3")
    assert "from the row above" in " ".join(team.import_(saved(book)).summary["notes"])
    expected = [("A2", "4.1", "x"), ("A2", "4.2", "chat"), ("A2", "4.2", "lait")]
    assert lines(team, "book__level", "section__code", "text") == expected


def test_a_plain_list_is_one_line_an_entry_commas_and_all(team):
    team.import_("bébé, enfant, lait\nmot\n\nserveur,se\nentrée\n", defaults={"level": "A1", "section": "4.1"})
    assert team.texts() == ["bébé, enfant, lait", "mot", "serveur,se", "entrée"]


def test_a_theme_finds_the_section_with_that_title(team):
    team.import_("niveau,thème,mot\nA1,temps,été\nA1,Animaux,chat")
    assert lines(team, "section__code", "text") == [("4.2", "été"), ("Animaux", "chat")]


def test_another_programs_id_overwrites_nothing(team):
    line = team.type("chat")
    team.import_(f"id,level,section,entry\n{line.pk},A1,4.1,chien\n{line.uid},A1,4.1,lait")
    assert team.texts() == ["chat", "chien", "lait"]


def test_a_second_import_adds_nothing_and_a_repeated_line_stays_twice(team):
    content = "level,section,entry,pos\nA1,4.1,chat,nom\nA1,4.1,chat,nom\nA1,4.1,chta,nom"
    team.import_(content)
    team.correct(team.project.lines.get(text="chta"), text="chien", context="un gros chien")
    assert team.import_(content).summary["unchanged"] == 3
    assert team.texts() == ["chat", "chat", "chien"]


def test_one_bad_row_among_8000_imports_nothing_and_all_are_named(team):
    rows = [["A1", "9.1", f"mot{number}", "nom"] for number in range(8000)]
    rows[4000][0], rows[7999][3] = "Z9", "bidule"
    with pytest.raises(Refusal) as refusal:
        team.import_(saved(workbook(Livre=[HEADER, *rows])))
    assert str(refusal.value).splitlines()[1:] == [
        "sheet Livre, row 4002, cell A4002: “Z9” is not a level from A1 to C2.",
        "sheet Livre, row 8001, cell D8001: “bidule” is not a part of speech. Correct it, or leave it empty.",
    ]
    assert (team.texts(), team.project.sections.count()) == ([], 3)


def test_files_past_the_limits_are_refused(team, monkeypatch):
    monkeypatch.setattr(sheets, "MAX_ROWS", 10)
    monkeypatch.setattr(sheets, "MAX_UNPACKED_BYTES", 2**20)
    with zipfile.ZipFile(bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * 2**21)
    for content in (b"a" * (sheets.MAX_BYTES + 1), b"chat\n" * 11, bomb.getvalue(), gzip.compress(b" " * 2**21)):
        with pytest.raises(Refusal, match="limit"):
            team.import_(content)


def test_the_preview_changes_nothing_and_takes_a_mapping_and_a_default(team):
    team.post("imports", file=SimpleUploadedFile("list.csv", "n,词,页\n1,chat,12\n2,lait,13".encode()))
    team.work()
    batch = team.project.batches.get()
    assert "No column is known" in team.get("batch", batch.pk).text
    team.post("batch_options", batch.pk, header=["n", "词", "页"], field=["", "entry", "page"], level="A2", pos="NOM")
    team.work()
    assert (team.get("batch", batch.pk).context["summary"]["new"], team.texts()) == (2, [])
    team.post("apply_batch", batch.pk)
    team.work()
    assert lines(team, "book__level", "text", "page", "pos") == [("A2", "chat", 12, "NOM"), ("A2", "lait", 13, "NOM")]


def test_undoing_an_import_takes_back_all_but_what_was_corrected_since(team):
    team.import_("level,section,entry,pos,page\nA1,4.1,chat,nom,1")
    batch = team.import_(
        "level,section,entry,pos,page,lemma\nA1,4.1,chat,nom,2,\nA1,4.1,serveuse,nom,2,serveur\nA1,4.1,lati,nom,2,"
    )
    assert [batch.summary[name] for name in ("new", "changed", "proposals")] == [2, 1, 1]
    team.correct(team.project.lines.get(text="lati"), text="lait")
    assert len(undoing.undo(team.lead, batch).corrected_since) == 1
    assert lines(team, "text", "page") == [("chat", 1), ("lait", 2)]
    assert not team.project.decisions.pending().exists()


def test_only_the_lead_imports_a_new_book(team):
    with pytest.raises(Refusal, match="no C1 book"):
        team.import_("level,entry\nC1,chat", by=team.annotator)
    team.import_("level,entry\nC1,chat")
    assert team.book("C1")


def test_short_files_in_utf8_or_windows_1252_are_never_garbled(team):
    for text, encoding in (("grand ≠ petit", "utf-8"), ("cœur", "cp1252"), ("x\n" * 200_000 + "été\n", "cp1252")):
        assert sheets.read_sheets(text.encode(encoding))[0].text == text


def test_words_that_are_also_headers_stay_in_a_list(team):
    words = ["école", "crayon", "mot, phrase, titre", "stylo"]
    team.import_("\n".join(words), defaults={"level": "A1"})
    team.import_("mot\nchat\nmot", defaults={"level": "A2"})
    assert team.texts() == [*words, "chat", "mot"]


def test_two_stray_quotes_merge_no_rows_but_a_cell_may_hold_lines(team):
    team.import_('mot;niveau\n"ouf;A1\nrue;A1\nbof";A1\n"deux\nlignes";A1')
    assert team.texts() == ['"ouf', "rue", 'bof"', "deux", "lignes"]


def test_a_repeated_line_is_matched_by_its_context(team):
    header = "level,section,entry,context\n"
    team.import_(header + "A1,4.1,cuisinière,appareil\nA1,4.1,cuisinière,personne")
    assert team.import_(header + "A1,4.1,cuisinière,personne").summary["unchanged"] == 1


def test_what_a_typed_line_once_said_does_not_hide_a_new_one(team):
    team.correct(team.type("chat"), text="chien")
    team.import_("level,section,entry,pos\nA1,4.1,chat,nom")
    assert team.texts() == ["chien", "chat"]


def test_an_old_file_brings_back_neither_a_typo_nor_a_deleted_line(team):
    original = "level,section,entry\nA1,4.1,jardn\nA1,4.1,chat"
    team.import_(original)
    team.import_(team.export("entries", "csv").replace(b",jardn,,", b",jardin,,"))
    delete_lines(team.lead, [team.project.lines.get(text="chat").pk])
    assert "(jardn, chat)" in team.import_(original).summary["notes"][-1]
    assert team.texts() == ["jardin"]


def test_imports_undone_in_turn_leave_no_line_or_section_and_can_be_made_again(team):
    original = "level,section,entry\nA1,7.1,jardn"
    first = team.import_(original)
    second = team.import_(team.export("entries", "csv").replace(b",jardn,,", b",jardin,,"))
    with pytest.raises(Refusal, match="Undo that first"):
        undoing.undo(team.lead, first)
    assert [undoing.undo(team.lead, batch).corrected_since for batch in (second, first)] == [[], []]
    assert (team.texts(), team.project.sections.tree().count()) == ([], 3)
    assert team.import_(original).summary["new"] == 1


def test_a_new_chapter_does_not_inherit_the_last_ones_section(team):
    team.import_("niveau;chapitre;section;mot\nA1;13;2;figue\nA1;14;;datte")
    assert lines(team, "section__chapter", "section__code") == [("13", "2"), ("14", "14")]


def test_a_zip_with_a_damaged_version_byte_is_refused(team):
    data = bytearray(saved(workbook(Livre=[HEADER])))
    data[data.index(b"PK\x01\x02") + 6] = 0xFF
    with pytest.raises(Refusal, match="damaged"):
        team.import_(bytes(data))


def far_ods():
    rows = '<table:table-row table:number-rows-repeated="1048575"/><table:table-row>'
    cells = '<table:table-cell table:number-columns-repeated="25"/><table:table-cell office:value-type="string"/>'
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("content.xml", f"<table:table>{rows}{cells}</table:table-row></table:table>")
    return file.getvalue()


def test_a_stray_cell_in_the_far_corner_is_named_before_the_sheet_is_loaded(monkeypatch):
    book = workbook(Livre=[HEADER])
    book["Livre"]["Z1048576"] = "x"
    monkeypatch.delattr(sheets, "CalamineWorkbook")
    for data in (saved(book), far_ods()):
        with pytest.raises(Refusal, match="Z1048576"):
            sheets.read_sheets(data)


@pytest.mark.parametrize("headers", ["mot,word", "word,expression", "terme,palabra", "entrée,mot", "vedette,term"])
def test_of_two_columns_that_may_hold_the_entries_the_surer_is_read(headers):
    assert (recognise(headers.split(","))["entry"], recognise(headers.split(",")[::-1])["entry"]) == (0, 1)
