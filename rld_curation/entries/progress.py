"""What the actions on a section's progress share."""

from collections.abc import Collection

from rld_curation.projects.history import record
from rld_curation.projects.models import Member
from rld_curation.projects.verbs import Verb
from rld_curation.refusal import Refusal

from .models import Assignment, Book, Section
from .models.lines import LineQuerySet
from .models.structure import without_bare_headings
from .places import lines_in
from .printed import Place


def assignment_for(by: Member, book: Book, section: Section) -> Assignment:
    current = by.project.sections.known().filter(pk=section.pk).first()
    if not (current and by.project.books.filter(pk=book.pk).exists()):
        raise Refusal("This book or section no longer exists.")
    return Assignment.objects.get_or_create(book=book, section_id=current.current_id)[0]


def lines_of(assignment: Assignment) -> LineQuerySet:
    return lines_in(Place(assignment.book_id, assignment.section_id))


def save_assignment(by: Member, assignment: Assignment, verb: Verb, detail: str = "") -> None:
    assignment.save()
    section = assignment.section
    record(by, verb, section.name, detail=detail, level=assignment.book.level, section_id=section.pk)


def whole_chapters(book: Book, sections: Collection[Section]) -> list[Section]:
    """These sections, with all those of each chapter among them."""
    used = set(book.lines.present().order_by().values_list("section", flat=True).distinct())
    ticked, found = set(sections), []
    for chapter in book.project.sections.chapters():
        is_whole = chapter[0] in ticked
        found += without_bare_headings(chapter, used) if is_whole else [each for each in chapter if each in ticked]
    return found
