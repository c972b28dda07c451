from uuid import uuid4

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rld_curation.entries.actions import structure
from rld_curation.entries.actions.lines import type_line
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
