from uuid import uuid4

from django.db import models
from django.db.models import Exists, OuterRef, Prefetch, Q
from django.utils import timezone

from rld_curation.accounts.models import User
from rld_curation.entries.printed import Printed
from rld_curation.labels import KIND_LABELS
from rld_curation.language.typography import fold
from rld_curation.projects.models import Project

from .assignments import Assignment
from .structure import Book, Section
from .terms import Term


class Standing(models.TextChoices):
    """Whether a line counts. The two versions of a section typed twice do not, until they are settled."""

    COUNTED = "counted"
    FIRST = "first"
    SECOND = "second"
    DROPPED = "dropped"


class LineQuerySet(models.QuerySet["Line"]):
    def counted(self) -> "LineQuerySet":
        return self.filter(is_deleted=False, standing=Standing.COUNTED)

    def known_to(self, user: User) -> "LineQuerySet":
        """The books' lines, deleted or not, less the first versions of sections that this user types blind."""
        return self.filter(Q(standing=Standing.COUNTED) | (Q(standing=Standing.FIRST) & ~_blind(user)))

    def visible_to(self, user: User) -> "LineQuerySet":
        return self.known_to(user).filter(is_deleted=False)

    def on_desk_of(self, user: User) -> "LineQuerySet":
        """The lines that this user may change: those they know, and their own blind versions."""
        return self.known_to(user) | self.filter(_blind(user), standing=Standing.SECOND)

    def search(self, query: str) -> "LineQuerySet":
        return self.filter(folded__contains=fold(query))

    def in_printed_order(self) -> "LineQuerySet":
        return self.order_by("book__level", "section__position", "position", "pk")

    def with_entries(self) -> "LineQuerySet":
        return self.prefetch_related(Prefetch("entries", Entry.objects.select_related("term")))


def _blind(user: User) -> Exists:
    return Exists(Assignment.objects.blind_for(user).filter(book=OuterRef("book"), section=OuterRef("section")))


class Line(models.Model):
    """What the book prints. Only a typing correction changes it."""

    uid = models.UUIDField(unique=True, default=uuid4, help_text="Chosen by the desk, so that a resend adds nothing.")
    project = models.ForeignKey(Project, models.CASCADE, related_name="lines")
    book = models.ForeignKey(Book, models.RESTRICT, related_name="lines", db_index=False)
    section = models.ForeignKey(Section, models.RESTRICT, related_name="lines")
    position = models.PositiveIntegerField()
    page = models.PositiveIntegerField(null=True)
    text = models.TextField()
    pos = models.TextField(blank=True, help_text="As printed.")
    context = models.TextField(blank=True)
    kind = models.CharField(max_length=10, choices=KIND_LABELS, default="closed")
    folded = models.TextField(help_text="Text and context, for searching.")
    standing = models.CharField(max_length=7, choices=Standing, default=Standing.COUNTED)
    is_deleted = models.BooleanField(default=False)
    typed_by = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    batch_id = models.BigIntegerField(null=True, help_text="The import that added it.")

    objects = LineQuerySet.as_manager()

    class Meta:
        constraints = [models.CheckConstraint(condition=~Q(text=""), name="line_has_text")]
        indexes = [models.Index(fields=["book", "section", "position"], name="line_in_printed_order")]

    def __str__(self) -> str:
        return self.text

    @property
    def printed(self) -> Printed:
        return Printed(*(getattr(self, name) for name in Printed._fields))


class EntryQuerySet(models.QuerySet["Entry"]):
    def counted(self) -> "EntryQuerySet":
        return self.filter(line__is_deleted=False, line__standing=Standing.COUNTED)

    def as_printed(self) -> "EntryQuerySet":
        entries = self.counted().select_related("line__book", "line__section")
        return entries.order_by("line__book__level", "line__section__position", "line__position", "position")


class Entry(models.Model):
    """One word of a line."""

    line = models.ForeignKey(Line, models.CASCADE, related_name="entries")
    term = models.ForeignKey(Term, models.RESTRICT, related_name="entries")
    position = models.PositiveSmallIntegerField()
    note = models.TextField(blank=True, help_text="The context, complement or register that its notation gives.")
    created_at = models.DateTimeField(default=timezone.now)

    objects = EntryQuerySet.as_manager()

    class Meta:
        ordering = ["position"]
        verbose_name_plural = "entries"
