"""What there is to do in a project."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from rld_curation.entries.models import Assignment, Pair
from rld_curation.entries.models.structure import without_bare_headings
from rld_curation.entries.printed import Place
from rld_curation.entries.stages import SectionProgress, Stage
from rld_curation.lexicons.models import LexiconKind
from rld_curation.projects.models import Member, Project, Role
from rld_curation.projects.proposals import Status
from rld_curation.reconciliation.models import Audit
from rld_curation.reconciliation.queue import conflicts, sure
from rld_curation.scans.models import Page

Sections = Mapping[Place, SectionProgress]


class Step(NamedTuple):
    role: Role
    text: str
    view: str
    amount: int | None = None
    """With zero, there is nothing to do."""
    query: str = ""


def next_steps(member: Member, sections: Sections, *, needs_training: bool) -> list[Step]:
    """For each role, in the order of the job."""
    project = member.project
    steps = list(_setting_up(project))
    if project.books.exists() and project.sections.exists():
        steps += [*_typing(member, sections), *_linking(member), *_reviewing(member, sections)]
        if needs_training:
            steps.append(Step(Role.REVIEWER, _("Retrain the model"), "runs"))
        elif project.runs.latest_model():
            steps.append(Step(Role.REVIEWER, _("Publish a release"), "releases"))
    return [] if project.is_archived else [step for step in steps if step.amount != 0]


def blockers(project: Project, sections: Sections) -> list[Step]:
    """What a release would lack today."""
    stages = Counter(each.stage for each in sections.values())
    untouched = 0 if project.books_complete else _untouched_sections(project, sections)
    scanned = Page.objects.current().unfinished().filter(scan__project=project)
    steps = [
        Step(Role.READER, _("Books with nothing typed"), "progress", _empty_books(project, sections)),
        Step(Role.READER, _("Sections begun in no book"), "progress", untouched),
        Step(Role.READER, _("Sections still being typed"), "progress", stages[Stage.STARTED]),
        Step(Role.ANNOTATOR, _("Scanned pages to check"), "scans", scanned.count()),
        Step(Role.READER, _("Sections not signed off"), "progress", stages[Stage.TYPED]),
        Step(Role.ANNOTATOR, _("Unread lines"), "unread", project.lines.counted().unread().count()),
        Step(Role.ANNOTATOR, _("Undecided terms"), "queue", project.links.undecided().count()),
        Step(Role.REVIEWER, _("Proposals waiting for review"), "review", project.decisions.to_review().count()),
        Step(Role.READER, _("Batches waiting for an audit"), "audits", _open_audits(project).count()),
    ]
    if not project.books_complete:
        steps.append(Step(Role.LEAD, _("Mark the books complete, once all is typed"), "settings"))
    if not (project.creators and project.licence):
        steps.append(Step(Role.LEAD, _("Name the creators and choose a licence"), "publication"))
    return [step for step in steps if step.amount != 0]


def _open_audits(project: Project) -> QuerySet[Audit]:
    return project.audits.filter(status__in=Audit.OPEN)


def _setting_up(project: Project) -> Iterator[Step]:
    notes, held = project.upgrade_notes.filter(is_read=False), project.held_readings
    yield Step(Role.LEAD, _("See what the upgrade found"), "upgrade_notes", notes.count())
    yield Step(Role.LEAD, _("Preview the lines that would now be read differently"), "reread", held.count())
    if not project.lexicons.used(LexiconKind.GRADED):
        yield Step(Role.LEAD, _("Load the graded lexicon"), "lexicons")
    if not (project.books.exists() and project.sections.exists()):
        yield Step(Role.LEAD, _("Set up the books and their sections"), "structure")
        yield Step(Role.ANNOTATOR, _("Import what is already typed"), "imports")
    elif not project.self_approval and project.members.working().count() < 2:
        yield Step(Role.LEAD, _("Invite a second person, to review"), "people")


def _typing(member: Member, sections: Sections) -> Iterator[Step]:
    project, user = member.project, member.user
    assignments = Assignment.objects.current().filter(book__project=project)
    twice, people = assignments.being_typed_twice(), project.members.working().values("user")
    orphaned = twice.filter(is_second_finished=False).exclude(second_annotator__in=people)
    yield Step(Role.LEAD, _("Reassign the blind typings of people who have left"), "progress", orphaned.count())
    unattended = twice.filter(is_second_finished=True, is_finished=False).exclude(annotator__in=people)
    if first := unattended.first():
        text = _("Mark first versions finished, so that their second typing is compared")
        yield Step(Role.LEAD, text, "desk", unattended.count(), _at_the_desk(first))
    mine = assignments.left_to(user)
    if first := mine.order_by("book__level", "section__position").first():
        yield Step(Role.ANNOTATOR, _("Type the sections assigned to you"), "desk", mine.count(), _at_the_desk(first))
    elif not (project.books_complete or _is_all_typed(project, sections)):
        yield Step(Role.ANNOTATOR, _("Type the books"), "desk")
    unread = project.lines.visible_to(user).unread()
    yield Step(Role.ANNOTATOR, _("Say how the unread lines are read"), "unread", unread.count())


def _is_all_typed(project: Project, sections: Sections) -> bool:
    if not all(each.is_typed for each in sections.values()):
        return False
    return not (_empty_books(project, sections) or _untouched_sections(project, sections))


def _empty_books(project: Project, sections: Sections) -> int:
    return project.books.exclude(pk__in={place.book_id for place in sections}).count()


def _untouched_sections(project: Project, sections: Sections) -> int:
    """In every book. One book may well lack a section."""
    used = {place.section_id for place in sections}
    chapters = (without_bare_headings(chapter, used) for chapter in project.sections.chapters())
    return sum(section.pk not in used for chapter in chapters for section in chapter)


def _at_the_desk(assignment: Assignment) -> str:
    return f"?book={assignment.book_id}&section={assignment.section_id}"


def _linking(member: Member) -> Iterator[Step]:
    project, user, queued = member.project, member.user, conflicts(member.project)
    yield Step(
        Role.ANNOTATOR, _("Rework your rejected proposals"), "queue", queued.filter(ticket__returned_to=user).count()
    )
    rejected = project.corrections.filter(proposed_by=user, status=Status.REJECTED, is_seen=False)
    yield Step(Role.ANNOTATOR, _("See why your lexicon corrections were rejected"), "corrections", rejected.count())
    corrected = project.decisions.to_review().filter(amends__proposed_by=user).exclude(proposed_by=user)
    yield Step(Role.ANNOTATOR, _("Confirm a reviewer's corrections"), "amendments", corrected.count())
    blind = project.second_links.waiting().filter(annotator=user)
    yield Step(Role.ANNOTATOR, _("Link a sample blind"), "link_blind", blind.count())
    yield Step(Role.ANNOTATOR, _("Propose the sure answers"), "sure", sure(queued).count())
    yield Step(Role.ANNOTATOR, _("Resolve conflicts"), "queue", queued.count())


def _reviewing(member: Member, sections: Sections) -> Iterator[Step]:
    project = member.project
    others = Q() if project.self_approval or not member.is_reviewer else ~Q(proposed_by=member.user)
    differences = Pair.objects.unsettled().filter(assignment__book__project=project)
    waiting = {
        "audits": (_("Audit batches"), _open_audits(project).filter(others)),
        "review": (_("Review proposals"), project.decisions.to_review().filter(others)),
        "second_links": (_("Adjudicate second links"), project.second_links.disputed()),
        "supplements": (_("Review unprinted words"), project.supplements.pending().filter(others)),
        "expert_levels": (_("Review expert levels"), project.expertlevels.pending().filter(others)),
        "corrections": (_("Review lexicon corrections"), project.corrections.filter(others, status=Status.PROPOSED)),
        "differences": (_("Settle differences between two typings"), differences),
    }
    for view, (text, work) in waiting.items():
        yield Step(Role.REVIEWER, text, view, work.count())
    typed = sum(each.stage == Stage.TYPED for each in sections.values())
    yield Step(Role.REVIEWER, _("Sign off finished sections"), "progress", typed)
