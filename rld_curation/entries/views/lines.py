from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from rld_curation.entries.actions.lines import Edit, correct_lines, delete_as_seen, restore_lines
from rld_curation.entries.forms import LineForm, PrintedForm
from rld_curation.projects.models import Member, Role
from rld_curation.projects.transaction import require
from rld_curation.scans.models import ScanLine
from rld_curation.web.access import Request, project_post, project_view, shows_links
from rld_curation.web.pages import back, bound, is_stale, page, refusal_as_error

from .saving import posted_line


@project_view(Role.READER)
@shows_links
def line(request: Request, member: Member, pk: int) -> HttpResponse:
    project = member.project
    lines = project.lines.known_to(member.user).with_entries().select_related("book", "section")
    found = get_object_or_404(lines, pk=pk)
    form = bound(LineForm, request, line=found)
    if request.method == "POST":
        require(member, Role.ANNOTATOR)
    if form.is_valid():
        with refusal_as_error(form):
            edit = Edit(seen=posted_line(request, "seen"), wanted=form.printed(form.cleaned_data))
            correct_lines(member, {pk: edit})
            messages.success(request, _("Line saved."))
            return redirect("line", project.pk, pk)
    is_as_before = form.is_bound and not is_stale(form)  # Only the message of a stale edit shows the newer line.
    seen = PrintedForm(request.POST if is_as_before else None, prefix="seen", initial=form.initial_of(found))
    return page(
        request, "entries/line.html", line=found, form=form, seen=seen, crop=ScanLine.objects.crops([pk]).get(pk)
    )


@project_post()
def delete(request: Request, member: Member, pk: int) -> HttpResponse:
    delete_as_seen(member, get_object_or_404(member.project.lines, pk=pk).pk, posted_line(request, "seen"))
    messages.success(request, _("Line deleted. It can be restored."))
    return back(request)


@project_post()
def restore(request: Request, member: Member, pk: int) -> HttpResponse:
    restore_lines(member, [get_object_or_404(member.project.lines, pk=pk).pk])
    messages.success(request, _("Line restored."))
    return back(request)
