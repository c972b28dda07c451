from dataclasses import replace
from uuid import uuid4

import pytest
from django.core.exceptions import PermissionDenied

from rld_curation.entries.actions.assignments import remove_member
from rld_curation.entries.actions.lines import Edit, correct_lines, delete_lines, restore_lines
from rld_curation.gold.standard import funnel
from rld_curation.refusal import Refusal
from tests.app.team import Team
from tests.lexicon import lexicon_file


def line(team, text, prefix="", **more):
    fields = {"book": team.book().pk, "section": team.section().pk, "text": text, "pos": "NOM", **more}
    return {prefix + name: value for name, value in fields.items()}


def add(team, text, **more):
    return team.post("desk_save", by=team.annotator, **{"operation": "add", "uid": uuid4(), **line(team, text), **more})


def test_a_list_is_one_line_and_several_entries(team):
    team.type("bébé, enfant, lait")
    assert team.texts() == ["bébé, enfant, lait"]
    assert funnel(team.project)[:4] == (3, 3, 3, 3)


def test_typography_is_no_conflict_but_a_capital_is(team):
    team.type("coeur")
    team.type("cœur", level="A2")
    team.type("Attention")
    assert team.gold() == {"cœur NOM": "A1"}
    assert team.queued() == ["Attention"]


def test_a_line_marked_as_a_descriptor_has_no_entries(team):
    assert not team.type("animaux de la ferme", kind="descriptor").entries.exists()


def test_a_save_sent_twice_is_one_entry(team):
    uid = uuid4()
    assert add(team, "maison", uid=uid).json() == add(team, "maison", uid=uid).json()
    assert team.texts() == ["maison"]
    assert team.project.events.filter(verb="typed").count() == 1


def test_a_skipped_line_is_inserted_in_its_place(team):
    team.type("chat")
    below = team.type("lait")
    add(team, "chien", above=below.uid)
    add(team, "table")
    assert team.texts() == ["chat", "chien", "lait", "table"]


def test_a_saved_row_says_whether_it_matched_and_offers_to_fix_a_typo(team):
    assert add(team, "maison").json()["row"]["words"][0]["state"] == "exact"
    assert add(team, "la boulangrie").json()["row"]["fix"] == "la boulangerie"


def test_the_second_of_two_tabs_is_told_of_the_first_ones_change(team):
    uid = team.type("assis").uid

    def correct(text):
        return team.post("desk_save", operation="correct", uid=uid, **line(team, "assis", "seen-"), **line(team, text))

    assert correct("assise").status_code == correct("assise").status_code == 200
    refused = correct("assises")
    assert (refused.status_code, refused.json()["row"]["text"]) == (422, "assise")
    assert team.texts() == ["assise"]


def test_the_form_keeps_my_text_beside_the_other_persons_change(team):
    typed = team.type("assis")
    team.correct(typed, text="assise")
    page = team.post("line", typed.pk, **line(team, "assis", "seen-"), **line(team, "assises")).text
    assert "“assise”" in page
    assert 'name="text" value="assises"' in page


def test_rows_typed_under_one_account_are_not_saved_under_another(team):
    fields = {"operation": "add", "uid": uuid4(), **line(team, "chat")}
    reply = team.client().post(team.url("desk_save"), fields, headers={"X-Outbox": team.annotator.user.outbox_key})
    assert (reply.status_code, team.texts()) == (401, [])


def test_a_line_cannot_go_into_another_projects_book(team, tmp_path):
    assert add(team, "chat", book=Team.with_books(tmp_path).book().pk).status_code == 422


@pytest.mark.parametrize("text", [" \u200b", "x" * 2001])
def test_an_empty_or_endless_line_is_refused(team, text):
    with pytest.raises(Refusal):
        team.type(text)


def test_a_deleted_line_leaves_gold_and_comes_back_when_restored(team):
    typed = team.type("chat")
    team.type("chat", level="B1")
    delete_lines(team.annotator, [typed.pk])
    assert team.gold() == {"chat NOM": "B1"}
    assert team.url("restore_line", typed.pk) in team.get("history").text
    restore_lines(team.annotator, [typed.pk])
    assert team.gold() == {"chat NOM": "A1"}


def test_moving_a_line_to_another_book_moves_its_level(team):
    team.correct(team.type("chat"), book_id=team.book("B2").pk)
    assert team.gold() == {"chat NOM": "B2"}


def test_an_open_list_closes_when_its_dots_are_corrected_away(team):
    typed = team.type("[...] chat, chien")
    assert typed.read_kind == "open"
    team.correct(typed, text="chat, chien")
    assert typed.read_kind == "closed"


def test_search_ignores_case_and_accents(team):
    team.type("École")
    team.type("chat")
    assert [each.text for each in team.get("lines", q="ecole").context["lines"]] == ["École"]


def test_the_history_says_who_changed_what_and_is_filtered(team):
    team.correct(team.type("chta"), by=team.reviewer, text="chat")
    team.type("lait", section="4.2")

    def found(**query):
        return [(event.verb, event.subject) for event in team.get("history", **query).context["events"]]

    assert found(q="chat") == [("corrected", "chat"), ("typed", "chta")]
    assert found(person=team.reviewer.user_id) == [("corrected", "chat")]
    assert found(section=team.section("4.2").pk)[0] == ("typed", "lait")


def test_the_other_books_offer_what_this_section_lacks(team):
    for text, level in (("chat", "A1"), ("chien", "A1"), ("chien", "B1"), ("chat", "A2")):
        team.type(text, level=level)
    offered = team.get("desk_other_books", book=team.book("A2").pk, section=team.section().pk).json()["lines"]
    assert [each["text"] for each in offered] == ["chien"]


def test_a_pasted_list_is_previewed_whole_or_split(team):
    def preview(**more):
        return team.post("desk_preview", text="chat, chien\n\nvendeur, -euse", pos="NOM", **more).json()["lines"]

    assert [each["words"] for each in preview()] == [["chat", "chien"], ["vendeur"]]
    assert [each["text"] for each in preview(split="true")] == ["chat", "chien", "vendeur, -euse"]


def test_words_typed_before_the_lexicon_match_once_it_is_loaded(db, tmp_path):
    team = Team.empty()
    team.import_("level,entry,pos\nA1,chat,nom")
    team.load(lexicon_file(tmp_path))
    assert team.gold() == {"chat NOM": "A1"}


def test_a_removed_member_cannot_type_and_their_work_stays(team):
    team.type("chat")
    remove_member(team.lead, team.annotator.user)
    with pytest.raises(PermissionDenied):
        team.type("chien")
    assert team.texts() == ["chat"]


def test_users_text_stays_text_on_every_page_that_shows_it(team):
    typed = team.type("<script>x</script>", context='"><img src=x>', read_as="<script>x")
    team.type("<script>x")
    team.propose(typed.entries.first().term.headword, tag="")
    pages = [team.get(name) for name in ("lines", "history", "review", "unread")] + [team.get("line", typed.pk)]
    assert all("&lt;script" in page.text and "<script>x" not in page.text for page in pages)
    assert not any("<img src=x" in page.text for page in pages)


def test_a_save_takes_few_queries(team, django_assert_max_num_queries):
    team.type("chien")
    client, fields = team.client(), {"operation": "add", "uid": uuid4(), **line(team, "chat")}
    with django_assert_max_num_queries(27):
        client.post(team.url("desk_save"), fields)


def test_a_line_taken_for_a_descriptor_can_be_made_a_word(team):
    typed = team.type("noms de famille")
    assert typed.read_kind == "descriptor"
    team.correct(typed, kind="closed")
    assert typed.entries.get().term.headword == "noms de famille"


def test_pasted_cells_give_the_entry_its_pos_and_its_context(team):
    (pasted,) = team.post("desk_preview", text="pomme\tune pomme rouge\tn.f.").json()["lines"]
    assert pasted == {"text": "pomme", "pos": "NOM", "context": "une pomme rouge", "words": ["pomme"], "unread": ""}


@pytest.mark.parametrize("kind", ["", "open"])
def test_a_correction_that_changes_the_kind_of_list_is_undone(team, kind):
    typed = team.type("lion, tigre", kind=kind)
    versions = [typed.printed, replace(typed.printed, text="lion, tigre, etc.")]
    for seen, wanted in (versions, versions[::-1]):
        correct_lines(team.annotator, {typed.pk: Edit(seen=seen, wanted=wanted)})
    typed.refresh_from_db()
    assert (typed.text, typed.read_kind) == ("lion, tigre", kind or "closed")


def test_a_line_that_someone_has_corrected_is_not_deleted_unseen(team):
    uid = uuid4()
    team.post("desk_save", operation="add", uid=uid, **line(team, "quatre"))
    team.post("desk_save", operation="correct", uid=uid, **line(team, "quatre", "seen-"), **line(team, "quatorze"))
    assert team.post("desk_save", operation="delete", uid=uid, **line(team, "quatre")).status_code == 422
    assert team.texts() == ["quatorze"]
    for _ in range(2):
        assert team.post("desk_save", operation="delete", uid=uid, **line(team, "quatorze")).status_code == 200
    assert team.texts() == []


def test_a_mistake_in_the_form_does_not_hide_the_other_persons_change(team):
    typed = team.type("assis")
    team.correct(typed, text="assise")
    page = team.post("line", typed.pk, **line(team, "assis", "seen-"), **line(team, "assises") | {"page": 10**7})
    assert (page.context["seen"]["text"].value(), list(page.context["form"].errors)) == ("assis", ["page"])
