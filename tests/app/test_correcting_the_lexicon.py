import pytest

from rld_curation.reconciliation.actions.lexicon import propose_correction, reject_correction


@pytest.fixture
def correction(team):
    propose_correction(team.annotator, "chat", "NOM", "", "")
    return team.project.corrections.get()


def test_its_author_withdraws_it(team, correction):
    assert team.post("withdraw_correction", correction.pk, by=team.reviewer).status_code == 403
    team.post("withdraw_correction", correction.pk, by=team.annotator)
    assert team.project.corrections.get().status == "withdrawn"
    assert "no longer waiting" in team.post("withdraw_correction", correction.pk, by=team.annotator).text


def test_its_rejection_is_announced_until_its_author_has_seen_it(team, correction):
    reject_correction(team.reviewer, correction.pk, "It is a word.")
    team.get("corrections")
    assert "corrections were rejected" in team.get("home", by=team.annotator).text
    assert "It is a word." in team.get("corrections", by=team.annotator).text
    assert "corrections were rejected" not in team.get("home", by=team.annotator).text
