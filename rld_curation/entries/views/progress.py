from collections.abc import Mapping

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.utils.translation import gettext as _

from rld_curation.accounts.models import User
from rld_curation.entries.actions import assignments as actions
from rld_curation.entries.actions import second_typing
from rld_curation.entries.alignment import agreement
from rld_curation.entries.forms import AssignForm, SectionsForm, SettleForm
from rld_curation.entries.models import Assignment, Book, Pair, Standing
from rld_curation.entries.printed import Place
from rld_curation.entries.progress import whole_chapters
from rld_curation.entries.stages import SectionProgress, Stage, stages
from rld_curation.projects.models import Member, Role
from rld_curation.refusal import Refusal
from rld_curation.web.access import Request, project_post, project_view
from rld_curation.web.pages import back, cleaned, filters, page, paginate

SECTIONS_A_PAGE = 150


@project_view(Role.READER)
def progress(request: Request, member: Member) -> HttpResponse:
    project = member.project
    books, wanted = list(project.books.all()), filters(request, "book").get("book")
    if not books:
        return page(request, "entries/no_book.html")
    book = next((each for each in books if each.pk == wanted), books[0])
    lines = project.lines.visible_to(member.user).order_by().values_list("book", "section")
    by_place = {Place(book_id, section_id): count for book_id, section_id, count in lines.annotate(Count("pk"))}
    # A second version is work too, though it is hidden while it is typed and mostly set aside afterwards.
    typed = project.lines.filter(is_deleted=False).exclude(standing=Standing.UNDONE)
    by_person = dict(typed.order_by().values_list("typed_by").annotate(Count("pk")))
    begun = stages(project)
    assignments = list(
        Assignment.objects.current()
        .filter(book__project=project)
        .prefetch_related("annotator", "second_annotator", "signed_off_by")
    )
    here = {each.section_id: each for each in assignments if each.book_id == book.pk}
    sections = paginate(request, project.sections.tree(), SECTIONS_A_PAGE)
    people = [each.user for each in project.members.working().order_by("user__username")]
    return page(
        request,
        "entries/progress.html",
        book=book,
        books=[_totals(each, by_place, begun) for each in books],
        people=[
            {"user": user, "lines": by_person.get(user.pk, 0), "tasks": _tasks(user, assignments)} for user in people
        ],
        sections=sections,
        has_second_typings=any(each.is_being_typed_twice for each in here.values()),
        has_comparisons=any(each.is_compared for each in here.values()),
        rows=[
            (section, by_place.get(place := Place(book.pk, section.pk)), here.get(section.pk), begun.get(place))
            for section in sections
        ],
    )


def _totals(book: Book, lines: Mapping[Place, int], begun: Mapping[Place, SectionProgress]) -> dict[str, object]:
    sections = [each for place, each in begun.items() if place.book_id == book.pk]
    return {
        "book": book,
        "lines": sum(count for place, count in lines.items() if place.book_id == book.pk),
        "sections": len(sections),
        "finished": sum(each.is_typed for each in sections),
        "signed": sum(each.stage in (Stage.CHECKED, Stage.SETTLED) for each in sections),
    }


def _tasks(user: User, assignments: list[Assignment]) -> tuple[int, int]:
    """How many of a person's sections are finished, and how many they have."""
    done = [each.is_finished for each in assignments if each.annotator_id == user.pk]
    done += [each.is_second_finished for each in assignments if each.second_annotator_id == user.pk]
    return sum(done), len(done)


@project_post(Role.LEAD)
def assign(request: Request, member: Member) -> HttpResponse:
    data = cleaned(AssignForm, request, project=member.project)
    if data["second"] and not data["person"]:
        raise Refusal("Choose who will type the second version.")
    give = second_typing.assign_second if data["second"] else actions.assign
    give(member, data["book"], whole_chapters(data["book"], data["sections"]), data["person"])
    return back(request)


@project_post(Role.LEAD)
def call_off(request: Request, member: Member) -> HttpResponse:
    second_typing.assign_second(member, annotator=None, **cleaned(SectionsForm, request, project=member.project))
    messages.success(request, _("The second typing is called off. What was typed of it is among the removed lines."))
    return back(request)


@project_post(Role.REVIEWER)
def sign_off(request: Request, member: Member) -> HttpResponse:
    data = cleaned(SectionsForm, request, project=member.project)
    book, begun = data["book"], stages(member.project)
    sections = [each for each in whole_chapters(book, data["sections"]) if Place(book.pk, each.pk) in begun]
    if not sections:
        raise Refusal("Nothing is typed in these sections yet.")
    actions.sign_off(member, book, sections)
    messages.success(request, _("Sections signed off: %(count)d.") % {"count": len(sections)})
    return back(request)


@project_post(Role.REVIEWER)
def undo_comparison(request: Request, member: Member) -> HttpResponse:
    second_typing.undo_comparison(member, **cleaned(SectionsForm, request, project=member.project))
    messages.success(request, _("The two versions are apart again, and the second is open to its typist."))
    return back(request)


@project_view(Role.REVIEWER)
def differences(request: Request, member: Member) -> HttpResponse:
    pairs = Pair.objects.current().filter(assignment__book__project=member.project)
    unsettled = pairs.unsettled().select_related("first", "second", "assignment__book", "assignment__section")
    waiting = Assignment.objects.being_typed_twice().filter(book__project=member.project).count()
    return page(
        request,
        "entries/differences.html",
        pairs=paginate(request, unsettled),
        agreement=agreement(pairs),
        waiting=waiting,
    )


@project_post(Role.REVIEWER)
def settle(request: Request, member: Member, pk: int) -> HttpResponse:
    data = cleaned(SettleForm, request)
    second_typing.settle(member, pk, data["keep"], seen=data["seen"])
    return back(request)
