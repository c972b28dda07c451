from rld_curation.entries.actions import assignments, second_typing
from rld_curation.entries.stages import stages
from rld_curation.projects.actions import change_settings
from tests.app.team import Team
from tests.lexicon import lexicon_file

BOOK = "level,section,entry,pos\nA1,4.1,chat,nom\nA1,4.2,serveuse,nom\nA1,5.1,lait,nom"


def stage_by_code(team):
    codes = dict(team.project.sections.values_list("pk", "code"))
    return {codes[place.section_id]: each.stage for place, each in stages(team.project).items()}


def listed(team, what, **options):
    return {step.text: step.amount for step in team.get("home", **options).context[what]}


def test_a_section_goes_from_typed_to_checked_to_settled(team):
    team.type("serveuse")
    assert stage_by_code(team) == {"4.1": "started"}
    assignments.mark_finished(team.annotator, team.book(), team.section())
    assert stage_by_code(team) == {"4.1": "typed"}
    assignments.sign_off(team.reviewer, team.book(), [team.section()])
    assert stage_by_code(team) == {"4.1": "checked"}
    team.decide("serveuse", "serveur NOM")
    assert stage_by_code(team) == {"4.1": "settled"}
    assert '<i class="settled" title="4.1 Lieux"></i>' in team.get("home").text


def test_an_imported_book_is_typed_and_is_signed_off_by_chapter(db, tmp_path):
    team = Team.empty()
    team.load(lexicon_file(tmp_path))
    team.import_(BOOK)
    assert "Type the books" not in listed(team, "steps")
    assert listed(team, "blockers") == {
        "Sections not signed off": 3,
        "Undecided terms": 1,
        "Mark the books complete, once all is typed": None,
        "Name the creators and choose a licence": None,
    }
    team.post("sign_off", by=team.reviewer, book=team.book().pk, sections=team.section("4").pk)
    assert stage_by_code(team) == {"4.1": "settled", "4.2": "checked", "5.1": "typed"}
    team.post("sign_off", by=team.reviewer, book=team.book().pk, sections=team.section("5").pk)
    team.decide("serveuse", "serveur NOM")
    change_settings(team.lead, books_complete=True, creators="Équipe", licence="CC-BY-NC-SA-4.0")
    assert listed(team, "blockers") == {}


def test_a_chapter_is_assigned_whole(team):
    team.post("assign", book=team.book().pk, sections=team.section("4").pk, person=team.annotator.user_id)
    assert sorted(team.book().assignments.values_list("section__code", flat=True)) == ["4.1", "4.2"]


def test_progress_counts_the_second_typists_lines(team):
    team.type("chat")
    second_typing.assign_second(team.lead, team.book(), [team.section()], team.reviewer.user)
    team.type("chat", by=team.reviewer)
    lines = {row["user"]: row["lines"] for row in team.get("progress").context["people"]}
    assert lines == {team.annotator.user: 1, team.reviewer.user: 1, team.lead.user: 0}


def test_the_section_of_lines_without_one_is_named_in_each_readers_language(team):
    team.import_("level,entry\nA1,chat")
    team.lead.user.language = "fr"
    team.lead.user.save()
    assert "0 Non classé" in team.get("lines").text
    assert "0 Unsorted" in team.get("lines", by=team.annotator).text


def test_the_job_is_not_done_while_a_section_is_untouched(team):
    team.import_("level,section,entry,pos\n" + "\n".join(f"{level},4.1,chat,nom" for level in ("A1", "A2", "B1", "B2")))
    assert listed(team, "blockers")["Sections begun in no book"] == 1
    assert "Type the books" in listed(team, "steps")


def test_an_imported_section_is_being_typed_only_while_it_is_assigned(team):
    team.import_("level,section,entry,pos\nA1,4.1,chat,nom")
    for typist, stage in ((team.annotator.user, "started"), (None, "typed")):
        assignments.assign(team.lead, team.book(), [team.section()], typist)
        assert stage_by_code(team) == {"4.1": stage}
