import pytest

from rld_curation.entries.actions.lines import delete_lines
from rld_curation.entries.actions.structure import add_book, describe_book
from rld_curation.gold.comparison import Comparison
from rld_curation.gold.releases import freeze
from rld_curation.projects.actions import change_settings
from rld_curation.reconciliation.actions import lexicon
from rld_curation.refusal import Refusal
from rld_curation.training.words import words_of
from tests.app.team import opened, records
from tests.lexicon import lexicon_file


@pytest.fixture
def release(team):
    for text in ("chat", "serveur", "virgule"):
        team.type(text, level="B1")
    return freeze(team.reviewer, "v1")


def test_a_release_never_changes(team, release):
    def content():
        return {sheet.title: records(sheet) for sheet in opened(team.get("export_release", release.pk))}

    before = content()
    team.correct(team.project.lines.get(text="chat"), text="chien")
    team.decide("virgule")
    lexicon.propose_correction(team.annotator, "serveur", "NOM", "lait", "NOM")
    lexicon.approve_correction(team.reviewer, team.project.corrections.get().pk)
    add_book(team.lead, "C1")
    describe_book(team.lead, team.book(), seen={"title": ""}, wanted={"title": "Niveau A1"})
    change_settings(team.lead, name="Autre nom")
    assert content() == before
    assert (release.funnel["undecided"], len(release.lexicon.checksum)) == (1, 64)


def test_changes_are_traced_to_their_entry_or_decision(team, release):
    delete_lines(team.lead, [team.project.lines.get(text="chat").pk])
    team.type("lait")
    team.type("serveuse")
    team.decide("serveuse", "serveur NOM")
    for comparison in (Comparison(release, None), Comparison(release, freeze(team.reviewer, "v2"))):
        traced = comparison.traced(comparison.changes())
        assert [(each.change.lemma, each.change.kind, each.source.headword, each.reason) for each in traced] == [
            ("chat", "removed", "chat", "entry_gone"),
            ("lait", "added", "lait", "entry_added"),
            ("serveur", "moved", "serveuse", "entry_linked"),
        ]
    assert "linked by a decision" in team.get("compare", old=release.pk).text


def test_a_name_is_used_once(team, release):
    with pytest.raises(Refusal, match="already"):
        freeze(team.reviewer, "v1")


def reasons(release):
    comparison = Comparison(release, None)
    return {each.change.lemma: each.reason for each in comparison.traced(comparison.changes())}


def test_a_comparison_names_the_correction_the_switch_the_mark_or_the_decision(team, release, tmp_path):
    lexicon.propose_correction(team.annotator, "chat", "NOM", "", "")
    lexicon.approve_correction(team.reviewer, team.project.corrections.get().pk)
    team.decide("serveur", "serveur NOM", for_training=False)
    assert reasons(release) == {"chat": "correction", "serveur": "training"}
    team.decide("serveur")
    team.confirm("switch_lexicon", team.load(lexicon_file(tmp_path, "b.tsv", extra=[("virgule", "3", "NOM")])).pk)
    assert reasons(release) == {"chat": "correction", "serveur": "overruled", "virgule": "switch"}
    assert "The lexicon changed from lexicon.tsv to b.tsv" in team.get("compare", old=release.pk).text


def test_a_link_that_is_not_for_training_is_exported_as_it_is_trained(team):
    team.type("serveur", level="B2")
    for text in ("serveuse", "vacance", "vacances"):
        team.type(text)
    team.decide("serveuse", "serveur NOM", for_training=False)
    team.decide("vacances", "vacance NOM", for_training=False)
    exported = {
        row["lemma"]: (row["level"], row["for_training"] == "yes")
        for row in records(opened(team.export("gold")).active)
    }
    trained = words_of(freeze(team.reviewer, "v1")).dropna(subset="level")
    assert exported == {"serveur": ("A1", False), "vacance": ("A1", True)}
    assert exported == {row.lemma: (row.level, row.usable) for row in trained.itertuples()}
