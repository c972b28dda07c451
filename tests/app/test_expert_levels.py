"""Giving a level to a word that the books lack."""

import pytest

from rld_curation.entries.actions.lines import delete_lines
from rld_curation.exchange.exporting import release_tables
from rld_curation.gold.releases import freeze, gold_digest
from rld_curation.projects.models import Project, Role
from rld_curation.reconciliation.actions import expert_levels, word_proposals
from rld_curation.reconciliation.actions.lexicon import approve_correction, propose_correction, revert_correction
from rld_curation.reconciliation.expert_levels import ExpertLevels
from rld_curation.reconciliation.models import ExpertLevel
from rld_curation.refusal import Refusal
from rld_curation.training.insights import anomalies
from tests.app.team import opened, records
from tests.lexicon import lexicon_file


def propose(team, level, lemma="zèbre", by=None):
    return expert_levels.propose_level(by or team.annotator, lemma, "NOM", level)


def give(team, level, lemma="zèbre"):
    proposal = propose(team, level, lemma)
    expert_levels.approve(team.reviewer, [proposal.pk], team.project.expertlevels.values_list("pk", flat=True))
    return proposal


def in_force(team):
    return {lemma: level for lemma, _tag, level in ExpertLevels(team.project).frozen()}


def exported(team):
    rows = records(opened(team.export("expert_levels")).active)
    return [(row["lemma"], row["expert_level"], row["status"]) for row in rows]


def statuses(team):
    return list(team.project.expertlevels.order_by("pk").values_list("level", "status"))


def test_a_level_is_reviewed_then_frozen_and_never_enters_gold(team):
    team.type("chat")
    before = freeze(team.reviewer, "before")
    team.post("propose_level", by=team.annotator, lemma="zèbre", tag="NOM", level="B1")
    assert gold_digest(team.project) == before.digest
    assert "Review expert levels" in team.get("home", by=team.reviewer).text

    team.post("approve_levels", by=team.reviewer, proposal=team.project.expertlevels.get().pk)
    after = freeze(team.reviewer, "after")
    assert (before.expert_levels, after.expert_levels) == ([], [["zèbre", "NOM", "B1"]])
    assert after.digest != before.digest
    assert [row["lemma"] for row in records(opened(team.export("gold")).active)] == ["chat"]
    assert exported(team) == [("zèbre", "B1", "in_force")]

    team.post("revert_levels", by=team.reviewer, proposal=team.project.expertlevels.get().pk)
    assert (gold_digest(team.project), exported(team)) == (before.digest, [])
    frozen = {table.name: table.rows for table in release_tables(team.lead, after)}
    assert frozen["expert_levels"] == [("zèbre", "NOM", "B1")]
    history = team.project.events.filter(subject="zèbre").values_list("verb", flat=True)
    assert list(history) == ["reverted", "approved", "level_proposed"]


def test_proposing_twice_adds_nothing_and_another_level_replaces_ones_own(team):
    for level in ("B1", "B1", "B2"):
        propose(team, level)
    assert propose(team, "B2", by=team.lead) is None
    assert statuses(team) == [("B1", "withdrawn"), ("B2", "proposed")]


@pytest.mark.parametrize(("lemma", "level"), [("chat", "B1"), ("xyzzy", "B1"), ("zèbre", "C"), ("zèbre", "")])
def test_a_printed_word_an_unknown_one_and_a_wrong_level_are_refused(team, lemma, level):
    team.type("chat")
    assert "notice error" in team.post("propose_level", lemma=lemma, tag="NOM", level=level).text
    assert statuses(team) == []


def test_nobody_approves_their_own_unless_the_project_allows_it(team):
    own = propose(team, "B1", by=team.reviewer)
    with pytest.raises(Refusal, match="your own"):
        expert_levels.approve(team.reviewer, [own.pk])
    Project.objects.update(self_approval=True)
    expert_levels.approve(team.reviewer, [own.pk])
    assert "self-approved" in team.get("expert_levels", show="approved").text
    with pytest.raises(Refusal, match="no longer waiting"):
        expert_levels.approve(team.lead, [own.pk])


def test_a_rejection_needs_a_reason_and_only_its_author_or_a_lead_withdraws(team):
    first = propose(team, "B1")
    assert "Give a reason" in team.post("reject_levels", proposal=first.pk).text
    team.post("reject_levels", proposal=first.pk, reason="Trop rare")
    assert "Trop rare" in team.get("expert_levels", by=team.annotator, show="rejected").text
    second = propose(team, "B1")
    assert team.post("withdraw_levels", by=team.reviewer, proposal=second.pk).status_code == 403
    team.post("withdraw_levels", by=team.annotator, proposal=second.pk)
    assert statuses(team) == [("B1", "rejected"), ("B1", "withdrawn")]


def test_of_two_peoples_levels_one_is_in_force_and_none_is_replaced_unseen(team):
    first, second = propose(team, "B1"), propose(team, "C1", by=team.join(Role.ANNOTATOR))
    assert "annotator proposes C1" in team.get("expert_levels").text
    assert "Two levels are ticked" in team.post("approve_levels", proposal=[first.pk, second.pk]).text
    team.post("approve_levels", by=team.reviewer, proposal=first.pk)
    assert "has just been given the level B1" in team.post("approve_levels", proposal=second.pk).text
    assert f'name="seen" value="{first.pk}"' in team.get("expert_levels").text
    team.post("approve_levels", proposal=second.pk, seen=first.pk)
    assert exported(team) == [("zèbre", "B1", "superseded"), ("zèbre", "C1", "in_force")]
    word_proposals.revert(team.reviewer, ExpertLevel, [second.pk])
    assert in_force(team) == {"zèbre": "B1"}


def test_the_books_win_for_as_long_as_they_print_the_word(team):
    proposal = propose(team, "B1")
    line = team.type("zèbre", level="B2")
    assert "the books print this word" in team.get("expert_levels").text
    expert_levels.approve(team.reviewer, [proposal.pk])
    assert (in_force(team), exported(team)) == ({}, [("zèbre", "B1", "printed")])
    delete_lines(team.annotator, [line.pk])
    assert in_force(team) == {"zèbre": "B1"}


def test_a_level_follows_a_correction_and_its_reversal(team):
    give(team, "B1")
    give(team, "A2", "chien")
    propose_correction(team.annotator, "zèbre", "NOM", "chien", "NOM")
    approve_correction(team.reviewer, correction := team.project.corrections.get().pk)
    assert exported(team) == [("chien", "B1", "superseded"), ("chien", "A2", "in_force")]
    revert_correction(team.reviewer, correction)
    assert in_force(team) == {"chien": "A2", "zèbre": "B1"}


def test_a_level_waits_out_a_lexicon_that_lacks_its_word(team, tmp_path):
    give(team, "B1")
    first = team.project.lexicons.get()
    team.confirm("switch_lexicon", team.load(lexicon_file(tmp_path, "other.tsv", without=["zèbre"])).pk)
    assert (in_force(team), exported(team)) == ({}, [("zèbre", "B1", "no_row")])
    assert "no longer in the lexicon" in team.get("expert_levels", show="approved").text
    team.confirm("switch_lexicon", first.pk)
    assert in_force(team) == {"zèbre": "B1"}


def test_a_frequent_word_with_a_level_is_no_anomaly(team):
    give(team, "A1", "maison")
    assert {"maison", "école"} & {row.lemma for row in anomalies(team.project)} == {"école"}


def test_the_sheet_is_not_imported_as_entries(team):
    team.type("chat")
    give(team, "B1")
    team.import_(team.export("workbook"))
    with pytest.raises(Refusal):
        team.import_(team.export("expert_levels", "csv"))
    assert team.texts() == ["chat"]


def test_look_up_shows_it_apart_from_the_books_level(team):
    assert "Expert level<" not in team.get("lookup", q="zèbres").text
    give(team, "B2")
    assert ">B2<" in team.get("lookup", q="zèbres").text.partition("Expert level<")[2][:80]
