import csv
import io

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from rld_curation.entries.actions.lines import delete_lines
from rld_curation.entries.actions.structure import add_sections
from rld_curation.entries.outline import parse_outline
from rld_curation.language.lexicon import read_graded_lexicon
from rld_curation.language.typography import tidy
from rld_curation.refusal import Refusal
from rld_curation.tables.writing import FORMATS, Table, write
from tests.app.team import Team, opened, records, saved

FORMULAS = ["-euse", "= égal", "+ infinitif", "@", "==1+1", "'=déjà", "'tit"]
AWKWARD = [*FORMULAS, "nan", "VRAI", "TRUE", "4.10", "007", '"', 'a"b', "a;b", "a,b", "_x0041_", "<&>", "entry", "#N/A"]
texts = st.one_of(st.sampled_from(AWKWARD), st.text(min_size=1, max_size=30)).filter(tidy)
entries = st.fixed_dictionaries(
    {
        "text": texts,
        "pos": st.sampled_from(["", "NOM", "n.m.", "verbe"]),
        "level": st.sampled_from(["A1", "B2"]),
        "section": st.sampled_from(["4", "4.1", "4.10", "Divers"]),
        "context": st.just("") | texts,
        "page": st.none() | st.integers(0, 99_999),
        "kind": st.sampled_from(["closed", "open", "descriptor"]),
    }
)


def contents(team):
    place = ["book__level", "section__chapter", "section__code"]
    lines = team.project.lines.counted().values_list(*place, "text", "pos", "context", "page", "read_kind")
    return sorted(lines, key=str)


@pytest.mark.parametrize("format", FORMATS)
@settings(
    derandomize=True, max_examples=25, deadline=None, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
)
@given(st.lists(entries, min_size=1, max_size=8))
def test_export_then_import_preserves_any_entries(db, tmp_path, format, lines):
    team, other = Team.with_books(tmp_path), Team.empty()
    add_sections(team.lead, parse_outline("4.10 Dix\nDivers"))
    for line in lines:
        team.type(**line)
    exported = team.export("entries", format)
    other.import_(exported)
    assert contents(other) == contents(team)
    assert team.import_(exported).summary["unchanged"] == other.import_(exported).summary["unchanged"] == len(lines)


def test_text_is_never_a_live_formula(team):
    for text in FORMULAS:
        team.type(text, context=text)
    assert {cell.data_type for sheet in opened(team.export("workbook")) for row in sheet for cell in row} <= {"s", "n"}
    rows = csv.reader(io.StringIO(team.export("entries", "csv").decode("utf-8-sig")))
    assert not any(cell.startswith(("=", "+", "-", "@")) for row in rows for cell in row)


def test_csv_has_the_mark_that_excel_needs(team):
    team.type("Noël")
    exported = team.export("entries", "csv")
    assert exported.startswith(b"\xef\xbb\xbflevel,")
    assert "Noël".encode() in exported


def test_a_control_character_does_not_break_a_workbook():
    assert opened(write([Table("t", ["a", "b"], [["x\x07y", 1]])], "xlsx")).active["A2"].value == "xy"


class TestASheetEditedInExcel:
    @pytest.fixture
    def book(self, team):
        for text in ("chta", "lait"):
            team.type(text)
        return opened(team.export("workbook"))

    def test_comes_back_as_corrections_and_new_lines(self, team, book):
        sheet = book["entries"]
        sheet["F2"] = "chat"
        sheet.append([cell.value for cell in sheet[3]])
        sheet["F4"] = "chien"  # A copied row, id and all.
        summary = team.import_(saved(book)).summary
        assert [summary[name] for name in ("new", "changed", "unchanged")] == [1, 1, 1]
        assert team.texts() == ["chat", "lait", "chien"]

    def test_leaves_alone_what_the_app_has_changed_or_deleted_since(self, team, book):
        team.correct(team.project.lines.get(text="chta"), text="chat")
        delete_lines(team.lead, [team.project.lines.get(text="lait").pk])
        team.import_(saved(book))
        assert team.texts() == ["chat"]

    def test_is_refused_where_both_changed_a_line(self, team, book):
        team.correct(team.project.lines.get(text="chta"), text="chat")
        book["entries"]["F2"] = "chaton"
        with pytest.raises(Refusal, match=r"row 2: .*“chat”"):
            team.import_(saved(book))

    def test_moves_a_line_whose_section_alone_was_changed(self, team, book):
        add_sections(team.lead, parse_outline("6.1 Corps"))
        book["entries"]["C2"], book["entries"]["C3"] = "6.1", "6.2"
        team.import_(saved(book))
        moved = team.project.lines.in_printed_order().values_list("section__chapter", "section__code", "section__title")
        assert list(moved) == [("6", "6.1", "Corps"), ("6", "6.2", "")]

    def test_proposes_the_decisions_filled_in(self, team, book):
        book["conflicts"]["G2"], book["conflicts"]["H2"] = "chat", "NOM"
        team.import_(saved(book))
        assert team.project.decisions.pending().get().lemma == "chat"


def test_a_csv_that_went_through_excel_moves_and_respells_nothing(team):
    add_sections(team.lead, parse_outline("4.10 Dix"))
    team.type("vrai", "ADJ", section="4.10")
    mangled = team.export("entries", "csv").replace(b",4.10,", b",4.1,").replace(b",vrai,", b",VRAI,")
    assert team.import_(mangled).summary["unchanged"] == 1


@pytest.fixture
def curated(team):
    for text in ("zèbre", "école", "serveur", "chat (le petit)", "virgule", "Attention"):
        team.type(text, level="A2", context="une phrase du livre", page=12)
    team.type("serveuse", section="4.2")
    team.decide("serveuse", "serveur NOM")
    team.decide("virgule")
    return team


def test_the_workbook_is_ready_to_read(curated):
    book = opened(curated.get("exports", what="workbook"))
    gold = records(book["gold"])
    assert [row["lemma"] for row in gold] == ["chat", "école", "serveur", "zèbre"]
    assert (gold[2]["level"], gold[2]["freq_A1"], gold[2]["sources"]) == ("A1", 20, "serveuse (A1) | serveur (A2)")
    (merge,) = records(book["merges"])
    assert (merge["headword"], merge["proposed_by"], merge["approved_by"]) == ("serveuse", "annotator", "reviewer")
    assert [records(book[name])[0]["headword"] for name in ("absent", "conflicts")] == ["virgule", "Attention"]
    assert len(records(book["full_list"])) == 7
    assert all(sheet.freeze_panes == "A2" and sheet.auto_filter.ref for sheet in book)
    explained = {(row["sheet"], row["column"]) for row in records(book["about"]) if row["explanation"]}
    assert all((sheet.title, cell.value) in explained for sheet in book.worksheets[:-1] for cell in sheet[1])


def test_the_version_for_publication_has_no_contexts_and_no_names(curated):
    curated.type("noms de pays (une phrase)")
    book = opened(curated.export("workbook", public=True))
    cells = {str(cell) for sheet in book for row in sheet.values for cell in row}
    assert not any(context in cell for context in ("une phrase", "le petit") for cell in cells)
    assert not cells & {"annotator", "reviewer"}


@pytest.mark.parametrize("what", ["workbook", "entries", "conflicts", "full_list", "senses"])
def test_nothing_for_publication_holds_a_printed_line_a_title_or_an_open_conflict(curated, what):
    curated.type("chat : Le chat dort.")
    curated.type("un chien, une maison")
    text = str([list(sheet.values) for sheet in opened(curated.export(what, public=True))])
    assert [each for each in ("Le chat dort", "un chien", "Lieux", "Attention") if each in text] == []
    assert ("'4.1'" in text) == (what != "conflicts")


def test_gold_in_the_lexicons_layout_loads_as_a_lexicon(curated):
    exported = curated.export("flelex", "tsv")
    assert exported.decode("utf-8-sig").split("\r\n")[0].endswith("freq_total\tlevel")
    assert read_graded_lexicon(exported).get("serveur", "NOM").total == 20


def test_the_template_has_drop_down_lists_and_imports_once_filled(team):
    book = opened(team.export("template"))
    assert len(book.active.data_validations.dataValidation) == 3
    book.active.append(["A1", "4", "4.1", None, 3, "chat", "noun"])
    team.import_(saved(book))
    assert team.gold() == {"chat NOM": "A1"}


@pytest.mark.parametrize(
    ("page", "query", "column", "expected"),
    [
        ("lines", {"q": "serv"}, "entry", ["serveuse", "serveur"]),
        ("gold", {"level": "A1"}, "lemma", ["serveur"]),
        ("decisions", {"q": "virg"}, "headword", ["virgule"]),
        ("queue", {"cause": "capital"}, "headword", ["Attention"]),
        ("history", {"q": "zebre"}, "subject", ["zèbre"]),
    ],
)
def test_a_filtered_list_exports_what_it_shows(curated, page, query, column, expected):
    assert [row[column] for row in records(opened(curated.get(page, export="xlsx", **query)).active)] == expected


@pytest.mark.parametrize("sheet", ["gold", "full_list"])
def test_a_derived_sheet_is_not_taken_for_entries(curated, sheet):
    with pytest.raises(Refusal, match="derived"):
        curated.import_(curated.export(sheet, "csv"))
