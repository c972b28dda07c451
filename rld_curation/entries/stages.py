"""How far each section of each book is."""

from dataclasses import dataclass

from django.db.models import Count, Q, TextChoices
from django.utils.translation import gettext_lazy as _

from rld_curation.projects.models import Project

from .models import Assignment, Entry, LinkState, Pair, Standing
from .printed import Place


class Stage(TextChoices):
    STARTED = "started", _("being typed")
    TYPED = "typed", _("typed")
    CHECKED = "checked", _("checked")
    SETTLED = "settled", _("settled")


@dataclass(kw_only=True)
class SectionProgress:
    """One section of one book."""

    is_imported: bool = False
    """All of it."""
    open_questions: int = 0
    """Undecided words, unread lines, and differences between two typings."""
    assignment: Assignment | None = None

    @property
    def is_typed(self) -> bool:
        """A file brings whole sections, which need not be marked finished unless someone is to go on with them."""
        if (task := self.assignment) is None:
            return self.is_imported
        return not task.is_being_typed_twice and (task.is_finished or (self.is_imported and not task.annotator_id))

    @property
    def stage(self) -> Stage:
        if self.assignment and self.assignment.signed_off_by_id:
            return Stage.CHECKED if self.open_questions else Stage.SETTLED
        return Stage.TYPED if self.is_typed else Stage.STARTED


def stages(project: Project) -> dict[Place, SectionProgress]:
    """Of the sections that have lines, or someone to type them."""
    lines = project.lines.present().exclude(standing=Standing.SECOND).order_by().values_list("book", "section")
    counted = lines.annotate(all=Count("pk"), imported=Count("batch_id"), doubts=Count("pk", filter=~Q(unread="")))
    found = {
        Place(book, section): SectionProgress(is_imported=imported == count, open_questions=unread)
        for book, section, count, imported, unread in counted
    }
    for each in Assignment.objects.current().filter(book__project=project):
        place = Place(each.book_id, each.section_id)
        if place in found or each.annotator_id or each.is_finished:
            found.setdefault(place, SectionProgress()).assignment = each
    undecided = Entry.objects.counted().filter(link__project=project, link__state=LinkState.OPEN)
    differences = Pair.objects.unsettled().filter(assignment__book__project=project)
    for book, section, count in (
        *undecided.order_by().values_list("line__book", "line__section").annotate(Count("pk")),
        *differences.order_by().values_list("assignment__book", "assignment__section").annotate(Count("pk")),
    ):
        if progress := found.get(Place(book, section)):
            progress.open_questions += count
    return found
