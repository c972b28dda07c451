"""Walks every URL, so that a new view cannot miss its check."""

import re

import pytest
from django.db import transaction

from rld_curation.projects.models import Role
from tests.app.pages import PROJECT_URLS, SITE_URLS, furnish
from tests.app.team import Team

# A new URL must be added to one of these, by someone who has thought about it.
ROLES = {
    Role.READER: "home history job lines line_counts line progress page_image decisions audits audit supplements "
    "expert_levels corrections gold releases compare export_release deposit runs run compare_runs run_out_of_fold "
    "run_words run_tables run_figure run_model predictions surprises lookup grade_text exports",
    Role.ANNOTATOR: "cancel_job restart_job lexicon desk desk_rows desk_other_books desk_preview desk_lexicon_words "
    "desk_book_words desk_section desk_save delete_line restore_line scans scan read_scan scan_page number_page "
    "scan_save remove_scan queue queue_counts queue_search sure undo propose defer comment fix withdraw "
    "propose_correction imports batch batch_options apply_batch undo_batch desk_tree reading unread lists members "
    "withdraw_supplements rows_to_fix propose_level withdraw_levels move_scan answers amendments withdraw_audit "
    "link_blind line_tools change_lines near_duplicates let_go withdraw_correction",
    Role.REVIEWER: "sign_off undo_comparison differences settle review approve reject revert review_ticks "
    "approve_correction reject_correction revert_correction freeze start_run families coverage anomalies "
    "settle_anomaly approve_levels reject_levels revert_levels approve_supplements reject_supplements "
    "revert_supplements amend draw_sample judge_sample read_in_full revert_audit second_links call_off_linking "
    "adjudicate publish",
    Role.LEAD: "settings people invite change_role remove_member cancel_invitation lexicons upload_lexicon "
    "set_up_lexicons lexicon_tags remove_lexicon download_lexicon switch_lexicon assign call_off structure "
    "add_books book remove_book move_section section merge_section remove_section reread upgrade_notes "
    "archive_project delete_project conventions convention publication",
}
NEEDED = {name: role for role, names in ROLES.items() for name in names.split()}
OWNERS_ONLY = {
    "cancel_job",
    "restart_job",
    "remove_scan",
    "undo_batch",
    "batch",
    "batch_options",
    "apply_batch",
    "rows_to_fix",
    "withdraw_audit",
    "withdraw_correction",
}
PUBLIC = {"health", "login", "setup", "join", "reset_password", "set_language"}
ADMINISTRATORS = {"accounts", "new_project", "demo", "take_lead"}


def statuses(client, address):
    """Of a GET and of an empty POST, which is rolled back."""
    with transaction.atomic():
        found = [client.get(address).status_code, client.post(address).status_code]
        transaction.set_rollback(True)
    return found


def site_address(route):
    return "/" + re.sub(r"<.*?>", "x", route)


def test_every_url_is_listed_here():
    assert set(NEEDED) == set(PROJECT_URLS)


def test_each_role_gets_what_it_should_and_others_nothing(demo, client):
    addresses, outsiders = furnish(demo), Team.on_demo()
    clients = {
        member.role: demo.client(member)
        for member in (demo.join(Role.READER), demo.annotator, demo.reviewer, demo.lead)
    }
    outsider = outsiders.client()
    for name, address in addresses.items():
        assert all("/login/" in call(address).url for call in (client.get, client.post)), name
        assert statuses(outsider, address) == [404, 404], name
        if "<int:pk>" in PROJECT_URLS[name]:
            borrowed = address.replace(f"/projects/{demo.pk}/", f"/projects/{outsiders.pk}/")
            events = demo.project.events.count()
            assert outsider.get(borrowed).status_code in (404, 405), name
            assert outsider.post(borrowed, {"keep": "first", "verdict": "approve"}).status_code in (404, 302), name
            assert demo.project.events.count() == events, name
        for role, member in clients.items():
            found = statuses(member, address)
            if role < NEEDED[name]:
                assert found == [403, 403], (name, role)
            elif (role, name) == (Role.READER, "line"):
                assert found == [200, 403]
            elif role == Role.LEAD or name not in OWNERS_ONLY:
                assert set(found) <= {200, 302, 400, 405, 422}, (name, role)


@pytest.mark.parametrize("name", SITE_URLS)
def test_site_pages_need_a_login_or_the_administrator(team, client, name):
    address = site_address(SITE_URLS[name])
    reply = client.get(address)
    assert (reply.status_code == 302 and "/login/" in reply.url) == (name not in PUBLIC)
    assert (statuses(team.client(), address) == [403, 403]) == (name in ADMINISTRATORS)
