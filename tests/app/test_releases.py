import pytest

from rld_curation.entries.actions.lines import delete_lines
from rld_curation.gold.comparison import Comparison
from rld_curation.gold.releases import freeze
from rld_curation.reconciliation.actions import lexicon
from rld_curation.refusal import Refusal
from tests.app.team import opened, records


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
