"""What the desk's outbox sends: one operation a request, each safe to send twice."""

from typing import Any

from django.http import HttpResponse, JsonResponse

from rld_curation.entries.actions.assignments import mark_finished
from rld_curation.entries.actions.lines import Edit, correct_lines, delete_as_seen, restore_lines, type_line
from rld_curation.entries.forms import OperationForm, PrintedForm
from rld_curation.entries.models import Assignment, Section
from rld_curation.entries.printed import Printed
from rld_curation.projects.models import Member, Role
from rld_curation.projects.transaction import action
from rld_curation.reconciliation.suggesting import examine, unexamined
from rld_curation.refusal import Refusal, Stale
from rld_curation.web.access import Request, outbox_post, project_post
from rld_curation.web.pages import answers_json, cleaned, refused_json

from .rows import desk_rows


def posted_line(request: Request, prefix: str | None = None) -> Printed:
    return PrintedForm.printed(cleaned(PrintedForm, request, prefix=prefix))


@outbox_post
@project_post()
@answers_json
def save(request: Request, member: Member) -> HttpResponse:
    data = cleaned(OperationForm, request)
    try:
        _carry_out(member, request, data)
    except Stale as refusal:
        return refused_json(refusal, row=_row(member, data))
    if data["operation"] in ("finish", "reopen"):
        return JsonResponse({"finished": data["section"]})
    return JsonResponse({"row": _row(member, data)})


@action(Role.ANNOTATOR)
def _carry_out(by: Member, request: Request, data: dict[str, Any]) -> None:
    line = by.project.lines.filter(uid=data["uid"]).values_list("pk", flat=True).first()
    match data["operation"]:
        case "finish" | "reopen":
            section = _section_as_seen(by, data)
            book = by.project.books.filter(pk=data["book"]).first()
            if book is None:
                raise Refusal("This book or section no longer exists.")
            mark_finished(by, book, section, data["operation"] == "finish")
        case "add" if line is None:
            _section_as_seen(by, data)
            type_line(by, data["uid"], posted_line(request), data["above"])
        case _ if line is None:
            raise Refusal("This line no longer exists.")
        case "correct":
            correct_lines(by, {line: Edit(seen=posted_line(request, "seen"), wanted=posted_line(request))})
        case "delete":
            delete_as_seen(by, line, posted_line(request))
        case "restore":
            restore_lines(by, [line])


def _section_as_seen(by: Member, data: dict[str, Any]) -> Section:
    """What was typed for one version of a section must not land in the other."""
    section = by.project.sections.known().filter(pk=data["section"]).first()
    if section is None:
        raise Refusal("This book or section no longer exists.")
    assignment = Assignment.objects.filter(book=data["book"], section=section.current_id).first() or Assignment()
    is_blind = assignment.is_blind_for(by.user)
    is_resent = data["operation"] == "finish" and assignment.is_compared and assignment.is_finished
    if data["blind"] and not (is_blind or is_resent):
        raise Stale("Your blind typing of this section is over. Check that the book does not have this already.")
    if data["blind"] is False and is_blind:
        raise Stale("You have just been asked to type this section blind, from its first line.")
    if section.merged_into_id and data["operation"] == "finish":
        raise Stale("This section was merged into another, which may not be finished.")
    return section


def _row(member: Member, data: dict[str, Any]) -> dict[str, Any] | None:
    lines = member.project.lines.all()
    mine = lines.filter(typed_by=member.user) if data["operation"] == "add" else lines.on_desk_of(member.user)
    line = mine.filter(uid=data["uid"]).first()
    if line is None:
        return None
    examine(member, list(unexamined(member.project).filter(entries__line=line, entries__link__is_exact=False)))
    return desk_rows(member, [line])[0]
