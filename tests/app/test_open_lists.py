"""Members of lists that a book only describes."""

import pytest

from rld_curation.entries.actions.lines import delete_lines
from rld_curation.gold.releases import freeze
from rld_curation.gold.senses import implied_senses
from rld_curation.reconciliation.actions import word_proposals
from rld_curation.reconciliation.models import Supplement
from rld_curation.refusal import Refusal
from rld_curation.training.words import words_of
from tests.app.team import opened, records


@pytest.fixture
def animals(team):
    team.type("lait")
    return team.type("[...] noms d'animaux", level="A2")


def propose(team, line, *lemmas, by=None):
    members = [f"NOM:{lemma}" for lemma in lemmas]
    team.post("members", line.pk, by=by or team.annotator, seen=line.text, member=members)
    return list(team.project.supplements.pending().values_list("pk", flat=True))


def implied(team):
    return {each.lemma: each.level for each in implied_senses(team.project)}


def test_members_come_from_examples_vectors_and_the_other_books(team, animals, tmp_path):
    (vectors := tmp_path / "words.vec").write_text("chat 1 0 0\nchien 1 0.1 0\ntable 0 1 0\nmaison 0 0.9 0.4\n")
    team.load(vectors, "vectors")
    groups = team.get("members", animals.pk, examples="chats, xyzzy").context["groups"]
    assert [rows[0][0].lemma for _title, rows, _ticked in groups] == ["chat", "chien", "lait"]


def test_approved_members_are_implied_and_neither_printed_nor_level_c(team, animals):
    ids = propose(team, animals, "chat", "chien")
    assert propose(team, animals, "chat") == ids
    assert implied(team) == {}
    team.post("approve_supplements", by=team.reviewer, proposal=ids)
    assert (implied(team), list(team.gold())) == ({"chat": "A2", "chien": "A2"}, ["lait NOM"])
    listed = records(opened(team.export("full_list"))["full_list"])
    assert [row["basis"] for row in listed] == ["implied", "implied", "word"]

    release = freeze(team.reviewer, "v1")
    without, asked = (words_of(release, with_implied=each).set_index("lemma") for each in (False, True))
    assert (without["usable"]["chat"], without["usable"]["zèbre"]) == (False, True)
    assert (asked["level"]["chat"], asked["usable"]["chat"]) == ("A2", True)


def test_a_member_needs_a_second_person_and_can_be_taken_back(team, animals):
    ids = propose(team, animals, "chat", by=team.reviewer)
    with pytest.raises(Refusal):
        word_proposals.approve(team.reviewer, Supplement, ids)
    word_proposals.approve(team.lead, Supplement, ids)
    word_proposals.revert(team.reviewer, Supplement, ids)
    assert implied(team) == {}
    word_proposals.reject(team.reviewer, Supplement, propose(team, animals, "chat"), "non")
    word_proposals.withdraw(team.annotator, Supplement, propose(team, animals, "chat"))
    assert not team.project.supplements.standing()


def test_members_leave_with_their_line(team, animals):
    word_proposals.approve(team.reviewer, Supplement, propose(team, animals, "chat"))
    delete_lines(team.annotator, [animals.pk])
    assert implied(team) == {}
    assert propose(team, animals, "chien") == []


def test_a_descriptor_that_is_given_a_word_is_an_open_list_and_keeps_its_members(team, animals):
    word_proposals.approve(team.reviewer, Supplement, propose(team, animals, "chat"))
    team.correct(animals, read_as="chien NOM")
    assert (animals.read_kind, implied(team)) == ("open", {"chat": "A2"})


def test_approving_leaves_ones_own_proposals_to_another_reviewer(team, animals):
    propose(team, animals, "chat", by=team.reviewer)
    answer = team.post("approve_supplements", by=team.reviewer, proposal=propose(team, animals, "chien"))
    assert implied(team) == {"chien": "A2"}
    assert "left for another reviewer: 1." in answer.text
