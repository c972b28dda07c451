"""What the actions on a section's progress share."""

from collections.abc import Collection

from rld_curation.projects.history import record
from rld_curation.projects.models import Member
from rld_curation.projects.verbs import Verb
from rld_curation.refusal import Refusal

from .models import Assignment, Book, Section
from .models.lines import LineQuerySet
from .models.structure import headings_of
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
    """These sections, with all those of each chapter among them. A heading with no line in the book is no work."""
    ticked, chapters = set(sections), []
    for chapter in book.project.sections.chapters():
        if chapter[0] in ticked and len(chapter) > 1:
            ticked |= set(chapter)
            chapters.append(chapter)
    used = set(book.lines.present().order_by().values_list("section", flat=True).distinct())
    bare = {heading for chapter in chapters for heading in headings_of(chapter) if heading.pk not in used}
    return sorted(ticked - bare, key=lambda section: section.position)
