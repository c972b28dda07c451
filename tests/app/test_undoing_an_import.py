import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rld_curation.entries.actions import assignments, second_typing
from rld_curation.entries.actions.structure import rename_section
from rld_curation.exchange import undoing
from rld_curation.projects.models import Role
from rld_curation.refusal import Refusal


def listing(*texts, section="4.1"):
    return "level,section,entry,pos\n" + "\n".join(f"A1,{section},{text},nom" for text in texts)


def test_a_line_that_another_file_lists_stays_until_that_is_undone_too(team):
    first, second = team.import_(listing("chat", "chien")), team.import_(listing("chat", "lapin"))
    assert "another imported file lists them too: 1" in team.get("undo_batch", first.pk).text
    team.confirm("undo_batch", first.pk)
    assert team.texts() == ["chat", "lapin"]
    team.confirm("undo_batch", second.pk)
    assert team.texts() == []


def test_it_says_beforehand_that_approved_decisions_stay(team):
    team.type("serveuse")
    batch = team.import_("entry,pos,lemma\nserveuse,nom,serveur")
    team.post("approve", only=team.project.decisions.get().pk, by=team.reviewer)
    page = team.get("undo_batch", batch.pk).text
    assert ("because they were approved: 1" in page, "serveuse NOM" in page) == (True, True)


def test_moved_lines_return_to_their_places_among_those_typed_since(team):
    for text in ("chat", "chien", "lait", "table"):
        team.type(text)
    header, *rows = team.export("entries", "csv").decode().splitlines()
    moved = [row.replace(",4.1,Lieux,", ",4.2,Temps,") for row in (rows[2], rows[0], rows[1])]
    batch = team.import_("\n".join([header, *moved]))
    team.type("ami")
    undoing.undo(team.lead, batch)
    assert team.texts() == ["chat", "chien", "lait", "table", "ami"]


@pytest.mark.parametrize("is_compared", [False, True])
def test_it_is_refused_while_its_lines_have_a_second_typing(team, is_compared):
    batch, blind = team.import_(listing("chat", "chien", "lait")), team.join(Role.LEAD)
    second_typing.assign_second(team.lead, team.book(), [team.section()], blind.user)
    team.type("chat", by=blind)
    for member in (team.annotator, blind) if is_compared else ():
        assignments.mark_finished(member, team.book(), team.section())
    for member in (team.lead, blind):
        with pytest.raises(Refusal, match="has a second typing"):
            undoing.undo(member, batch)


def test_its_lines_are_kept_and_can_be_restored(team):
    undoing.undo(team.lead, team.import_(listing("chat")))
    assert "Its import was undone" in team.get("lines", show="deleted").text
    team.post("restore_line", team.project.lines.get().pk)
    assert team.gold() == {"chat NOM": "A1"}


def test_its_book_its_sections_and_its_titles_go_with_it(team):
    def structure():
        return list(map(str, [*team.project.books.all(), *team.project.sections.tree()]))

    before = structure()
    undoing.undo(team.lead, team.import_("level,section,entry\nC1,7.1 Arts,chat\nA1,4 Notions,chien"))
    assert structure() == before


def test_it_takes_no_query_for_each_line(team):
    batch = team.import_(listing(*(f"mot{number}" for number in range(2000))))
    with CaptureQueriesContext(connection) as queries:
        undoing.undo(team.lead, batch)
    assert len(queries) < 100


def test_an_import_is_not_applied_on_a_preview_that_someone_has_outdated(team):
    team.post("imports", file=SimpleUploadedFile("list.csv", listing("chat", "chien").encode()))
    team.work()
    batch = team.project.batches.get()
    assert batch.summary["gold"]["counts"] == {"added": 2}
    team.type("chat")
    for expected in (["chat"], ["chat", "chien"]):
        team.post("apply_batch", batch.pk)
        team.work()
        assert team.texts() == expected
        assert ("has changed since" in team.get("batch", batch.pk).text) == (len(expected) == 1)


def test_it_is_possible_again_once_a_section_typed_twice_is_merged_away(team):
    batch = team.import_(listing("chat"))
    second_typing.assign_second(team.lead, team.book(), [team.section()], team.reviewer.user)
    team.type("chat", by=team.reviewer)
    for member in (team.annotator, team.reviewer):
        assignments.mark_finished(member, team.book(), team.section())
    team.post("merge_section", team.section().pk, target=team.section("4.2").pk)
    assert undoing.undo(team.lead, batch).removed == 1


def test_a_file_is_recognized_after_its_section_was_renumbered(team):
    team.import_(listing("chat", "chien", section="5.1 Animaux"))
    rename_section(team.lead, team.section("5.1"), "5.9", "Animaux")
    team.import_(listing("chat", "chien", "lapin", section="5.1 Animaux"))
    team.import_(listing("chat", section="5.1 Jeux"))
    team.import_(listing("chat", "chien", section="5.1 Animaux"))
    lines = team.project.lines.present().order_by("pk").values_list("section__code", "text")
    assert list(lines) == [("5.9", "chat"), ("5.9", "chien"), ("5.9", "lapin"), ("5.1", "chat")]
