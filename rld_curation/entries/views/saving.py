"""What the desk's outbox sends: one operation a request, each safe to send twice."""

from typing import Any

from django import forms
from django.http import HttpResponse, JsonResponse
from django.utils.translation import gettext_lazy as _

from rld_curation.entries.actions.completeness import mark_finished
from rld_curation.entries.actions.lines import ChangedMeanwhile, correct_lines, delete_lines, restore_lines, type_line
from rld_curation.entries.printed import Printed
from rld_curation.labels import KIND_LABELS
from rld_curation.projects.models import Member
from rld_curation.refusal import Refusal
from rld_curation.web.access import Request, outbox_post, project_post
from rld_curation.web.forms import id_field, page_field
from rld_curation.web.pages import answers_json, cleaned, refused_json

from .rows import desk_rows


class PrintedForm(forms.Form):
    book = id_field(required=True)
    section = id_field(required=True)
    text = forms.CharField(label=_("Entry"))
    pos = forms.CharField(label=_("Part of speech"), required=False)
    context = forms.CharField(label=_("Context"), required=False)
    page = page_field()
    kind = forms.ChoiceField(label=_("Kind of list"), choices=KIND_LABELS, required=False)


class OperationForm(forms.Form):
    operation = forms.ChoiceField(
        choices=[(name, name) for name in ("add", "correct", "delete", "restore", "finish", "reopen")]
    )
    uid = forms.UUIDField()
    above = forms.UUIDField(required=False)
    book = id_field()
    section = id_field()


def posted_line(request: Request, prefix: str | None = None) -> Printed:
    data = cleaned(PrintedForm, request, prefix=prefix)
    return Printed(
        data["book"],
        data["section"],
        data["text"],
        data["pos"],
        data["context"],
        data["page"],
        data["kind"],
    )


@outbox_post
@project_post()
@answers_json
def save(request: Request, member: Member) -> HttpResponse:
    data = cleaned(OperationForm, request)
    if data["operation"] in ("finish", "reopen"):
        book, section = (
            member.project.books.filter(pk=data["book"]).first(),
            member.project.sections.filter(pk=data["section"]).first(),
        )
        if not (book and section):
            raise Refusal("This book or section no longer exists.")
        mark_finished(member, book, section, data["operation"] == "finish")
        return JsonResponse({"finished": section.pk})
    try:
        _change_line(request, member, data)
    except ChangedMeanwhile as refusal:
        return refused_json(refusal, row=_row(member, data))
    return JsonResponse({"row": _row(member, data)})


def _change_line(request: Request, member: Member, data: dict[str, Any]) -> None:
    if data["operation"] == "add":
        type_line(member, data["uid"], posted_line(request), data["above"])
        return
    pk = member.project.lines.filter(uid=data["uid"]).values_list("pk", flat=True).first()
    if pk is None:
        raise Refusal("This line no longer exists.")
    if data["operation"] == "correct":
        correct_lines(member, {pk: (posted_line(request, "seen"), posted_line(request))})
    else:
        (delete_lines if data["operation"] == "delete" else restore_lines)(member, [pk])


def _row(member: Member, data: dict[str, Any]) -> dict[str, Any] | None:
    lines = member.project.lines.all()
    mine = lines.filter(typed_by=member.user) if data["operation"] == "add" else lines.on_desk_of(member.user)
    return next(iter(desk_rows(member.project, list(mine.filter(uid=data["uid"])))), None)
