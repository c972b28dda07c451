import re
from html import unescape
from urllib.parse import urljoin, urlsplit

import pytest
from django.apps import apps
from django.urls import resolve

from rld_curation.entries.actions import assignments
from rld_curation.projects.actions import change_settings
from rld_curation.projects.models import Role
from rld_curation.refusal import Refusal
from tests.app.pages import furnish
from tests.app.team import Team, opened


def stored():
    ours = [each for each in apps.get_models() if each._meta.app_config.name.startswith("rld_curation")]
    return {model: list(model._base_manager.order_by("pk").values_list()) for model in ours}


def test_a_reader_changes_nothing_and_is_offered_only_what_they_may_open(demo):
    addresses = furnish(demo)
    client = demo.client(demo.join(Role.READER))
    before, offered = stored(), {}
    for address in addresses.values():
        client.post(address)
        reply = client.get(address)
        if reply.status_code == 200 and not reply.streaming and "html" in reply["Content-Type"]:
            for link in re.findall(r'(?:href|formaction|hx-get)="(/projects/[^"]*)"', reply.text):
                offered[resolve(urlsplit(link).path).url_name] = urljoin(address, unescape(link))
    assert {"gold", "line", "deposit", "exports", "run"} <= offered.keys()
    assert [name for name, link in offered.items() if client.get(link).status_code != 200] == []
    assert stored() == before


def test_a_reader_exports(team):
    team.type("chat")
    assert opened(team.get("exports", by=team.join(Role.READER), what="workbook"))["gold"]["A2"].value == "chat"


def test_a_reader_is_no_second_person(db):
    team = Team.empty()
    for member in (team.annotator, team.reviewer):
        assignments.remove_member(team.lead, member.user)
    change_settings(team.lead, self_approval=True)
    team.join(Role.READER)
    assert team.project.self_approval


def test_a_reader_is_given_no_section_and_keeps_none(team):
    reader = team.join(Role.READER)
    team.post("assign", book=team.book().pk, sections=team.section().pk, person=reader.user_id)
    assert not team.book().assignments.exists()
    assignments.assign(team.lead, team.book(), [team.section()], team.annotator.user)
    with pytest.raises(Refusal, match="sections to finish"):
        assignments.change_role(team.lead, team.annotator.user, Role.READER, seen=Role.ANNOTATOR)


def test_the_people_page_gives_the_role(team):
    team.post("change_role", team.annotator.pk, role=0, seen=1)
    assert team.get("desk", by=team.annotator).status_code == 403
    assert team.get("gold", by=team.annotator).status_code == 200
