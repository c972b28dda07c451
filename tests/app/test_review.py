import re

import pytest

from rld_curation.entries.actions.assignments import remove_member
from rld_curation.reconciliation.actions import reviewing
from rld_curation.reconciliation.models import Decision


def ticked(page):
    return [each.decision.term.headword for each in page.context["effects"] if each.is_ticked]


def as_posted(page, *headwords):
    """The page's form, with these rows ticked."""
    fields = {}
    for name, value in re.findall(r'name="(shown|preticked|was-ticked|change-\d+)" value="(.*?)"', page.text):
        fields.setdefault(name, []).append(value)
    rows = {each.decision.term.headword: each.decision.pk for each in page.context["effects"]}
    return fields | {"decision": [rows[headword] for headword in headwords]}


def changes(effect):
    return [(change.lemma, change.before.level, change.after.level) for change in effect.changes]


@pytest.fixture
def three(team):
    for text in ("fenouil", "clavicule", "virgule"):
        team.type(text)
    return [team.propose(text) for text in ("fenouil", "clavicule", "virgule")]


def test_unticked_rows_stay_unticked_after_the_page_is_approved(team, three):
    team.post("approve", **as_posted(team.get("review"), "fenouil"))
    page = team.get("review")
    assert (len(page.context["effects"]), ticked(page)) == (2, [])
    assert "Left unticked by lead" in page.text


def test_unticked_rows_stay_unticked_after_another_is_rejected_until_ticked_again(team, three):
    team.post("reject", only=three[0].pk, reason="non", **as_posted(team.get("review"), "fenouil", "virgule"))
    assert ticked(team.get("review")) == ticked(team.get("review", by=team.reviewer)) == ["virgule"]
    team.post("review_ticks", **as_posted(team.get("review"), "clavicule", "virgule"))
    assert ticked(team.get("review")) == ["clavicule", "virgule"]


def test_an_older_page_neither_erases_an_untick_nor_approves_its_row(team, three):
    older = as_posted(team.get("review"), "fenouil", "clavicule", "virgule")
    team.post("review_ticks", **as_posted(team.get("review"), "fenouil", "virgule"))
    team.post("reject", only=three[0].pk, reason="non", **older)
    team.post("approve", **older)
    assert [each.term.headword for each in Decision.objects.approved()] == ["virgule"]
    assert ticked(team.get("review")) == []


def test_a_row_that_starts_unticked_is_not_laid_to_whoever_leaves_it_so(team, three):
    team.post("review_ticks", by=team.reviewer, **as_posted(team.get("review"), "fenouil", "virgule"))
    team.post("approve", only=three[0].pk, **as_posted(team.get("review"), "fenouil", "virgule"))
    assert re.findall(r"Left unticked by (\w+)", team.get("review").text) == ["reviewer"]


@pytest.fixture
def cooker(team):
    """Absent for the A1 entry, and `cuisinier` for the term, which A2 also has."""
    line = team.type("cuisinière")
    team.type("cuisinière", level="A2")
    return team.propose_for(line, "cuisinière"), team.propose("cuisinière", "cuisinier NOM")


def test_the_effect_shown_is_that_of_all_the_ticked_rows(team, cooker):
    page = team.get("review")
    assert [changes(effect) for effect in page.context["effects"]] == [[("cuisinier", "", "A2")]] * 2
    team.post("approve", **as_posted(page) | {"decision": [each.pk for each in cooker]})
    assert team.gold() == {"cuisinier NOM": "A2"}


def test_a_row_approved_alone_with_another_effect_is_previewed_first(team, cooker):
    page = team.post("approve", only=cooker[1].pk, **as_posted(team.get("review")))
    assert (changes(page.context["outcome"]), team.gold()) == ([("cuisinier", "", "A1")], {})
    team.post("approve", decision=cooker[1].pk, fingerprint=page.context["outcome"].fingerprint)
    assert team.gold() == {"cuisinier NOM": "A1"}


def test_an_effect_that_someone_changed_since_the_page_is_not_applied(team):
    team.type("serveuse")
    team.propose("serveuse", "serveur NOM")
    form = as_posted(team.get("review"), "serveuse")
    team.type("serveur", level="B2")
    assert changes(team.post("approve", **form).context["outcome"]) == [("serveur", "B2", "A1")]
    assert not Decision.objects.approved().exists()


def test_levels_that_rise_and_words_that_leave_gold_are_shown_and_start_unticked(team):
    team.type("chat")
    team.type("lait", level="B1")
    team.propose_for(team.type("lait"), "lait")
    team.propose("chat")
    page = team.get("review")
    assert sorted(map(changes, page.context["effects"])) == [[("chat", "A1", "")], [("lait", "A1", "B1")]]
    assert (ticked(page), "leaves gold" in page.text, "Raises a level" in page.text) == ([], True, True)


def test_whoever_reverts_is_named(team):
    team.type("serveuse")
    team.confirm("revert", team.decide("serveuse", "serveur NOM").pk, by=team.lead)
    assert "reverted by lead" in team.get("decisions", show="reverted").text
    assert "reverted (lead)" in team.get("queue").text


def test_reverting_a_decision_brings_back_the_one_it_replaced(team):
    team.type("serveuse")
    team.decide("serveuse", "serveur NOM")
    later = team.decide("serveuse", "lait NOM")
    assert "Another decision will then be in force" in team.get("revert", later.pk).text
    team.confirm("revert", later.pk)
    assert team.gold() == {"serveur NOM": "A1"}


def test_a_rejected_proposal_waits_for_its_author_while_they_are_a_member(team):
    team.type("serveuse")
    reviewing.reject(team.reviewer, [team.propose("serveuse").pk], "C'est le féminin")
    assert "wait for their authors: 1" in team.get("queue").text
    team.post("defer", team.link("serveuse").pk)
    assert "Rework your rejected" in team.get("home", by=team.annotator).text
    remove_member(team.lead, team.annotator.user)
    assert team.get("queue").context["term"].headword == "serveuse"


def test_a_waiting_proposal_for_one_entry_opens_its_own_card(team):
    team.type("boulangrie")
    line = team.type("cuisinière", context="à gaz")
    team.type("cuisinière", level="B1")
    team.propose_for(line, "cuisinière")
    (address,) = re.findall(r'href="([^"]*\?link=\d+)"', team.get("decisions", show="proposed").text)
    card = team.client().get(address).context
    assert (card["term"].headword, [each[0].line for each in card["entries"]]) == ("cuisinière", [line])
    assert card["amended"].link.line == line
