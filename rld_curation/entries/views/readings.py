"""How lines are read: the unread ones, one line's words, and the books' own signs."""

from collections.abc import Callable
from dataclasses import replace

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from rld_curation.entries.actions.lines import Edit, correct_lines
from rld_curation.entries.actions.readings import read_again, set_convention
from rld_curation.entries.forms import ConventionForm, PrintedForm, ReadingForms
from rld_curation.entries.models import Line
from rld_curation.entries.readings import Reader, Rereading, Wording
from rld_curation.gold.effects import reread_lines
from rld_curation.language.notation import Kind, Notation
from rld_curation.projects.models import Member, Role
from rld_curation.refusal import Refusal, Stale
from rld_curation.web.access import Request, project_view
from rld_curation.web.pages import filters, page, paginate, previewed, valid

from .saving import posted_line


@project_view()
def unread(request: Request, member: Member) -> HttpResponse:
    lines = member.project.lines.visible_to(member.user).unread()
    signs = dict(lines.values_list("unread").annotate(count=Count("pk")).order_by("-count", "unread"))
    sign = filters(request, "sign").get("sign")
    sign = sign if sign in signs else next(iter(signs), "")
    shown = paginate(request, lines.filter(unread=sign).select_related("book", "section").in_printed_order())
    form = ConventionForm(initial={"sign": sign}, label_suffix="")
    return page(request, "entries/unread.html", signs=signs, sign=sign, shown=shown, form=form)


@project_view()
def reading(request: Request, member: Member, pk: int) -> HttpResponse:
    lines = member.project.lines.on_desk_of(member.user).present()
    line = get_object_or_404(lines.select_related("book", "section").with_entries(), pk=pk)
    words = [entry.word for entry in line.entries.all()]
    if line.unread:
        words = list(Reader(member.project).likely_words(Wording.of(line.printed)))
    forms = ReadingForms(request.POST or None, initial=[word._asdict() for word in words])
    present = None
    if "automatic" in request.POST or (request.method == "POST" and forms.is_valid()):
        try:
            return _overrule(request, line, "" if "automatic" in request.POST else forms.read_as())
        except Refusal as refusal:
            messages.error(request, refusal.translate(_))
            present = Notation(Kind(line.read_kind), tuple(words), line.unread) if isinstance(refusal, Stale) else None
    seen = PrintedForm(prefix="seen", initial=PrintedForm.initial_of(line))
    return page(request, "entries/reading.html", line=line, forms=forms, seen=seen, present=present)


def _overrule(request: Request, line: Line, read_as: str) -> HttpResponse:
    member, seen = request.member, posted_line(request, "seen")
    correct_lines(member, {line.pk: Edit(seen=seen, wanted=replace(seen, read_as=read_as))})
    messages.success(request, _("Reading saved."))
    if line.unread or not member.project.lines.known_to(member.user).filter(pk=line.pk).exists():
        return redirect("unread", member.project_id)
    return redirect("line", member.project_id, line.pk)


@project_view(Role.LEAD)
def conventions(request: Request, member: Member) -> HttpResponse:
    return page(
        request,
        "entries/conventions.html",
        form=ConventionForm(label_suffix=""),
        conventions=sorted(member.project.conventions.items()),
        rereadings=member.project.held_readings.count(),
    )


@project_view(Role.LEAD)
def convention(request: Request, member: Member) -> HttpResponse:
    data = valid(ConventionForm(request.GET))
    return _previewed_reading(request, lambda by: set_convention(by, data["sign"], data["meaning"]), convention=data)


@project_view(Role.LEAD)
def reread(request: Request, member: Member) -> HttpResponse:
    return _previewed_reading(request, read_again)


def _previewed_reading(request: Request, read: Callable[[Member], list[Rereading]], **context: object) -> HttpResponse:
    member, project = request.member, request.member.project
    outcome = previewed(request, lambda by: reread_lines(by, read))
    if outcome.is_committed:
        messages.success(request, _("Lines read again: %(count)d.") % {"count": len(outcome.result.lines)})
        return redirect("conventions", project.pk)
    visible = set(project.lines.visible_to(member.user).values_list("pk", flat=True))
    shown = paginate(request, [each for each in outcome.result.lines if each.line_id in visible])
    lines = project.lines.select_related("book", "section").in_bulk([each.line_id for each in shown])
    return page(
        request,
        "entries/reread.html",
        outcome=outcome,
        shown=shown,
        rows=[(lines[each.line_id], each) for each in shown],
        emptied=project.decisions.known_to(member.user)
        .filter(pk__in=outcome.result.emptied)
        .select_related("link__term"),
        **context,
    )
