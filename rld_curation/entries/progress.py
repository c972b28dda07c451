"""What the actions on a section's progress share."""

from rld_curation.projects.history import record
from rld_curation.projects.models import Member
from rld_curation.projects.verbs import Verb
from rld_curation.refusal import Refusal

from .models import Assignment, Book, Section
from .models.lines import LineQuerySet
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
    record(by, verb, assignment.section, detail=detail, level=assignment.book.level, section_id=assignment.section_id)
