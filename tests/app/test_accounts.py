import pytest
from axes.models import AccessAttempt
from django.db import transaction
from django.urls import reverse

from rld_curation.accounts.models import User
from rld_curation.entries.actions.assignments import remove_member
from rld_curation.labels import CAUSE_LABELS
from rld_curation.projects.actions import create_project
from rld_curation.projects.models import Project, Role
from rld_curation.refusal import Refusal
from rld_curation.workspace.site import setup_token
from tests.app.pages import furnish
from tests.site import PASSWORD


def new_account(name):
    return {"username": name, "password1": PASSWORD, "password2": PASSWORD}


def test_the_set_up_link_works_once_and_its_account_leads_earlier_projects(db, client):
    project = create_project(User.operator(), "by command", "fr", None)
    assert client.post(reverse("setup", args=["guess"]), new_account("first")).status_code == 404
    link = reverse("setup", args=[setup_token()])
    client.post(link, new_account("first"))
    assert client.get(reverse("settings", args=[project.pk])).status_code == 200
    assert client.post(link, new_account("second")).status_code == 404
    assert User.administrator().username == "first"


def test_an_invitation_makes_one_account_with_its_role(team, client):
    link = team.post("invite", role=Role.REVIEWER).context["link"]
    client.post(link, new_account("invited"))
    assert team.project.members.get(user__username="invited").role == Role.REVIEWER
    client.logout()
    assert client.post(link, new_account("another")).status_code == 404


def test_an_invitation_dies_with_its_authors_role(team, client):
    other_lead = team.join(Role.LEAD)
    link = team.post("invite", by=other_lead, role=Role.LEAD).context["link"]
    team.post("change_role", other_lead.pk, role=Role.ANNOTATOR, seen=Role.LEAD)
    assert client.get(link).status_code == 404


def test_the_last_lead_cannot_leave(team):
    with pytest.raises(Refusal, match="needs a lead"):
        remove_member(team.lead, team.lead.user)
    assert team.get("settings").status_code == 200


def test_only_the_administrator_resets_a_password_and_the_link_works_once(team, client):
    request = {"username": team.annotator.user.username}
    assert team.client().post(reverse("accounts"), request).status_code == 403
    User.objects.filter(pk=team.reviewer.user_id).update(is_superuser=True)
    link = team.client(team.reviewer).post(reverse("accounts"), request).context["link"]
    client.post(client.get(link).url, {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert User.objects.get(**request).check_password(PASSWORD)
    assert "has been used" in client.get(link, follow=True).text


def test_logins_are_rate_limited_by_account(db, client, settings):
    for name in ("one", "other"):
        User.objects.create_user(name, password=PASSWORD)
    for _ in range(settings.AXES_FAILURE_LIMIT):
        client.post(reverse("login"), {"username": "one", "password": "wrong"})
    assert client.post(reverse("login"), {"username": "one", "password": PASSWORD}).status_code == 429
    assert client.post(reverse("login"), {"username": "other", "password": PASSWORD}).status_code == 302


def test_pages_carry_a_strict_policy(db, client, settings):
    policy = client.get(reverse("login"))["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    assert len(settings.SECRET_KEY) > 50


def test_the_demo_has_every_kind_of_conflict_and_says_what_it_is(demo):
    demo.work()
    causes = set(demo.project.terms.values_list("suggestion__cause", flat=True)) - {None}
    assert causes == set(CAUSE_LABELS) - {"chosen", "multiword"}
    assert demo.project.links.filter(state="expression")
    assert demo.project.decisions.to_review().count() == 20
    assert "not the Beacco text" in demo.get("home").text


def test_trying_a_locked_account_does_not_lock_it_for_longer(db, client, settings):
    User.objects.create_user("one", password=PASSWORD)
    for _ in range(settings.AXES_FAILURE_LIMIT):
        client.post(reverse("login"), {"username": "one", "password": "wrong"})
    locked_at = AccessAttempt.objects.get().attempt_time
    assert client.post(reverse("login"), {"username": "one", "password": PASSWORD}).status_code == 429
    assert AccessAttempt.objects.get().attempt_time == locked_at


def test_a_nul_in_any_field_of_any_form_is_no_server_error(demo, client):
    User.objects.filter(pk=demo.lead.user_id).update(is_superuser=True)
    addresses = [*furnish(demo).values(), *map(reverse, ("accounts", "profile", "new_project"))]
    visits = [(client, demo.post("invite", role=1).context["link"]), (client, reverse("login"))]
    names = "username first_name name text title reason outline heading code lemma tag new_lemma q guidelines header"
    fields = new_account("") | {"password": "x", "role": 1} | dict.fromkeys(names.split(), "a\0b")
    for visitor, address in visits + [(demo.client(), address) for address in addresses]:
        with transaction.atomic():
            assert visitor.post(address, fields).status_code < 500, address
            transaction.set_rollback(True)


def test_the_login_page_switches_language(db, client):
    assert "Français" in client.get("/login/").text
    assert "Mot de passe" in client.post("/language/", {"language": "fr", "next": "/login/"}, follow=True).text


def test_changing_a_password_is_confirmed(team):
    team.lead.user.set_password("old-secret-1")
    team.lead.user.save()
    data = {"old_password": "old-secret-1", "new_password1": "new-secret-2", "new_password2": "new-secret-2"}
    assert "Your password is changed." in team.client().post("/profile/password/", data, follow=True).text


def test_the_administrator_sees_and_can_join_the_projects_that_others_lead(team, client):
    administrator = User.objects.create_user("administrator", is_superuser=True)
    client.force_login(administrator, "django.contrib.auth.backends.ModelBackend")
    assert team.project.name in client.get("/").text
    assert client.get(team.url("home")).status_code == 404
    assert client.post("/projects/lead/", {"project": team.pk}).url == team.url("home")
    assert team.project.events.first().user == administrator and client.get(team.url("people")).status_code == 200


def test_only_the_administrator_joins_an_archived_project(team, client):
    administrator = User.objects.create_user("administrator", is_superuser=True)
    Project.objects.filter(pk=team.pk).update(is_archived=True, self_approval=True)
    assert "is archived" in team.post("people", username="administrator", role=1).text
    assert not administrator.memberships.exists()
    client.force_login(administrator, "django.contrib.auth.backends.ModelBackend")
    assert client.post("/projects/lead/", {"project": team.pk}).url == team.url("home")
    assert administrator.memberships.get().is_lead and not team.project.self_approval
