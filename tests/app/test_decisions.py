import pytest
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction

from rld_curation.entries.actions.assignments import remove_member
from rld_curation.gold.standard import funnel
from rld_curation.projects.actions import change_settings
from rld_curation.projects.models import Member, Role
from rld_curation.reconciliation.actions import reviewing
from rld_curation.reconciliation.models import Decision
from rld_curation.refusal import Refusal


def test_a_merge_takes_the_lowest_level_and_changes_no_line(team):
    lines = [team.type("serveur"), team.type("serveuse", level="A2", context="La serveuse arrive.")]
    before = [line.printed for line in lines]
    decision = team.propose("serveuse", "serveur NOM")
    assert funnel(team.project).undecided == 1
    reviewing.approve(team.reviewer, [decision.pk])
    assert team.gold() == {"serveur NOM": "A1"}
    assert [line.printed for line in team.project.lines.order_by("pk")] == before


def test_nobody_approves_their_own_proposal_singly_in_bulk_or_in_the_database(team):
    team.type("serveuse")
    team.type("lunettes")
    own, other = team.propose("serveuse", "serveur NOM", by=team.reviewer), team.propose("lunettes")
    for ids in ([own.pk], [own.pk, other.pk]):
        assert "your own proposal" in team.post("approve", by=team.reviewer, decision=ids).text
    with pytest.raises(IntegrityError), transaction.atomic():
        Decision.objects.filter(pk=own.pk).update(status="approved", reviewed_by=team.reviewer.user)
    assert not Decision.objects.approved().exists()


def test_an_imported_approval_is_only_a_proposal(team):
    team.type("serveuse")
    team.import_("entry,pos,lemma,tag,status,approved_by\nserveuse,nom,serveur,NOM,approved,someone")
    assert (Decision.objects.get().status, team.gold()) == ("proposed", {})


def test_neither_an_annotator_nor_the_operator_approves(team):
    team.type("serveuse")
    decision = team.propose("serveuse", by=team.reviewer)
    with pytest.raises(PermissionDenied):
        reviewing.approve(team.annotator, [decision.pk])
    with pytest.raises(Refusal):
        reviewing.approve(Member.operator(team.project), [decision.pk])


def test_self_approval_is_for_one_person_and_shows(team):
    team.type("serveuse")
    with pytest.raises(Refusal, match="one person"):
        change_settings(team.lead, self_approval=True)
    for member in (team.annotator, team.reviewer):
        remove_member(team.lead, member.user)
    change_settings(team.lead, self_approval=True)
    reviewing.approve(team.lead, [team.propose("serveuse", "serveur NOM", by=team.lead).pk])
    assert "self-approved" in team.post("freeze", name="1").text
    assert "Own proposal approved" in team.get("history").text
    team.join(Role.ANNOTATOR)
    assert not team.project.self_approval


def test_a_decision_on_one_tag_leaves_the_other_alone(team):
    team.type("été")
    team.type("été", "VER")
    team.decide("été")
    assert (team.link("été").state, team.link("été", "VER").state) == ("absent", "open")


def test_undoing_absent_offers_the_candidate_again(team):
    team.type("lunettes")
    team.post("propose", team.link("lunettes").pk, by=team.annotator, choice=":")
    assert 'value="NOM:lunette"' in team.post("undo", by=team.annotator).text
    reviewing.revert(team.reviewer, team.decide("lunettes").pk)
    assert 'value="NOM:lunette"' in team.get("queue", by=team.annotator).text


def test_reverting_the_second_of_three_leaves_the_others(team):
    links = {"serveuse": "serveur NOM", "lunettes": "lunette NOM", "vacances": "vacance NOM"}
    for headword in links:
        team.type(headword)
    decisions = [team.decide(*each) for each in links.items()]
    team.confirm("revert", decisions[1].pk, by=team.reviewer)
    assert set(team.gold()) == {"serveur NOM", "vacance NOM"}


def test_a_corrected_headword_is_no_longer_covered(team):
    line = team.type("serveuse")
    team.decide("serveuse", "serveur NOM")
    team.correct(line, text="vendeuse")
    assert team.gold() == {}


def test_words_that_accents_tell_apart_are_never_merged_without_a_person(team):
    team.type("pêche")
    team.type("péché", level="B2")
    team.get("queue")
    link = team.link("péché")
    assert (link.state, link.term.suggestion.sure and link.term.suggestion.lemma) in [("open", False), ("open", "")]


def test_a_decision_covers_later_entries_and_the_reviewer_sees_them(team):
    team.type("serveuse", level="B1")
    team.decide("serveuse", "serveur NOM")
    assert not team.get("decisions", show="later").context["shown"]
    team.type("la serveuse", level="A2")
    assert team.gold() == {"serveur NOM": "A2"}
    assert len(team.get("decisions", show="later").context["shown"]) == 1


class TestOneEntrysOwnDecision:
    @pytest.fixture
    def cooker(self, team):
        cooker = team.type("cuisinière", context="une cuisinière à gaz")
        team.type("cuisinière", level="B1")
        team.decide("cuisinière", "cuisinier NOM")
        team.propose_for(cooker, "cuisinière")
        assert team.gold() == {"cuisinier NOM": "A1"}
        team.post("approve", by=team.reviewer, only=team.get("review").context["effects"][0].decision.pk)
        return cooker

    def test_overrules_the_terms_and_is_still_one_term(self, team, cooker):
        assert team.gold() == {"cuisinier NOM": "B1"}
        assert funnel(team.project)[:2] == (2, 1)

    def test_survives_a_new_context_and_a_correction_that_is_undone(self, team, cooker):
        team.correct(cooker, context="au gaz")
        assert team.gold() == {"cuisinier NOM": "B1"}
        team.correct(cooker, text="table")
        assert team.gold() == {"cuisinier NOM": "B1", "table NOM": "A1"}
        team.correct(cooker, text="cuisinière")
        assert team.gold() == {"cuisinier NOM": "B1"}

    def test_can_be_reverted(self, team, cooker):
        reviewing.revert(team.reviewer, Decision.objects.get(link__line=cooker).pk)
        assert team.gold() == {"cuisinier NOM": "A1"}


def test_rejection_needs_a_reason_and_returns_to_its_author(team):
    for text in ("Attention", "serveuse"):
        team.type(text)
    decision = team.propose("serveuse")
    assert "Give a reason" in team.post("reject", only=decision.pk, reason=" ").text
    team.post("reject", only=decision.pk, reason="C'est le féminin")
    assert team.get("queue", by=team.reviewer).context["term"].headword == "Attention"
    page = team.get("queue", by=team.annotator)
    assert page.context["term"].headword == "serveuse"
    assert "le féminin" in page.text


def test_the_second_reviewer_to_act_changes_nothing(team):
    team.type("serveuse")
    decision = team.decide("serveuse", "serveur NOM")
    with pytest.raises(Refusal, match="no longer waiting"):
        reviewing.reject(team.lead, [decision.pk], "non")
    assert Decision.objects.get().status == "approved"


def test_a_link_must_name_a_row_of_the_lexicon(team):
    team.type("serveuse")
    with pytest.raises(Refusal, match="has no"):
        team.propose("serveuse", "serveur VER")


def test_an_exact_match_leaves_the_queue_once_overruled_and_enters_it_when_rejected(team):
    team.type("serveur")
    reviewing.reject(team.reviewer, [team.propose("serveur").pk], "non")
    assert team.link("serveur").ticket.returned_to == team.annotator.user
    team.decide("serveur")
    assert (team.queued(), team.gold()) == ([], {})


def test_a_reverted_link_comes_back_neither_in_bulk_nor_with_an_old_workbook(team):
    team.type("vacances")
    decision = team.decide("vacances", "vacance NOM")
    exported = team.export("workbook")
    reviewing.revert(team.reviewer, decision.pk)
    assert team.import_(exported).summary["proposals"] == 0
    assert team.get("sure").context["count"] == 0
