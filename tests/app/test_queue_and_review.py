import re

from rld_curation.projects.models import Role
from rld_curation.reconciliation.actions.reviewing import reject
from rld_curation.reconciliation.models import Decision


def handed(team, by, **query):
    term = team.get("queue", by=by, **query).context.get("term")
    return term and term.headword


def test_two_people_are_not_handed_the_same_conflict(team):
    team.type("serveuse")
    team.type("lunettes")
    hands = [handed(team, member) for member in (team.annotator, team.reviewer, team.lead, team.annotator)]
    assert {*hands[:2]} == {"serveuse", "lunettes"}
    assert hands[2:] == [None, hands[0]]


def test_counts_by_cause_book_and_section_are_filters(team):
    team.type("serveuse")
    team.type("Attention", level="B1", section="4.2")
    context = team.get("queue").context
    assert {each["cause"]: each["count"] for each in context["causes"]} == {"inflection": 1, "capital": 1}
    assert [count for _book, count in context["books"]] == [1, 0, 1, 0]
    for query in ({"cause": "capital"}, {"book": team.book("B1").pk}, {"section": team.section("4.2").pk}):
        assert handed(team, team.lead, **query) == "Attention"


def test_a_deferred_conflict_goes_last_until_that_is_undone(team):
    team.type("serveuse")
    team.type("lunettes")
    first = handed(team, team.lead)
    assert team.post("defer", team.link(first).pk).context["term"].headword != first
    team.post("undo")
    assert handed(team, team.lead) == first


def test_fixing_a_typing_mistake_corrects_the_line(team):
    line = team.type("la boulangrie")
    assert 'value="la boulangerie"' in team.get("queue").text
    team.post("fix", team.link("boulangrie").pk, line=line.pk, seen=line.text, text="la boulangerie")
    assert team.gold() == {"boulangerie NOM": "A1"}
    assert handed(team, team.lead) is None


def test_a_comment_reaches_the_reviewer(team):
    team.type("serveuse")
    team.post("comment", team.link("serveuse").pk, text="Voir p. 12")
    team.propose("serveuse")
    assert "Voir p. 12" in team.get("review").text


def test_the_lexicon_is_searched_without_accents(team):
    assert 'value="NOM:école"' in team.get("queue_search", q="ECO").text


def test_unsure_answers_are_proposed_a_page_at_a_time_less_those_left_for_later(team):
    for text in ("jardni", "boulangrie", "maisno"):
        team.type(text)
    assert len(re.findall(r'type="radio"[^>]*checked', team.get("answers").text)) == 3
    choices = {"jardni": ":", "boulangrie": "NOM:boulangerie", "maisno": "later"}
    team.post("answers", **{f"choice-{team.link(word).pk}": choice for word, choice in choices.items()})
    assert sorted(Decision.objects.pending().values_list("lemma", flat=True)) == ["", "boulangerie"]
    assert (team.get("answers").context["rows"], handed(team, team.lead)) == ([], "maisno")
    team.post("undo")
    assert not Decision.objects.pending().exists()


def test_a_reviewer_gives_the_right_answer_and_its_first_author_confirms_it(team):
    team.type("serveuse")
    wrong = team.propose("serveuse")
    team.post("amend", by=team.reviewer, only=wrong.pk, **{f"instead-{wrong.pk}": "NOM:serveur"})
    right = Decision.objects.pending().get()
    assert "own proposal" in team.post("approve", by=team.reviewer, only=right.pk).text
    other = team.join(Role.ANNOTATOR)
    team.post("amendments", by=other, decision=right.pk)
    assert (team.gold(), team.queued()) == ({}, [])
    team.confirm("amendments", by=team.annotator)
    assert team.gold() == {"serveur NOM": "A1"}


def test_a_doubtful_exact_match_is_queued_but_stays_in_gold_until_overruled(team):
    team.type("assis", "ADJ")
    assert (handed(team, team.lead, cause="doubtful"), team.gold()) == ("assis", {"assis ADJ": "A1"})
    team.decide("assis", "asseoir VER", "ADJ")
    assert (handed(team, team.lead), team.gold()) == (None, {"asseoir VER": "A1"})


def test_review_shows_the_effect_and_unticks_what_needs_a_look(team):
    team.type("serveur", level="B1")
    for text, link in (("serveuse", "serveur NOM"), ("lunettes", "lunette NOM"), ("vacances", "vacance NOM")):
        team.type(text)
        team.propose(text, link)
    page = team.get("review", by=team.reviewer)
    effects = {each.decision.term.headword: each for each in page.context["effects"]}
    merge = effects["serveuse"]
    assert [(change.before.level, change.after.level) for change in merge.changes] == [("B1", "A1")]
    assert [link.term.headword for link in merge.merges_with] == ["serveur"]
    assert merge.changes[0].lowers and effects["lunettes"].is_on_rare_row
    assert re.findall(r'name="decision"\s+value="(\d+)"\s+checked', page.text) == [str(effects["vacances"].decision.pk)]


def test_a_rejected_overrule_can_be_let_go(team):
    team.type("chat")
    decision = team.propose("chat")
    reject(team.reviewer, [decision.pk], "It is there.")
    assert team.queued() == ["chat"]
    assert "Accept the rejection" in team.get("queue", by=team.annotator).text
    team.post("let_go", decision.link_id, by=team.annotator)
    assert (team.queued(), team.gold()) == ([], {"chat NOM": "A1"})


def test_a_refusal_stays_on_its_card(team):
    team.type("serveuse, virgule")
    link = team.link("virgule")
    reply = team.post("comment", link.pk, by=team.annotator, text=" ")
    assert reply.context["link"] == link and "A comment has" in reply.text
