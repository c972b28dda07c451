import pytest

from rld_curation.entries.views.rows import desk_rows
from rld_curation.reconciliation.actions import second_linking
from rld_curation.reconciliation.quality import linking_agreement
from rld_curation.refusal import Refusal

DECIDED = {"serveuse": "serveur NOM", "chats": "chat NOM", "lunettes": "", "cuisinière": ""}


@pytest.fixture
def seconds(team):
    for word, row in DECIDED.items():
        team.type(word)
        team.decide(word, row)
    team.post("second_links", by=team.reviewer, annotator=team.lead.user_id, size=10)
    return {each.decision.term.headword: each for each in team.project.second_links.all()}


def test_only_someone_who_had_no_hand_in_a_decision_links_it_again(team, seconds):
    second_linking.call_off(team.reviewer, team.lead.user)
    for member in (team.annotator, team.reviewer):
        with pytest.raises(Refusal):
            second_linking.assign(team.lead, member.user, 10)


def test_the_second_linker_is_shown_no_decision(team, seconds):
    assert "checked" not in team.get("link_blind").text
    assert not team.get("decisions").context["shown"]
    assert "→ serveur" not in team.get("history").text
    assert team.get("queue", link=team.link("serveuse").pk).status_code == 400


@pytest.mark.parametrize(
    ("view", "query"), [("gold", {}), ("lines", {}), ("lookup", {"q": "serveuse"}), ("exports", {"what": "workbook"})]
)
def test_what_would_give_the_answer_away_is_closed_to_the_second_linker_alone_and_for_a_time(
    team, seconds, view, query
):
    assert "Answer your sample first" in team.get(view, **query).text
    assert team.get(view, by=team.reviewer, **query).status_code == 200
    second_linking.call_off(team.reviewer, team.lead.user)
    assert team.get(view, **query).status_code == 200


def test_the_desk_does_not_tell_the_second_linker_which_terms_were_found_absent(team, seconds):
    def states(member):
        return {word["state"] for row in desk_rows(member, team.project.lines.all()) for word in row["words"]}

    assert (states(team.lead), states(team.annotator)) == ({"open"}, {"linked", "absent"})


def test_agreement_is_measured_and_a_disagreement_adjudicated(team, seconds):
    answers = {"serveuse": "NOM:serveur", "chats": "NOM:chat", "lunettes": "NOM:lunette", "cuisinière": ":"}
    for _twice in range(2):
        fields = {f"choice-{seconds[word].pk}": choice for word, choice in answers.items() if word != "chats"}
        team.post("link_blind", **fields, **{f"other-{seconds['chats'].pk}": "chat"})
    assert linking_agreement(team.project) == {"terms": 4, "drawn": 4, "agreement": 0.75, "kappa": 0.5}
    assert list(team.get("second_links").context["shown"]) == [seconds["lunettes"]]
    team.post("adjudicate", seconds["lunettes"].pk, by=team.reviewer, keep="second")
    assert team.project.decisions.to_review().get().lemma == "lunette"
    assert not team.project.second_links.disputed()
    assert linking_agreement(team.project)["agreement"] == 0.75
