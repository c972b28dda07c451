import pytest

from rld_curation.entries.models import Suggestion
from rld_curation.exchange import undoing
from rld_curation.gold.standard import funnel
from rld_curation.reconciliation import suggesting
from rld_curation.refusal import Refusal
from tests.app.team import Team
from tests.lexicon import lexicon_file
from tests.shared import shared


def switch(team, lexicon, *, read_again=False):
    team.confirm("switch_lexicon", lexicon.pk)
    if read_again:
        team.confirm("reread")


def words(line):
    return [entry.term.headword for entry in line.entries.all()]


@pytest.fixture
def flelex(db):
    team = Team.empty()
    team.tt, team.crf = (team.load(shared(f"data/FleLex_{name}.csv")) for name in ("TT", "CRF"))
    team.load(shared("data/Lexique383.txt.gz"), "l1")
    team.import_("level,section,entry,pos\nA1,4.1,copain (copine),nom\nB1,4.1,copine,nom\nA1,4.1,il y a,")
    return team


@pytest.mark.parametrize("read_again", [False, True])
def test_a_decision_for_one_entry_survives_a_switch_and_back(flelex, read_again):
    flelex.propose_for(flelex.project.lines.get(text="copain (copine)"), "copine", "copain NOM")
    flelex.post("approve", only=flelex.project.decisions.get().pk)
    assert flelex.gold() == {"copain NOM": "A1", "copine NOM": "B1"}
    for lexicon in (flelex.crf, flelex.tt):
        switch(flelex, lexicon, read_again=read_again)
    assert flelex.gold() == {"copain NOM": "A1", "copine NOM": "B1"}


def test_a_decision_for_one_entry_survives_an_import_and_its_undo(team):
    team.type("chat", level="B1")
    team.post("approve", only=team.propose_for(team.type("chat"), "chat").pk)
    batch = team.import_(team.export("entries", "csv").replace(b",chat,NOM,", b",chat,VER,", 1))
    undoing.undo(team.lead, batch)
    assert (batch.summary["changed"], team.gold()) == (1, {"chat NOM": "B1"})


def test_an_absent_word_with_no_pos_returns_to_the_queue_when_a_lexicon_has_it(flelex):
    flelex.decide("il y a", tag="")
    switch(flelex, flelex.crf)
    assert "il y a" in flelex.queued()
    switch(flelex, flelex.tt)
    assert flelex.link("il y a", "").state == "absent"


def test_each_lexicon_keeps_its_own_decisions(team, tmp_path):
    first, other = team.project.lexicons.get(), team.load(lexicon_file(tmp_path, "other.tsv", without=["serveur"]))
    team.type("serveuse")
    team.decide("serveuse", "serveur NOM")
    switch(team, other)
    team.decide("serveuse", "cuisinier NOM")
    assert team.get("switch_lexicon", first.pk).context["outcome"].result.resumed == 1
    for lexicon, lemma in ((first, "serveur"), (other, "cuisinier")):
        switch(team, lexicon)
        assert team.gold() == {f"{lemma} NOM": "A1"}


def test_a_switch_is_not_made_on_a_preview_that_someone_has_outdated(team, tmp_path):
    other = team.load(lexicon_file(tmp_path, "other.tsv", without=["chat"]))
    seen = team.get("switch_lexicon", other.pk).context["outcome"]
    team.type("chat")
    page = team.post("switch_lexicon", other.pk, fingerprint=seen.fingerprint)
    assert ("has changed since" in page.text, "leaves gold" in page.text) == (True, True)
    assert team.gold() == {"chat NOM": "A1"}


def test_a_text_is_read_one_way_before_and_after_a_switch_until_the_lead_accepts_the_new_one(db, tmp_path):
    team = Team.empty("es")
    team.load(lexicon_file(tmp_path, extra=[("lavar", "9", "VER")]))
    team.import_("level,section,entry,pos\nA1,4.1,lavarse,verbo")
    switch(team, team.load(lexicon_file(tmp_path, "other.tsv", extra=[("lavar", "9", "VER"), ("lavarse", "9", "VER")])))
    team.import_("level,section,entry,pos\nB1,4.1,lavarse,verbo")
    team.type("lavarse", "VER", level="B1")
    assert team.gold() == {"lavar VER": "A1"}
    assert "read differently" in team.get("home").text
    assert len(team.get("reread").context["shown"]) == 3
    team.confirm("reread")
    assert team.gold() == {"lavarse VER": "A1"}
    assert "Line read again" in team.get("history").text


def test_there_is_nothing_to_propose_until_there_is_a_lexicon(db, tmp_path):
    team = Team.empty()
    team.import_('level,entry,pos\nA1,chat,\nA1,"serveur, serveuse",nom')
    team.work()
    assert all("nothing to propose" in team.get(name).text for name in ("queue", "sure"))
    assert team.queued() == []
    with pytest.raises(Refusal, match="nothing to propose"):
        team.propose("chat", tag="")
    with pytest.raises(Refusal, match="nothing to propose"):
        team.import_("entry,decision\nchat,absent")
    team.load(lexicon_file(tmp_path, extra=[("serveuse", "3", "NOM")]))
    team.work()
    assert team.link("chat", "").term.suggestion.lemma == "chat"
    assert funnel(team.project).entries == 3


def test_a_corrections_effect_is_shown_before_it_is_approved(team):
    team.type("vacance")
    team.post("propose_correction", by=team.annotator, lemma="vacance", tag="NOM", new_lemma="vacances", new_tag="NOM")
    correction = team.project.corrections.get()
    assert "leaves gold" in team.post("approve_correction", correction.pk).text
    assert team.gold() == {"vacance NOM": "A1"}
    team.confirm("approve_correction", correction.pk)
    assert team.gold() == {}


def test_an_absent_word_returns_to_the_queue_when_the_correction_that_removed_it_is_reverted(team):
    team.type("chat")
    team.post("propose_correction", by=team.annotator, lemma="chat", tag="NOM", new_lemma="chat", remove="")
    team.confirm("approve_correction", team.project.corrections.get().pk)
    team.decide("chat")
    team.confirm("revert_correction", team.project.corrections.get().pk)
    assert team.queued() == ["chat"]


def test_many_new_terms_are_ranked_by_a_worker_and_the_queue_says_so(team, monkeypatch):
    team.import_("level,entry,pos\n" + "\n".join(f"A1,mot{'s' * size},nom" for size in range(40)))
    with monkeypatch.context() as patch:
        patch.delattr(suggesting, "suggest")
        assert all("<progress" in team.get(name).text for name in ("queue", "sure"))
    team.work()
    assert ("<progress" in team.get("queue").text, Suggestion.objects.count()) == (False, 40)


def test_reading_again_names_the_decisions_that_it_empties(db, tmp_path):
    team = Team.empty("es")
    team.load(lexicon_file(tmp_path, extra=[("lavar", "9", "VER")]))
    team.import_("level,section,entry,pos\nA1,4.1,lavarse,verbo")
    decision = team.decide("lavar", tag="VER")
    switch(team, team.load(lexicon_file(tmp_path, "other.tsv", extra=[("lavar", "9", "VER"), ("lavarse", "9", "VER")])))
    assert list(team.get("reread").context["emptied"]) == [decision]
