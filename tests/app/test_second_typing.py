from dataclasses import replace
from uuid import uuid4

import pytest
from sklearn.metrics import cohen_kappa_score

from rld_curation.entries.actions import assignments, second_typing
from rld_curation.entries.actions.lines import Edit, correct_lines, type_line
from rld_curation.entries.alignment import agreement
from rld_curation.entries.models import Assignment, Pair
from rld_curation.gold.standard import funnel
from rld_curation.projects.models import Role
from rld_curation.refusal import Refusal
from tests.app.team import opened


@pytest.fixture
def second(team):
    member = team.join(Role.REVIEWER)
    team.type("zèbre")
    second_typing.assign_second(team.lead, team.book(), [team.section()], member.user)
    return member


def finish(team, *members):
    for member in members:
        assignments.mark_finished(member, team.book(), team.section())


def test_nothing_shows_the_second_typist_the_first_version(team, second):
    place = {"book": team.book().pk, "section": team.section().pk}
    first = team.project.lines.get()
    pages = [team.get(name, by=second) for name in ("lines", "history", "gold", "queue", "desk_book_words")]
    pages += [
        team.get("desk_rows", by=second, **place),
        team.get("desk_other_books", by=second, **place | {"book": team.book("A2").pk}),
        team.get("line", first.pk, by=second),
        team.get("history", by=second, line=first.pk),
    ]
    assert not any("zèbre" in page.text or "z\\u00e8bre" in page.text for page in pages)
    assert not team.get("lookup", by=second, q="zèbre").context["entries"]
    cells = [cell for sheet in opened(team.export("workbook", by=second)) for row in sheet.values for cell in row]
    assert "zèbre" not in cells
    with pytest.raises(Refusal, match="second typist"):
        team.import_("level,section,entry,pos\nA1,4.1,zèbre,nom", by=second)
    assert "zèbre" in team.get("lines", by=team.annotator).text


def test_nor_does_the_first_typist_see_the_second(team, second):
    team.type("chaise", by=second)
    assert not any("chaise" in team.get(name, by=team.annotator).text for name in ("lines", "history"))


def test_one_omission_shifts_nothing_and_only_settled_lines_count_once(team, second):
    for text, pos in (("chat", "NOM"), ("boulangerie", "NOM"), ("grand", "ADJ"), ("manger", "VER")):
        team.type(text, pos)
    for text, pos in (("chat", "NOM"), ("lait", "NOM"), ("boulangrie", "NOM"), ("grand", "NOM"), ("manger", "VER")):
        team.type(text, pos, by=second)
    assert team.gold() == {}
    finish(team, team.annotator, second)
    differences = list(Pair.objects.unsettled())
    assert [pair.difference for pair in differences] == ["omission", "omission", "spelling", "pos"]
    assert team.texts() == ["chat", "manger"]
    with pytest.raises(Refusal, match="differences"):
        assignments.sign_off(team.reviewer, team.book(), [team.section()])

    for pair, keep in zip(differences, ("neither", "second", "first", "first"), strict=True):
        team.post("settle", pair.pk, by=team.reviewer, keep=keep)
    assert team.texts() == ["chat", "lait", "boulangerie", "grand", "manger"]
    assert funnel(team.project).entries == 5
    kappa = cohen_kappa_score(["NOM", "NOM", "ADJ", "VER"], ["NOM", "NOM", "NOM", "VER"])
    assert agreement(Pair.objects.all()) == (6, 2, 1, pytest.approx(kappa))


def test_calling_off_the_second_typing_counts_the_first_again(team, second):
    team.type("chat", by=second)
    second_typing.assign_second(team.lead, team.book(), [team.section()], None)
    assert team.gold() == {"zèbre NOM": "A1"}


def test_whoever_typed_the_first_version_cannot_type_the_second(team):
    team.type("chat")
    with pytest.raises(Refusal, match="different people"):
        second_typing.assign_second(team.lead, team.book(), [team.section()], team.annotator.user)


def test_a_section_is_assigned_finished_and_signed_off_until_it_changes(team):
    ticked = {"book": team.book().pk, "sections": team.section().pk}
    team.post("assign", person=team.annotator.user_id, **ticked)
    assert "assigned to you" in team.get("home", by=team.annotator).text
    assert "not marked finished" in team.post("sign_off", by=team.reviewer, **ticked).text
    finish(team, team.annotator)
    team.post("sign_off", by=team.reviewer, **ticked)
    assert team.get("progress").context["books"][0]["signed"] == 1
    team.type("chat")
    assert Assignment.objects.get().signed_off_by is None


def test_a_comparison_made_too_early_or_settled_wrongly_can_be_undone(team, second):
    finish(team, team.annotator, second)
    team.post("settle", Pair.objects.get().pk, keep="neither")
    team.post("undo_comparison", book=team.book().pk, sections=team.section().pk)
    assert team.texts() == []
    team.type("zèbre", by=second)
    finish(team, second)
    assert team.texts() == ["zèbre"]


def test_an_earlier_release_is_closed_to_a_blind_typist(team):
    team.type("zèbre")
    team.post("freeze", name="v1")
    second_typing.assign_second(team.lead, team.book(), [team.section()], team.reviewer.user)
    release = team.project.releases.get().pk
    replies = team.get("export_release", release, by=team.reviewer), team.get("compare", by=team.reviewer, old=release)
    assert [reply.status_code for reply in replies] == [400, 400]


def test_lines_merged_into_a_section_stay_when_its_second_typing_is_undone(team, second):
    team.type("lait", section="4.2", by=second)
    team.type("zèbre", by=second)
    finish(team, team.annotator, second)
    team.post("merge_section", team.section("4.2").pk, target=team.section().pk)
    second_typing.undo_comparison(team.reviewer, team.book(), [team.section()])
    second_typing.assign_second(team.lead, team.book(), [team.section()], None)
    assert team.texts() == ["zèbre", "lait"]
    assert "Not kept from a second typing" in team.get("lines", show="deleted").text


def test_short_words_near_twins_and_pages_are_told_apart(team, second):
    for member, texts, page in ((team.annotator, "cou|la grand-mère", 30), (second, "zèbre|coi|le grand-père", 31)):
        for text in texts.split("|"):
            team.type(text, by=member)
        team.type("chat", page=page, by=member)
    finish(team, team.annotator, second)
    pairs = Pair.objects.unsettled()
    assert [pair.difference for pair in pairs] == ["spelling", "spelling", "page"]
    team.post("settle", pairs[1].pk, keep="both")
    assert agreement(Pair.objects.all())[:3] == (5, 2, 1)


def test_lines_stay_in_printed_order_after_both_are_kept_and_after_a_merge(team, second):
    team.type("la grand-mère")
    team.type("zèbre", by=second)
    kept = team.type("le grand-père", by=second)
    finish(team, team.annotator, second)
    team.post("settle", Pair.objects.unsettled().get().pk, keep="both")
    type_line(team.annotator, uuid4(), replace(kept.printed, text="ami"), above=kept.uid)
    for text in ("chat", "chien"):
        team.type(text, section="4.2")
    team.post("merge_section", team.section().pk, target=team.section("4.2").pk)
    assert team.texts() == ["chat", "chien", "zèbre", "la grand-mère", "ami", "le grand-père"]


@pytest.mark.parametrize("operation", ["add", "finish"])
def test_what_was_typed_blind_does_not_land_in_the_book_once_that_is_called_off(team, second, operation):
    place = {"book": team.book().pk, "section": team.section().pk}
    second_typing.assign_second(team.lead, team.book(), [team.section()], None)
    reply = team.post("desk_save", by=second, operation=operation, uid=uuid4(), text="zèbre", blind="true", **place)
    assert "blind typing of this section is over" in reply.json()["error"]
    assert (team.texts(), Assignment.objects.get().is_finished) == (["zèbre"], False)
    assert not any(each["blind"] for each in team.get("desk_tree", by=second, **place).json()["tree"])


def test_proposals_and_comments_do_not_show_a_blind_typist_the_first_versions_words(team):
    team.type("serveuse")
    team.post("comment", team.link("serveuse").pk, text="Voir p. 12")
    team.decide("serveuse", "serveur NOM")
    second_typing.assign_second(team.lead, team.book(), [team.section()], team.reviewer.user)
    for name in ("history", "decisions"):
        assert "serveu" not in team.get(name, by=team.reviewer).text
        assert b"serveu" not in team.get(name, by=team.reviewer, export="csv").getvalue()
        assert "serveuse" in team.get(name).text


def test_nobody_signs_off_a_section_that_they_typed(team):
    team.type("chat", by=team.reviewer)
    finish(team, team.reviewer)
    with pytest.raises(Refusal, match="Another reviewer"):
        assignments.sign_off(team.reviewer, team.book(), [team.section()])
    assignments.sign_off(team.lead, team.book(), [team.section()])
    assert Assignment.objects.get().signed_off_by == team.lead.user


def test_a_version_corrected_since_the_page_is_not_kept_unseen(team, second):
    team.type("zebre", by=second)
    finish(team, team.annotator, second)
    pair = team.get("differences").context["pairs"][0]
    seen = pair.fingerprint
    correct_lines(
        team.lead, {pair.first_id: Edit(seen=pair.first.printed, wanted=replace(pair.first.printed, text="lait"))}
    )
    team.post("settle", pair.pk, keep="first", seen=seen)
    assert team.texts() == []
    team.post("settle", pair.pk, keep="first", seen=team.get("differences").context["pairs"][0].fingerprint)
    assert team.texts() == ["lait"]


def test_the_lead_is_told_of_a_first_version_that_nobody_will_finish(team, second):
    finish(team, second)
    assert "Mark first versions finished" in team.get("home").text


def test_only_calling_off_sets_a_second_version_aside(team, second):
    place = {"book": team.book().pk, "sections": team.section().pk}
    team.post("assign", second="on", person="", **place)
    assert team.texts() == []
    team.post("call_off", **place)
    assert team.texts() == ["zèbre"]
