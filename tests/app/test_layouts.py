"""Files in the layouts that people use."""

import io
import zipfile

import docx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rld_curation.exchange.file_rows import read_words
from rld_curation.language.tags import parse_pos
from rld_curation.refusal import Refusal
from tests.app.team import opened, records, saved, workbook
from tests.language.samples import shared_rows
from tests.shared import shared

SAMPLES = "hidden-sheet lines-in-cell merged-entry heading-rows levels-across pos-across ticks total-row"
BODY = ["A1 6.1 tête NOM", "A1 6.1 marcher VER", "A2 6.1 dos NOM"]


def lines(team):
    rows = team.project.lines.counted().in_printed_order().values_list("book__level", "section__code", "text", "pos")
    return [" ".join(filter(None, (*row[:3], parse_pos(row[3])))) for row in rows]


@pytest.mark.parametrize("name", [*(f"{name}.xlsx" for name in SAMPLES.split()), "outline.txt", "quotes.csv"])
def test_each_sample_gives_its_lines_with_no_option(team, name):
    team.import_(shared(f"cases/sheets/{name}").read_bytes())
    expected = [row for row in shared_rows("cases/sheets/expected.csv") if row["file"] == name]
    assert [line.rsplit(" ", 1)[0] if line[-3:].isupper() else line for line in lines(team)] == [
        f"{row['level']} {row['section']} {row['entry']}" for row in expected
    ]
    read = team.project.lines.in_printed_order().values_list("entries__term__tag", flat=True)
    assert list(read) == [row["tag"] for row in expected]


def document():
    book = docx.Document()
    for text, style in (("Vocabulaire", "Title"), ("Niveau A1", "Heading 1"), ("6.1 Le corps", "Heading 2")):
        book.add_paragraph(text, style)
    book.add_paragraph("Noms", "Heading 3")
    book.add_paragraph("tête", "List Bullet")
    table = book.add_table(2, 2)
    for cell, text in zip(table._cells, ("Mot", "Nature", "marcher", "verbe"), strict=True):
        cell.text = text
    book.add_paragraph("Niveau A2", "Heading 1")
    book.add_paragraph("6.1 Le corps", "Heading 2")
    book.add_paragraph("Noms", "Heading 3")
    book.add_paragraph("dos")
    book.save(file := io.BytesIO())
    return file.getvalue()


def zipped(text):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("README.txt", "x")
        archive.writestr("list.csv", text)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        document(),
        "NIVEAU A1\n6. Notions\n6.1 Le corps\nNoms :\n- tête\nVERBES\n- marcher\n\nA2\n6.1 Le corps\nNoms\n• dos\n",
        "A1\n6.1 Le corps\nmot;nature\ntête;nom\nmarcher;verbe\nA2\n6.1 Le corps\ndos;nom",
        "Section;A1 noms;A1 verbes;A2 noms\n6.1;tête;marcher;dos\nTotal;1;1;1",
        saved(
            workbook(
                S=[[None, "A1", None, "A2"], ["Section", "Noms", "Verbes", "Noms"], ["6.1", "tête", "marcher", "dos"]]
            )
        ),
        "section,mot,Nom,Verbe,A1,A2\n6.1,tête,x,,oui,non\n6.1,marcher,,X,1,0\n6.1,dos,✓,,,x",
        'niveau,section,mot,nature\nA1,6.1,"tête\nmarcher","nom\nverbe"\nA2,6.1,dos,nom',
        "A1\t6.1\ttête\tn.f.\nA1\t6.1\tmarcher\tv.\nA2\t6.1\tdos\tn.m.",
        zipped("level,section,entry,pos\nA1,6.1,tête,nom\nA1,6.1,marcher,verbe\nA2,6.1,dos,nom"),
    ],
    ids=["word", "outline", "headings", "across", "two-tiers", "ticks", "lines", "no-header", "zip"],
)
def test_other_layouts_give_the_same_lines(team, content):
    team.import_(content)
    assert lines(team) == BODY


def test_words_that_look_like_headings_or_totals_stay_words(team):
    words = ["seuil", "nom", "Article", "1. client", "14 Juillet", "1,5 litre", "total", "Paris"]
    team.import_("\n".join(words), defaults={"level": "A1"})
    assert team.texts() == words


def test_the_lines_of_one_cell_are_one_row_to_suggest():
    words = read_words('entry\n"tête\nmain"\nchat, chien\n'.encode(), "fr")
    assert [word[:2] for word in words] == [(1, "tête"), (1, "main"), (2, "chat, chien")]


def previewed(team, content):
    team.post("imports", file=SimpleUploadedFile("file", content if isinstance(content, bytes) else content.encode()))
    team.work()
    return team.project.batches.first()


def choose(team, batch, view="batch_options", **fields):
    batch.refresh_from_db()
    team.post(view, batch.pk, shown=batch.summary["fingerprint"], **fields)
    team.work()
    batch.refresh_from_db()
    return batch.summary


def test_a_hidden_sheet_is_named_and_can_be_included(team):
    book = workbook(A1=[["mot"], ["chat"]], A2=[["mot"], ["lait"]])
    book["A2"].sheet_state = "hidden"
    batch = previewed(team, saved(book))
    assert (batch.summary["new"], batch.summary["sheets"][1]) == (1, {"name": "A2", "reason": "it is hidden."})
    assert choose(team, batch, sheet=["A1", "A2"])["new"] == 2


def test_a_value_is_mapped_once_and_remembered_and_other_rows_are_left_out_to_fix(team):
    content = "level,entry,pos\nA1,être,be-verb\nA1,suis,Be-verb\nN/A,lait,nom\nA1,chat,nom"
    batch = previewed(team, content)
    assert [(each["value"], each["count"]) for each in batch.summary["groups"]] == [("be-verb", 2), ("N/A", 1)]
    fields = {"value": ["pos:be-verb", "level:N/A"], "read_as": ["VER", "∅"]}
    assert [choose(team, batch, **fields)[name] for name in ("new", "skipped", "wrong")] == [3, 1, 0]
    choose(team, batch, "apply_batch", **fields)
    assert team.texts() == ["être", "suis", "chat"]
    (row,) = records(opened(team.get("rows_to_fix", batch.pk)).active)
    assert (row["level"], row["entry"]) == ("N/A", "lait")
    assert team.import_("level,entry,pos\nA2,sommes,be-verb").summary["new"] == 1


def test_only_the_wrong_lines_of_a_cell_are_downloaded_each_with_its_cause(team):
    batch = previewed(team, 'niveau,mot,nature\nA1,"tête\nvite\nbien","nom\ntruc\nchose"')
    batch.refresh_from_db()
    rows = records(opened(team.get("rows_to_fix", batch.pk)).active)
    assert [(row["entry"], row["problem"].split()[0]) for row in rows] == [("vite", "“truc”"), ("bien", "“chose”")]


def test_the_preview_offers_to_leave_problems_out_beside_them_and_shows_blank_cells(team):
    batch = previewed(team, "mot,nature,niveau\nchat,,A1\nlait,truc,A1")
    page = team.get("batch", batch.pk).text
    assert page.count('name="skip_problems"') == 1
    assert page.index('name="skip_problems"') < page.index("How the file was understood")
    assert "chat ¦ — ¦ A1" in page


def test_rows_that_take_a_wrong_level_from_above_are_left_out_with_it(team):
    summary = team.import_("level,entry\nZ9,a\n,b\nA1,c\n,d", skip_problems=True).summary
    assert (summary["skipped"], team.texts()) == (2, ["c", "d"])


def test_import_does_what_the_page_shows_or_previews_it_first(team):
    batch = previewed(team, "mot\nchat")
    choose(team, batch, level="A1")
    choose(team, batch, "apply_batch", level="B1")
    assert team.texts() == []
    choose(team, batch, "apply_batch", level="B1")
    assert lines(team) == ["B1 0 chat"]


def test_a_published_list_imports_whole_once_its_own_values_are_mapped(team):
    own = dict.fromkeys(("be-verb", "do-verb", "have-verb"), "VER") | {"infinitive-to": ""}
    assert team.import_(shared("data/en-cefrj.csv").read_bytes(), values={"pos": own}).summary["new"] == 7799


def test_the_ids_of_an_export_settle_sections_that_became_dates(team):
    team.type("chat")
    exported = team.export("entries", "csv")
    assert team.import_(exported.replace(b",4.1,", b",04-janv,")).summary["unchanged"] == 1
    with pytest.raises(Refusal, match="a date"):
        team.import_(exported.replace(b",4.1,", b",06-mars,"))


def test_the_version_for_publication_is_refused_by_name(team):
    team.type("chat")
    with pytest.raises(Refusal, match="publication"):
        team.import_(team.export("workbook", public=True))


@pytest.mark.parametrize(
    ("cells", "outcome"),
    [
        (",NOM,", "Attention"),
        ("attention,,", "attention"),
        (",,oui", "attention"),
        (",,link", "attention"),
        (",,∅", ""),
        (",,peut-être", "not a decision"),
    ],
)
def test_each_filled_row_of_the_conflicts_sheet_is_a_proposal_or_a_problem(team, cells, outcome):
    team.type("Attention")
    content = f"headword,pos,suggestion,lemma,tag,decision\nAttention,NOM,attention NOM,{cells}"
    if outcome in ("attention", ""):
        team.import_(content)
        assert team.project.decisions.get().lemma == outcome
    else:
        with pytest.raises(Refusal, match=outcome):
            team.import_(content)


def test_an_answer_that_differs_from_a_waiting_one_or_was_rejected_is_a_problem(team):
    team.type("serveuse")
    decision = team.propose("serveuse")
    with pytest.raises(Refusal, match="waiting for review"):
        team.import_("headword,pos,lemma\nserveuse,NOM,serveur")
    team.post("reject", by=team.reviewer, only=decision.pk, reason="non")
    with pytest.raises(Refusal, match="was rejected"):
        team.import_("headword,pos,decision\nserveuse,NOM,absent")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("la maison\tn.f.\t62", [("la maison", "NOM", "", 62)]),
        ("la peinture\tnom\tart", [("la peinture", "NOM", "art", None)]),
        ('"tête\nmain"\tnom', [("tête", "NOM", "", None), ("main", "NOM", "", None)]),
        ("Verbes\nlire, écrire\nmot", [("lire, écrire", "VER", "", None), ("mot", "VER", "", None)]),
    ],
)
def test_pasted_text_is_read_as_a_file_is(team, text, expected):
    found = team.post("desk_preview", text=text).json()["lines"]
    assert [(each["text"], each["pos"], each["context"], each.get("page")) for each in found] == expected
