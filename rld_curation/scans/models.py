from collections.abc import Iterable

from django.db import models
from django.db.models import Exists, Func, OuterRef, Q, Subquery
from django.utils.translation import gettext_lazy as _

from rld_curation.entries.models import Book, Line, Section
from rld_curation.jobs.models import Job
from rld_curation.labels import ROLE_LABELS
from rld_curation.projects.models import Project


class ScanManager(models.Manager["Scan"]):
    def get_queryset(self) -> models.QuerySet[Scan]:
        return super().get_queryset().filter(is_removed=False)


class Scan(models.Model):
    """An uploaded PDF or image of a book. Removing it deletes its images, and keeps what was read and checked."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="scans")
    book = models.ForeignKey(Book, models.RESTRICT, related_name="scans")
    name = models.CharField(max_length=255)
    file = models.FileField(upload_to="scans")
    page_count = models.PositiveIntegerField()
    first_page = models.PositiveIntegerField(null=True, help_text="The printed number of its first page.")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    checksum = models.CharField(max_length=64, blank=True, help_text="SHA-256 of the file.")
    is_removed = models.BooleanField(default=False)

    objects = ScanManager()

    class Meta:
        ordering = ["book__level", "first_page", "pk"]


class PageQuerySet(models.QuerySet["Page"]):
    def current(self) -> PageQuerySet:
        return self.filter(scan__is_removed=False)

    def unfinished(self) -> PageQuerySet:
        """Pages that are not read, or have a line that is neither accepted nor dismissed."""
        pending = ScanLine.objects.filter(page=OuterRef("pk"), state=ScanLineState.PENDING)
        return self.filter(Exists(pending) | Q(is_read=False))

    def with_twins(self) -> PageQuerySet:
        """`twin` names another file of the book that has a page of the same number."""
        same = Page.objects.current().filter(scan__book=OuterRef("scan__book"), number=OuterRef("number"))
        return self.annotate(twin=Subquery(same.exclude(scan=OuterRef("scan")).values("scan__name")[:1]))

    def with_progress(self) -> PageQuerySet:
        """Not by a join, which would repeat `with_twins` for each line."""
        lines = ScanLine.objects.filter(page=OuterRef("pk")).order_by().values(count=Func("pk", function="COUNT"))
        return self.annotate(line_count=Subquery(lines), pending=Subquery(lines.filter(state=ScanLineState.PENDING)))


class Defect(models.TextChoices):
    BLURRED = "blurred", _("This page is blurred. Take it again while the book is at hand.")
    CUT_OFF = "cut_off", _("This page seems cut off. Take it again while the book is at hand.")


class Page(models.Model):
    scan = models.ForeignKey(Scan, models.CASCADE, related_name="pages")
    index = models.PositiveIntegerField()
    half = models.PositiveSmallIntegerField(default=0, help_text="1 for the right-hand page of a spread.")
    defect = models.CharField(max_length=7, choices=Defect, blank=True)
    number = models.PositiveIntegerField(null=True, help_text="As printed.")
    image = models.FileField(upload_to="pages")
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    is_read = models.BooleanField(help_text="False where the first release had nothing to read it with.")

    objects = PageQuerySet.as_manager()
    # From `with_progress` and `with_twins`.
    line_count: int
    pending: int
    twin: str | None

    class Meta:
        ordering = ["index", "half"]
        constraints = [models.UniqueConstraint(fields=["scan", "index", "half"], name="each_half_once")]


class ScanLineState(models.TextChoices):
    PENDING = "pending"
    ACCEPTED = "accepted"
    DISMISSED = "dismissed"


class ScanLineQuerySet(models.QuerySet["ScanLine"]):
    def crops(self, lines: Iterable[int]) -> dict[int | None, ScanLine]:
        """Where on its page each of these lines was read."""
        accepted = self.filter(line__in=list(lines), role="entry", page__scan__is_removed=False)
        return {each.line_id: each for each in accepted.select_related("page")}


class ScanLine(models.Model):
    """A line as read. It becomes a line of the book only when a person accepts it."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="lines")
    position = models.PositiveIntegerField()
    text = models.TextField()
    role = models.CharField(max_length=7, choices=ROLE_LABELS)
    block = models.PositiveIntegerField()
    is_doubtful = models.BooleanField()
    in_margin = models.BooleanField(default=False, help_text="It stands apart at the top or the foot of its page.")
    left = models.IntegerField()
    top = models.IntegerField()
    width = models.IntegerField()
    height = models.IntegerField()
    state = models.CharField(max_length=9, choices=ScanLineState, default=ScanLineState.PENDING)
    line = models.ForeignKey(Line, models.SET_NULL, null=True, related_name="+", help_text="That it became or joined.")
    # The section and the POS of the entries from this line on, where they change here.
    section = models.ForeignKey(Section, models.SET_NULL, null=True, related_name="+")
    pos = models.CharField(max_length=3, null=True)  # noqa: DJ001 -- "" means "no POS from here on"
    made_section = models.ForeignKey(Section, models.SET_NULL, null=True, related_name="+", help_text="That it added.")

    objects = ScanLineQuerySet.as_manager()

    class Meta:
        ordering = ["position"]

    @property
    def stored_text(self) -> str:
        """An accepted entry may since have been corrected elsewhere."""
        return self.line.text if self.line and self.role == "entry" else self.text

    @property
    def is_deleted(self) -> bool:
        """Whether the line that it became or joined was deleted elsewhere."""
        return bool(self.line and self.line.is_deleted)

    @property
    def view_box(self) -> str:
        return f"{self.left - 8} {self.top - 4} {self.width + 16} {self.height + 8}"

    @property
    def crop_height(self) -> int:
        """On screen, in pixels. A line that wraps gets more, so that its type stays legible."""
        return min(max(1800 * self.height // self.page.height, 30), 90)
