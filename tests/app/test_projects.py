import json
import re
from pathlib import Path

import pytest
from django.urls import reverse

from rld_curation.accounts.models import User
from rld_curation.entries.actions import second_typing
from rld_curation.entries.models import Assignment, Line
from rld_curation.projects.models import Project, Role
from rld_curation.refusal import Refusal
from tests.app.pages import furnish


def settings_form(page, **changes):
    form = page.context["form"]
    fields = {name: form[name].value() for name in form.fields} | changes
    return {name: value for name, value in fields.items() if value not in (False, None)}


def test_a_refused_save_keeps_the_guidelines_in_the_form(team):
    page = team.post("settings", **settings_form(team.get("settings"), guidelines="Long travail", self_approval=True))
    assert ("only for a project of one person" in page.text, "Long travail" in page.text) == (True, True)


def test_an_older_tab_overwrites_nothing_without_showing_it(team):
    older = team.get("settings")
    team.post("settings", **settings_form(older, guidelines="Les leurs", books_complete=True))
    team.post("settings", **settings_form(older, name="Autre nom"))
    assert (team.project.name, team.project.guidelines) == ("Autre nom", "Les leurs")
    page = team.post("settings", **settings_form(older, guidelines="Les miennes"))
    assert ("Their version: Les leurs" in page.text, "Les miennes" in page.text) == (True, True)
    assert json.loads(settings_form(page)["seen"])["guidelines"] == team.project.guidelines == "Les leurs"
    team.post("settings", **settings_form(page))
    assert (team.project.name, team.project.guidelines, team.project.books_complete) == (
        "Autre nom",
        "Les miennes",
        True,
    )


def test_adding_an_existing_member_does_not_change_their_role(team):
    page = team.post("people", username=team.reviewer.user.username, role=Role.ANNOTATOR)
    assert "already a member" in page.text
    assert team.project.members.get(pk=team.reviewer.pk).role == Role.REVIEWER


def test_a_stale_people_page_neither_brings_back_nor_demotes_anyone(team):
    team.post("remove_member", team.annotator.pk)
    team.post("change_role", team.reviewer.pk, role=Role.LEAD, seen=Role.REVIEWER)
    for member in (team.annotator, team.reviewer):
        team.post("change_role", member.pk, role=member.role, seen=member.role)
    assert [each.role for each in team.project.members.current()] == [Role.LEAD, Role.LEAD]


@pytest.mark.parametrize("has_successor", [True, False])
def test_removing_a_blind_typist_asks_who_takes_over(team, has_successor):
    team.type("chat")
    second_typing.assign_second(team.lead, team.book(), [team.section()], team.reviewer.user)
    team.type("chien", by=team.reviewer)
    assert "Give these sections to" in team.post("remove_member", team.reviewer.pk).text
    assert team.project.members.current().count() == 3
    successor = team.lead.user_id if has_successor else ""
    assert "have changed meanwhile" in team.post("remove_member", team.reviewer.pk, successor=successor).text
    team.post("remove_member", team.reviewer.pk, successor=successor, task=Assignment.objects.get().pk)
    assert team.project.members.current().count() == 2
    assert Assignment.objects.get().second_annotator == (team.lead.user if has_successor else None)
    assert team.texts() == ([] if has_successor else ["chat"])


def test_opening_the_demo_twice_makes_one_project(demo):
    replies = [demo.client().post(reverse("demo")).url for _ in range(2)]
    assert (replies, Project.objects.count()) == ([demo.url("home")] * 2, 1)


def test_an_archived_project_is_read_but_not_changed_until_it_is_reopened(team):
    team.type("chat")
    team.post("archive_project")
    with pytest.raises(Refusal, match="archived"):
        team.type("chien")
    assert ("chat" in team.get("gold").text, team.get("exports", what="workbook").status_code) == (True, 200)
    tabs = re.findall(r'<a href="(/projects/[^"]*)"', team.get("home").text)
    assert {team.client().get(tab).status_code for tab in tabs} == {200}
    team.post("archive_project", reopen="")
    assert team.type("chien")


def test_an_archived_project_is_deleted_with_its_files_once_its_name_is_typed(demo, django_capture_on_commit_callbacks):
    furnish(demo)
    name, file = demo.project.name, Path(demo.project.runs.get().model_file.path)
    assert "Archive the project before" in demo.post("delete_project", name=name).text
    demo.post("archive_project")
    assert "nothing was deleted" in demo.post("delete_project", name="other").text
    with django_capture_on_commit_callbacks(execute=True):
        demo.post("delete_project", name=name)
    assert (Project.objects.count(), Line.objects.count(), file.exists()) == (0, 0, False)
    assert User.objects.filter(pk=demo.lead.user_id).exists()
