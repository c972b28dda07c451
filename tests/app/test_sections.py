from uuid import uuid4

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rld_curation.entries.actions import assignments, structure
from rld_curation.entries.actions.lines import type_line
from rld_curation.entries.models import Assignment
from rld_curation.entries.outline import Heading, parse_outline
from rld_curation.entries.printed import Printed
from rld_curation.refusal import Refusal


def tree(team):
    return [("-" * section.depth) + section.code for section in team.project.sections.tree()]


def test_an_outline_is_read_however_it_is_numbered():
    assert parse_outline("Chapitre 6 : Notions\n 6.1. Le corps\n\n6.1.2\tLa tête\n6.2 – Sport\nDivers") == [
        Heading("6", "6", "Notions"),
        Heading("6", "6.1", "Le corps"),
        Heading("6", "6.1.2", "La tête"),
        Heading("6", "6.2", "Sport"),
        Heading("6.2", "Divers"),
    ]


@settings(derandomize=True)
@given(st.text(max_size=150))
def test_any_outline_gives_headings_with_a_code(text):
    assert all(heading.code and heading.chapter for heading in parse_outline(text))


def test_new_sections_and_chapters_slot_in_by_number(team):
    team.post("structure", outline="4.10 Dix\n4.9 Neuf\n3.1 Fonctions\n4.1.1 Ville")
    assert tree(team) == ["3", "-3.1", "4", "-4.1", "--4.1.1", "-4.2", "-4.9", "-4.10"]


def test_a_section_moves_with_what_it_holds(team):
    team.post("structure", outline="4.1.1 Ville")
    team.post("move_section", down=team.section("4.1").pk)
    assert tree(team) == ["4", "-4.2", "-4.1", "--4.1.1"]


def test_a_section_is_renamed_but_not_to_a_code_in_use(team):
    team.post("section", team.section().pk, code="4.5", title="Espace")
    assert str(team.section("4.5")) == "4.5 Espace"
    assert "already exists" in team.post("section", team.section("4.5").pk, code="4.2").text


def test_merging_keeps_every_line_and_catches_rows_still_on_their_way(team):
    team.type("chat", section="4.2")
    team.type("chien")
    gone = team.section("4.2")
    team.post("merge_section", gone.pk, target=team.section().pk)
    type_line(team.annotator, uuid4(), Printed(book_id=team.book().pk, section_id=gone.pk, text="lait"))
    assert (tree(team), team.texts()) == (["4", "-4.1"], ["chien", "chat", "lait"])
    assert team.import_("level,section,entry,pos\nA1,4.2,chat,nom").summary["new"] == 0


def test_what_holds_lines_cannot_be_removed(team):
    team.type("chat")
    for remove, target in ((structure.remove_book, team.book()), (structure.remove_section, team.section())):
        with pytest.raises(Refusal):
            remove(team.lead, target)
    structure.remove_section(team.lead, team.section("4.2"))
    assert tree(team) == ["4", "-4.1"]


def test_an_annotator_creates_a_section_from_the_desk(team):
    reply = team.post("desk_section", by=team.annotator, book=team.book().pk, heading="5.1 Pronoms").json()
    assert reply["section"] == team.section("5.1").pk


def rename(team, old, new):
    section = team.section(old)
    team.post("section", section.pk, code=new, title=section.title)


def test_the_tree_follows_its_codes(team):
    team.post("structure", outline="4.1.1 Ville\n4.2 Temps\nNoms\n6.5 Sport\n6.6 Jeux\n6.13 Arts")
    team.post("merge_section", team.section("6.5").pk, target=team.section("6.13").pk)
    rename(team, "6.6", "6.5")
    rename(team, "4.1", "6.12")
    rename(team, "4", "5")
    assert tree(team) == ["5", "-5.2", "--Noms", "6", "-6.5", "-6.12", "--6.12.1", "-6.13"]
    assert [team.section(code).key for code in ("Noms", "6.12.1")] == [("5.2", "Noms"), ("6", "6.12.1")]
    team.import_("level,section,entry\nA1,6.5,chat")
    assert team.project.lines.get().section.title == "Jeux"


def test_pasting_the_outline_again_brings_back_nothing_that_was_merged_or_renumbered(team):
    team.post("structure", outline=(outline := "4.1 Lieux\n4.2 Temps\n4.3 Gens"))
    team.post("merge_section", team.section("4.2").pk, target=team.section("4.3").pk)
    rename(team, "4.1", "6.12")
    assert "merged or renumbered: 4.1, 4.2" in team.post("structure", outline=outline).text
    assert tree(team) == ["4", "-4.3", "6", "-6.12"]
    team.post("structure", outline="4.2 Couleurs")
    assert str(team.section("4.2")) == "4.2 Couleurs"


def test_a_name_can_stand_under_several_sections_and_come_back_from_an_export(team):
    team.post("structure", outline="4.1 Lieux\nNoms\n4.2 Temps\nNoms\n5.1\tLe nom\t89\n5.2 Les années 60")
    names = [str(each) for each in team.project.sections.tree() if each.depth]
    assert names == ["4.1 Lieux", "4.1 › Noms", "4.2 Temps", "4.2 › Noms", "5.1 Le nom", "5.2 Les années 60"]
    team.import_("level,chapter,section,entry\nA1,4.2,Noms,chat")
    assert str(team.project.lines.get().section) == "4.2 › Noms"
    assert team.import_(team.export()).summary["unchanged"] == 1


def test_merging_a_half_typed_section_reopens_a_finished_one_and_keeps_the_task(team):
    team.type("chat", section="4.2")
    assignments.assign(team.lead, team.book(), [team.section("4.2")], team.annotator.user)
    assignments.mark_finished(team.reviewer, team.book(), team.section())
    team.post("merge_section", team.section("4.2").pk, target=team.section().pk)
    assert Assignment.objects.left_to(team.annotator.user).get().section == team.section()


def test_a_refused_outline_and_a_stale_rename_keep_their_input(team):
    assert "x" * 300 in team.post("structure", outline="x" * 300).text
    rename(team, "4.1", "4.5")
    page = team.post("section", team.section("4.5").pk, code="4.1", title="Espace", seen="4.1 Lieux")
    assert ("in the meantime" in page.text, 'value="Espace"' in page.text) == (True, True)
    assert str(team.section("4.5")) == "4.5 Lieux"
