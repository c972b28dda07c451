from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpResponseBase

from rld_curation.accounts.models import User
from rld_curation.entries.models import Assignment, Entry
from rld_curation.exchange.sheets.books import HistorySheet
from rld_curation.language.typography import fold
from rld_curation.projects.models import Event, Member
from rld_curation.projects.verbs import Verb
from rld_curation.web.access import Request, project_view
from rld_curation.web.downloads import download_tables
from rld_curation.web.pages import filters, page, paginate


@project_view()
def history(request: Request, member: Member) -> HttpResponseBase:
    project, chosen = member.project, filters(request, "q", "person", "section", "line", "term")
    events = _narrowed(visible_events(member), **chosen)
    if "export" in request.GET:
        return download_tables(request, [HistorySheet(member).table(events)])
    shown = paginate(request, events.select_related("user"))
    deleted = project.lines.on_desk_of(member.user).filter(
        is_deleted=True, pk__in=[event.line_id for event in shown if event.verb == Verb.DELETED]
    )
    return page(
        request,
        "workspace/history.html",
        events=shown,
        chosen=chosen,
        people=User.objects.filter(Q(pk__in=project.members.values("user")) | Q(is_active=False)),
        sections=project.sections.in_bulk(),
        books=project.books.in_bulk(),
        deleted=set(deleted.values_list("pk", flat=True)),
    )


def visible_events(member: Member) -> QuerySet[Event]:
    """The history, less what would show one version of a section typed twice to whoever types the other."""
    events = member.project.events.all()
    twice = Assignment.objects.being_typed_twice().filter(book__project=member.project)
    if not twice.exists():
        return events
    is_mine, is_by_second = Q(second_annotator=member.user), Q(second_annotator=OuterRef("user"))
    hidden = twice.filter(is_mine ^ is_by_second, book__level=OuterRef("level"), section=OuterRef("section_id"))
    return events.filter(Q(line_id=None) | ~Exists(hidden))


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
