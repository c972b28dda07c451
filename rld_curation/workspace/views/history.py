from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpResponseBase

from rld_curation.accounts.models import User
from rld_curation.entries.models import Assignment, Book, Entry
from rld_curation.exchange.sheets.books import HistorySheet
from rld_curation.language.typography import fold
from rld_curation.projects.models import Event, Member, Role
from rld_curation.projects.verbs import Verb
from rld_curation.reconciliation.models import SecondLink
from rld_curation.web.access import Request, project_view
from rld_curation.web.downloads import download_tables
from rld_curation.web.pages import filters, page, paginate

SHOW_A_LINE = [Verb.TYPED, Verb.IMPORTED, Verb.CORRECTED, Verb.REREAD, Verb.DELETED, Verb.RESTORED]


@project_view(Role.READER)
def history(request: Request, member: Member) -> HttpResponseBase:
    project, chosen = member.project, filters(request, "q", "person", "section", "line", "term")
    events = _narrowed(visible_events(member), **chosen)
    if "export" in request.GET:
        return download_tables(request, [HistorySheet(member).table(events)])
    shown = paginate(request, events.select_related("user"))
    once_deleted = [event.line_id for event in shown if event.verb == Verb.DELETED]
    deleted = project.lines.on_desk_of(member.user).removed().filter(pk__in=once_deleted)
    return page(
        request,
        "workspace/history.html",
        events=shown,
        chosen=chosen,
        people=User.objects.filter(Q(pk__in=project.members.values("user")) | Q(is_active=False)),
        sections=project.sections.in_bulk(),
        tree=project.sections.tree(),
        books=Book.including_removed.filter(project=project).in_bulk(),
        deleted=set(deleted.values_list("pk", flat=True)),
    )


def visible_events(member: Member) -> QuerySet[Event]:
    """The history, less what would show one version of a section typed twice to whoever types the other."""
    events = member.project.events.all()
    if linked_blind := [each["decision__link__term"] for each in SecondLink.objects.terms_of(member.user)]:
        events = events.exclude(term_id__in=linked_blind)
    twice = Assignment.objects.being_typed_twice().filter(book__project=member.project)
    if not twice.exists():
        return events
    is_mine, is_by_second = Q(second_annotator=member.user), Q(second_annotator=OuterRef("user"))
    hidden = twice.filter(is_mine ^ is_by_second, book__level=OuterRef("level"), section=OuterRef("section_id"))
    shown = events.exclude(Q(verb__in=SHOW_A_LINE) & Exists(hidden))
    lines = member.project.lines.hidden_from(member.user).values("pk")
    terms = Entry.including_retired.hidden_from(member.user).values("term")
    settled = Q(verb=Verb.SETTLED) & Exists(twice.filter(book__level=OuterRef("level"), section=OuterRef("section_id")))
    return shown.exclude(line_id__in=lines).exclude(term_id__in=terms).exclude(settled)


def _narrowed(events: QuerySet[Event], **chosen: Any) -> QuerySet[Event]:
    if query := fold(chosen.get("q", "")):
        # All that happened to a line, also while it was spelled otherwise.
        lines = events.filter(folded__contains=query, verb=Verb.CORRECTED).values("line_id")
        events = events.filter(Q(folded__contains=query) | Q(line_id__in=lines) | Q(detail__contains=chosen["q"]))
    if section := chosen.get("section"):
        terms = Entry.objects.counted().filter(line__section=section).values("term")
        events = events.filter(Q(section_id=section) | Q(term_id__in=terms))
    subjects = Q(line_id=chosen["line"]) if "line" in chosen else Q()
    subjects |= Q(term_id=chosen["term"]) if "term" in chosen else Q()
    return events.filter(subjects, Q(user=chosen["person"]) if "person" in chosen else Q())
