"""The areas of a project and the pages in each."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from rld_curation.projects.models import Member, Role


class Tab(NamedTuple):
    view: str
    label: StrOrPromise
    role: Role = Role.ANNOTATOR
    details: tuple[str, ...] = ()
    """The views that count as this tab."""


AREAS: list[tuple[StrOrPromise, list[Tab]]] = [
    (_("Home"), [Tab("home", _("Home"), Role.READER, ("upgrade_notes",))]),
    (
        _("Typing"),
        [
            Tab("desk", _("Desk")),
            Tab("scans", _("Scans"), details=("scan", "scan_page")),
            Tab("lines", _("Entries"), Role.READER, ("line", "reading", "change_lines", "near_duplicates")),
            Tab("unread", _("Unread lines")),
            Tab("progress", _("Progress"), Role.READER),
        ],
    ),
    (
        _("Conflicts"),
        [
            Tab("queue", _("Queue"), details=("link_blind", "amendments")),
            Tab("sure", _("Sure answers")),
            Tab("answers", _("Unsure answers")),
            Tab("lists", _("Open lists"), details=("members",)),
            Tab("lexicon", _("Lexicon")),
        ],
    ),
    (
        _("Review"),
        [
            Tab("review", _("Proposals"), Role.REVIEWER, ("approve",)),
            Tab("decisions", _("Decisions"), Role.READER, ("revert",)),
            Tab("audits", _("Audits"), Role.READER, ("audit", "revert_audit")),
            Tab("supplements", _("Unprinted words"), Role.READER),
            Tab("expert_levels", _("Expert levels"), Role.READER),
            Tab("corrections", _("Lexicon corrections"), Role.READER, ("approve_correction", "revert_correction")),
            Tab("differences", _("Second typing"), Role.REVIEWER),
            Tab("second_links", _("Second linking"), Role.REVIEWER),
        ],
    ),
    (
        _("Gold"),
        [
            Tab("gold", _("Gold standard"), Role.READER),
            Tab("releases", _("Releases"), Role.READER, ("compare", "freeze")),
            Tab("lookup", _("Look up a word"), Role.READER),
            Tab("grade_text", _("Grade a text"), Role.READER),
        ],
    ),
    (
        _("Model"),
        [
            Tab("runs", _("Training"), Role.READER, ("run", "start_run", "compare_runs")),
            Tab("predictions", _("Predictions"), Role.READER),
            Tab("surprises", _("Surprises"), Role.READER),
            Tab("families", _("Word families"), Role.REVIEWER),
            Tab("coverage", _("Coverage"), Role.REVIEWER),
            Tab("anomalies", _("Anomalies"), Role.REVIEWER),
        ],
    ),
    (
        _("Spreadsheets"),
        [Tab("imports", _("Import"), details=("batch", "undo_batch")), Tab("exports", _("Export"), Role.READER)],
    ),
    (_("History"), [Tab("history", _("History"), Role.READER)]),
    (
        _("Set-up"),
        [
            Tab("structure", _("Books and sections"), Role.LEAD, ("book", "section")),
            Tab("lexicons", _("Lexicons"), Role.LEAD, ("switch_lexicon", "lexicon_tags")),
            Tab("conventions", _("Notation"), Role.LEAD, ("convention", "reread")),
            Tab("people", _("People"), Role.LEAD, ("remove_member",)),
            Tab("publication", _("Publication"), Role.LEAD),
            Tab("settings", _("Settings"), Role.LEAD),
        ],
    ),
]


class Menu(NamedTuple):
    areas: list[tuple[StrOrPromise, str, bool]]
    tabs: list[Tab]
    current: Tab | None


WORK = ("desk", "queue", "sure", "answers", "review")
"""The tabs that an archived project has no use for."""


def menu(member: Member, view: str) -> Menu:
    closed = WORK if member.project.is_archived else ()
    areas, tabs, current = [], [], None
    for label, every in AREAS:
        allowed = [tab for tab in every if tab.role <= member.role and tab.view not in closed]
        here = next((tab for tab in allowed if view in (tab.view, *tab.details)), None)
        if allowed:
            areas.append((label, allowed[0].view, here is not None))
        if here:
            tabs, current = allowed, here
    return Menu(areas, tabs, current)
