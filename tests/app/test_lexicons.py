import gzip
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rld_curation.language.lexicon import read_graded_lexicon
from rld_curation.lexicons.loaded import lexicon_for
from rld_curation.reconciliation.actions import lexicon as actions
from rld_curation.refusal import Refusal
from tests.lexicon import lexicon_file


def test_a_wrong_file_is_explained_and_changes_nothing(team):
    team.post("upload_lexicon", kind="graded", file=SimpleUploadedFile("notes.csv", b"a,b\n1,2"))
    team.work()
    assert "not a graded lexicon" in team.get("lexicons").text
    assert team.project.lexicons.used("graded").name == "lexicon.tsv"


def test_switching_previews_what_stops_resolving_and_keeps_the_rest(team, tmp_path):
    first = team.project.lexicons.get()
    for text, link in (("serveuse", "serveur NOM"), ("vacances", "vacance NOM"), ("virgule", "")):
        team.type(text)
        team.decide(text, link)
    other = team.load(lexicon_file(tmp_path, "other.tsv", without=["serveur"], extra=[("virgule", "3", "NOM")]))
    preview = team.get("switch_lexicon", other.pk).context
    assert ([each.term.headword for each in preview["unresolved"]], preview["outcome"].result.kept) == (
        ["serveuse", "virgule"],
        1,
    )
    assert len(team.gold()) == 2

    team.confirm("switch_lexicon", other.pk)
    assert team.gold() == {"vacance NOM": "A1"}
    assert team.queued() == ["serveuse", "virgule"]
    team.confirm("switch_lexicon", first.pk)
    assert (len(team.gold()), team.link("virgule").state) == (2, "absent")


def test_a_reviewed_correction_applies_over_the_untouched_file(team):
    original = Path(team.project.lexicons.get().original.path)
    before = original.read_bytes()
    team.type("voisin", level="A2")
    team.type("voisine")
    team.decide("voisine", "voisin ADJ")
    team.post("propose_correction", by=team.reviewer, lemma="voisin", tag="ADJ", new_lemma="voisin", new_tag="NOM")
    correction = team.project.corrections.get()
    with pytest.raises(Refusal, match="your own"):
        actions.approve_correction(team.reviewer, correction.pk)
    assert team.gold() == {"voisin ADJ": "A1"}

    team.confirm("approve_correction", correction.pk)
    assert (team.gold(), team.link("voisin").state) == ({"voisin NOM": "A1"}, "exact")
    assert original.read_bytes() == before
    team.confirm("revert_correction", correction.pk)
    assert team.gold() == {"voisin ADJ": "A1"}


def test_thousands_are_grouped_either_way_and_a_tag_may_have_a_full_stop():
    content = "word;tag;freq_A1;freq_total\nchat;NOM.;1.200,5;1 200,5\nchien;NOM;1,200.5;1200.5"
    assert [row[1:4] for row in read_graded_lexicon(content.encode()).rows] == [("NOM", (1200.5,), 1200.5)] * 2


def test_the_lead_adds_word_vectors_and_the_next_run_uses_them(demo):
    lemmas = [row.lemma for row in lexicon_for(demo.project).rows if " " not in row.lemma]
    rows = [f"{lemma} {len(lemma)} {place % 7} {place % 3} 1" for place, lemma in enumerate(lemmas)]
    packed = gzip.compress("\n".join([f"{len(rows)} 4", *rows]).encode())
    demo.post("upload_lexicon", kind="vectors", file=SimpleUploadedFile("words.vec.gz", packed))
    demo.work("default")
    demo.post("start_run", dataset="a-b2", seed=0)
    demo.work("training")
    assert demo.project.runs.get().report["vectors"]
