from rld_curation.gold.standard import funnel
from rld_curation.reconciliation.actions.reviewing import approve
from tests.app.team import Team
from tests.shared import shared


def test_the_simulated_book_gives_the_papers_funnel(db):
    team = Team.empty()
    team.load(shared("data/FleLex_TT.csv"))
    team.load(shared("data/Lexique383.txt.gz"), "l1")
    team.import_(shared("data/fr-paper-scale.csv").read_bytes())
    assert funnel(team.project)[:3] == (8486, 5518, 4020)

    team.import_(shared("data/fr-paper-scale-key.csv").read_bytes(), by=team.annotator)
    assert approve(team.reviewer, [each.pk for each in team.project.decisions.pending()]) == 1498
    counts = funnel(team.project)
    assert (counts.linked, counts.with_l1, counts.undecided) == (4334, 4298, 0)
    assert counts.l1_levels == {"A1": 789, "A2": 573, "B1": 1158, "B2": 1778}
