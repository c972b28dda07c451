"""The places that an action writes to: a section of a book."""

from collections.abc import Iterable
from dataclasses import replace

from django.db.models import F, Max

from rld_curation.bulk import update_rows
from rld_curation.projects.models import Member
from rld_curation.refusal import Refusal

from .models import Assignment, Line, Section, Standing
from .models.lines import LineQuerySet
from .printed import Place, Printed


class Places:
    """Checks that lines belong in this project, and knows where and how a new one stands."""

    def __init__(self, by: Member, lines: Iterable[Printed]) -> None:
        self.by = by
        wanted = {line.section_id for line in lines}
        sections = Section.objects.filter(project=by.project_id, pk__in=wanted, is_removed=False).order_by()
        self.sections = {pk: merged or pk for pk, merged in sections.values_list("pk", "merged_into")}
        self.levels = dict(by.project.books.values_list("pk", "level"))
        assignments = Assignment.objects.filter(section__in=set(self.sections.values()))
        self.assignments = {Place(each.book_id, each.section_id): each for each in assignments}
        self._ends: dict[Place, int] | None = None

    def locate(self, line: Printed) -> Printed:
        """The line, in the section that its own has been merged into if it has."""
        if line.book_id not in self.levels or line.section_id not in self.sections:
            raise Refusal("This book or section no longer exists.")
        section = self.sections[line.section_id]
        return line if section == line.section_id else replace(line, section_id=section)

    def standing(self, line: Printed) -> str:
        assignment = self.assignments.get(line.place)
        if not (assignment and assignment.is_being_typed_twice):
            return Standing.COUNTED.value
        return Standing.SECOND.value if assignment.is_blind_for(self.by.user) else Standing.FIRST.value

    def append(self, line: Printed) -> int:
        """A position at the end of the line's section."""
        if self._ends is None:
            lines = Line.objects.filter(section__in=set(self.sections.values())).values_list("book", "section")
            self._ends = {Place(book, section): end for book, section, end in lines.annotate(Max("position"))}
        place = line.place
        self._ends[place] = self._ends.get(place, 0) + 1
        return self._ends[place]

    def insert_above(self, below: Line) -> int:
        """The position of a line, freed by moving it and the following ones down."""
        lines_in(below.printed.place).filter(position__gte=below.position).update(position=F("position") + 1)
        return below.position

    def void_sign_offs(self, lines: Iterable[Printed]) -> None:
        """A reviewer signed off these sections as they were, not as they are now."""
        touched = (self.assignments.get(place) for place in {line.place for line in lines})
        if signed := [each.pk for each in touched if each and each.signed_off_by_id]:
            Assignment.objects.filter(pk__in=signed).update(signed_off_by=None)


def lines_in(place: Place) -> LineQuerySet:
    """All its lines, whether or not they count."""
    return Line.objects.filter(book=place.book_id, section=place.section_id)


def order_in(place: Place) -> list[int]:
    return list(lines_in(place).order_by("position", "pk").values_list("pk", flat=True))


def save_order(lines: Iterable[int]) -> None:
    """Number all the lines of one place in this order."""
    update_rows(Line, {pk: {"position": position} for position, pk in enumerate(lines, 1)})
