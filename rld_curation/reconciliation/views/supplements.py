from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from rld_curation.gold.standard import gold_levels
from rld_curation.lexicons.loaded import matcher_for
from rld_curation.lexicons.models import LexiconKind
from rld_curation.projects.models import Member, Role
from rld_curation.projects.proposals import Status
from rld_curation.reconciliation import members as suggested
from rld_curation.reconciliation.actions import supplements as actions
from rld_curation.reconciliation.actions import word_proposals
from rld_curation.reconciliation.forms import ExamplesForm
from rld_curation.reconciliation.models import Supplement
from rld_curation.refusal import Refusal
from rld_curation.web.access import Request, project_post, project_view
from rld_curation.web.pages import page, paginate, posted_words

from .word_proposals import after_approval, by_status, ticked


@project_view()
def lists(request: Request, member: Member) -> HttpResponse:
    lines = member.project.lines.lists().select_related("book", "section").in_printed_order()
    counted = lines.annotate(
        approved=Count("supplements", filter=Q(supplements__status=Status.APPROVED)),
        proposed=Count("supplements", filter=Q(supplements__status=Status.PROPOSED)),
    )
    return page(request, "reconciliation/lists.html", shown=paginate(request, counted))


@project_view()
def members(request: Request, member: Member, pk: int) -> HttpResponse:
    project, matcher = member.project, matcher_for(member.project)
    line = get_object_or_404(project.lines.counted().select_related("book", "section"), pk=pk)
    if request.method == "POST":
        line.text = request.POST.get("seen", "")
        count = actions.propose_members(member, line, posted_words(request, "member"))
        messages.success(request, _("Proposals sent for review: %(count)d.") % {"count": count})
        return redirect("members", project.pk, pk)
    if not project.lines.lists().filter(pk=pk).exists():
        raise Refusal("This line has changed, or is no longer an open or described list.")
    form, known = ExamplesForm(request.GET, label_suffix=""), actions.members_of(line)
    text = form.cleaned_data["examples"] if form.is_valid() else ""
    given, unknown = suggested.rows_of_examples(matcher, text, line.pos)
    examples = given or [row for word in sorted(known) if (row := matcher.lexicon.get(*word))]
    given = [row for row in given if row.word not in known]
    near = suggested.neighbours(project, examples, known)
    elsewhere = suggested.in_other_books(line, known | {row.word for row in (*given, *near)})
    gold = gold_levels(project.links.to_lemmas(row.lemma for row in (*given, *near, *elsewhere)))
    groups = [
        (_("Your examples"), given, True),
        (_("Close in meaning"), near, False),
        (_("In this section of the other books"), elsewhere, False),
    ]
    return page(
        request,
        "reconciliation/members.html",
        line=line,
        form=form,
        unknown=unknown,
        has_vectors=bool(project.lexicons.used(LexiconKind.VECTORS)),
        supplements=line.supplements.standing().order_by("lemma"),
        groups=[(title, [(row, gold.get(row.word)) for row in rows], tick) for title, rows, tick in groups if rows],
    )


@project_view(Role.READER)
def supplements(request: Request, member: Member) -> HttpResponse:
    every = member.project.supplements.filter(line__in=member.project.lines.lists())
    in_order = every.select_related("line__book", "line__section").order_by("line", "lemma")
    return page(request, "reconciliation/supplements.html", **by_status(request, in_order))


@project_post(Role.REVIEWER)
def approve(request: Request, member: Member) -> HttpResponse:
    return after_approval(request, Supplement, word_proposals.approve(member, Supplement, ticked(request)))
