from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Q
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from rld_curation.entries.models import Assignment, Pair
from rld_curation.gold.releases import gold_digest
from rld_curation.gold.standard import FUNNEL_LABELS, Funnel, funnel, gold_grades
from rld_curation.lexicons.models import LexiconKind
from rld_curation.projects.models import Member, Role
from rld_curation.projects.proposals import Status
from rld_curation.reconciliation.models import Audit
from rld_curation.reconciliation.queue import conflicts, sure
from rld_curation.training.models import Run
from rld_curation.web.access import Request, project_view
from rld_curation.web.pages import page


class Step(NamedTuple):
    role: Role
    text: StrOrPromise
    view: str
    amount: int | None = None
    query: str = ""


@project_view()
def home(request: Request, member: Member) -> HttpResponse:
    project = member.project
    gold = gold_grades(project.links.all())
    counts, run = funnel(project, gold), project.runs.latest_model()
    is_stale = bool(run and run.release.digest != gold_digest(project, gold))
    steps = [
        (step, reverse(step.view, args=[project.pk]) + step.query if step.role <= member.role else None)
        for step in _steps(member, counts, run, is_stale)
        if step.amount != 0 and not project.is_archived
    ]
    stages = ["entries", "distinct", "exact", "linked", *(["with_l1"] if counts.with_l1 else [])]
    return page(
        request,
        "workspace/home.html",
        funnel=counts,
        stages=[(FUNNEL_LABELS[stage], getattr(counts, stage)) for stage in stages],
        steps=steps,
        run=run,
        is_stale=is_stale,
    )


def _steps(member: Member, counts: Funnel, run: Run | None, is_stale: bool) -> Iterator[Step]:
    """What each role should do next. A step with an amount of zero has nothing to do."""
    project, user = member.project, member.user
    yield Step(
        Role.LEAD, _("See what the upgrade found"), "upgrade_notes", project.upgrade_notes.filter(is_read=False).count()
    )
    yield Step(
        Role.LEAD, _("Preview the lines that would now be read differently"), "reread", project.held_readings.count()
    )
    if not project.lexicons.used(LexiconKind.GRADED):
        yield Step(Role.LEAD, _("Load the graded lexicon"), "lexicons")
    if not (project.books.exists() and project.sections.exists()):
        yield Step(Role.LEAD, _("Set up the books and their sections"), "structure")
        yield Step(Role.ANNOTATOR, _("Import what is already typed"), "imports")
        return
    if not project.self_approval and project.members.current().count() < 2:
        yield Step(Role.LEAD, _("Invite a second person, to review"), "people")

    assignments = Assignment.objects.current().filter(book__project=project)
    twice, people = assignments.being_typed_twice(), project.members.current().values("user")
    orphaned = twice.filter(is_second_finished=False).exclude(second_annotator__in=people)
    yield Step(Role.LEAD, _("Reassign the blind typings of people who have left"), "progress", orphaned.count())
    unattended = twice.filter(is_second_finished=True, is_finished=False).exclude(annotator__in=people)
    if first := unattended.first():
        text = _("Mark first versions finished, so that their second typing is compared")
        yield Step(Role.LEAD, text, "desk", unattended.count(), _at_the_desk(first))
    mine = assignments.left_to(user)
    if first := mine.order_by("book__level", "section__position").first():
        yield Step(Role.ANNOTATOR, _("Type the sections assigned to you"), "desk", mine.count(), _at_the_desk(first))
    elif not project.books_complete:
        yield Step(Role.ANNOTATOR, _("Type the books"), "desk")
    unread = project.lines.visible_to(user).unread()
    yield Step(Role.ANNOTATOR, _("Say how the unread lines are read"), "unread", unread.count())
    queued = conflicts(project)
    yield Step(
        Role.ANNOTATOR, _("Rework your rejected proposals"), "queue", queued.filter(ticket__returned_to=user).count()
    )
    corrected = project.decisions.to_review().filter(amends__proposed_by=user).exclude(proposed_by=user)
    yield Step(Role.ANNOTATOR, _("Confirm a reviewer's corrections"), "amendments", corrected.count())
    blind = project.second_links.waiting().filter(annotator=user)
    yield Step(Role.ANNOTATOR, _("Link a sample blind"), "link_blind", blind.count())
    yield Step(Role.ANNOTATOR, _("Propose the sure answers"), "sure", sure(queued).count())
    yield Step(Role.ANNOTATOR, _("Resolve conflicts"), "queue", queued.count())

    others = Q() if project.self_approval or not member.is_reviewer else ~Q(proposed_by=user)
    yield Step(
        Role.REVIEWER, _("Audit batches"), "audits", project.audits.filter(others, status__in=Audit.OPEN).count()
    )
    yield Step(Role.REVIEWER, _("Review proposals"), "review", project.decisions.to_review().filter(others).count())
    yield Step(Role.REVIEWER, _("Adjudicate second links"), "second_links", project.second_links.disputed().count())
    yield Step(
        Role.REVIEWER, _("Review unprinted words"), "supplements", project.supplements.pending().filter(others).count()
    )
    levels = project.expertlevels.pending().filter(others)
    yield Step(Role.REVIEWER, _("Review expert levels"), "expert_levels", levels.count())
    corrections = project.corrections.filter(status=Status.PROPOSED)
    yield Step(Role.REVIEWER, _("Review lexicon corrections"), "corrections", corrections.count())
    differences = Pair.objects.unsettled().filter(assignment__book__project=project)
    yield Step(Role.REVIEWER, _("Settle differences between two typings"), "differences", differences.count())
    finished = assignments.filter(is_finished=True, signed_off_by=None).exclude(pk__in=twice)
    yield Step(Role.REVIEWER, _("Sign off finished sections"), "progress", finished.count())
    if counts.linked and (is_stale or not run):
        yield Step(Role.REVIEWER, _("Retrain the model"), "runs")
    elif run:
        yield Step(Role.ANNOTATOR, _("Export the workbook"), "exports")


def _at_the_desk(assignment: Assignment) -> str:
    return f"?book={assignment.book_id}&section={assignment.section_id}"
