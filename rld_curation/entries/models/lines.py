from collections import defaultdict
from collections.abc import Iterable
from uuid import uuid4

from django.db import models
from django.db.models import Exists, OuterRef, Prefetch, Q
from django.utils import timezone

from rld_curation.accounts.models import User
from rld_curation.bulk import chunks
from rld_curation.entries.printed import PRINTED_FIELDS, Printed, unpack_extras
from rld_curation.labels import KIND_LABELS
from rld_curation.language.notation import Kind, Word
from rld_curation.language.typography import fold
from rld_curation.projects.models import Project

from .assignments import Assignment
from .structure import Book, Section
from .terms import Link, Term


class Standing(models.TextChoices):
    """Whether a line counts. The two versions of a section typed twice do not, until they are settled."""

    COUNTED = "counted"
    FIRST = "first"
    SECOND = "second"
    DROPPED = "dropped"  # Not kept when two versions were settled, or typed blind and then called off.
    UNDONE = "undone"  # Its import was undone.


SET_ASIDE = [Standing.DROPPED, Standing.UNDONE]


class LineQuerySet(models.QuerySet["Line"]):
    def counted(self) -> LineQuerySet:
        return self.filter(is_deleted=False, standing=Standing.COUNTED)

    def known_to(self, user: User) -> LineQuerySet:
        """The lines that this user may read, in the books or out of them, less any blind version."""
        return self.filter(Q(standing=Standing.COUNTED) | (~Q(standing=Standing.SECOND) & ~_blind(user)))

    def hidden_from(self, user: User) -> LineQuerySet:
        """What others typed in the sections that this user types blind."""
        sections = Assignment.objects.blind_for(user).values("section")  # Spares most users a look at any line.
        return self.filter(_blind(user), section__in=sections).exclude(standing=Standing.SECOND)

    def present(self) -> LineQuerySet:
        return self.filter(is_deleted=False).exclude(standing__in=SET_ASIDE)

    def removed(self) -> LineQuerySet:
        return self.filter(Q(is_deleted=True) | Q(standing__in=SET_ASIDE))

    def visible_to(self, user: User) -> LineQuerySet:
        return self.known_to(user).present()

    def on_desk_of(self, user: User) -> LineQuerySet:
        """The lines that this user may change: those they know, and their own blind versions."""
        return self.known_to(user) | self.filter(_blind(user), standing=Standing.SECOND)

    def unread(self) -> LineQuerySet:
        return self.exclude(unread="")

    def lists(self) -> LineQuerySet:
        """Those that stand for more words than they print."""
        return self.counted().filter(read_kind__in=[Kind.OPEN, Kind.DESCRIPTOR])

    def search(self, query: str) -> LineQuerySet:
        return self.filter(folded__contains=fold(query))

    def in_printed_order(self) -> LineQuerySet:
        return self.order_by("book__level", "section__position", "position", "pk")

    def with_entries(self) -> LineQuerySet:
        return self.prefetch_related(Prefetch("entries", Entry.objects.select_related("term", "link")))

    def printed_by_id(self) -> dict[int, Printed]:
        return {row.pop("pk"): Printed(**row) for row in map(dict, self.values("pk", *PRINTED_FIELDS))}


def _blind(user: User) -> Exists:
    return Exists(Assignment.objects.blind_for(user).filter(book=OuterRef("book"), section=OuterRef("section")))


class Line(models.Model):
    """What the book prints. Only a typing correction changes it, and it is never erased."""

    uid = models.UUIDField(unique=True, default=uuid4, help_text="Chosen by the desk, so that a resend adds nothing.")
    project = models.ForeignKey(Project, models.CASCADE, related_name="lines")
    book = models.ForeignKey(Book, models.RESTRICT, related_name="lines", db_index=False)
    section = models.ForeignKey(Section, models.RESTRICT, related_name="lines")
    position = models.PositiveIntegerField()
    page = models.PositiveIntegerField(null=True)
    text = models.TextField()
    pos = models.TextField(blank=True, help_text="As printed.")
    context = models.TextField(blank=True)
    kind = models.CharField(max_length=10, choices=KIND_LABELS, blank=True, help_text="If a person marked one.")
    read_as = models.TextField(blank=True, help_text="Its words, if a person has overruled its reading.")
    extras = models.TextField(blank=True, help_text="The project's own columns, as `printed.pack_extras` writes them.")
    read_kind = models.CharField(max_length=10, choices=KIND_LABELS, default="closed")
    words = models.TextField(blank=True, help_text="The headwords of its entries, to show beside it.")
    unread = models.CharField(max_length=20, blank=True, help_text="The sign that kept it from being read.")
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
        return Printed(**{name: getattr(self, name) for name in PRINTED_FIELDS})

    @property
    def extra(self) -> dict[str, str]:
        return unpack_extras(self.extras)

    @property
    def is_removed(self) -> bool:
        return self.is_deleted or self.standing in SET_ASIDE


class EntryQuerySet(models.QuerySet["Entry"]):
    def counted(self) -> EntryQuerySet:
        return self.filter(line__is_deleted=False, line__standing=Standing.COUNTED)

    def hidden_from(self, user: User) -> EntryQuerySet:
        return self.filter(line__in=Line.objects.hidden_from(user))

    def as_printed(self) -> EntryQuerySet:
        entries = self.counted().select_related("line__book", "line__section")
        return entries.order_by("line__book__level", "line__section__position", "line__position", "position")


class _Current(models.Manager["Entry"]):
    def get_queryset(self) -> models.QuerySet[Entry]:
        return super().get_queryset().filter(is_retired=False)


CurrentEntries = _Current.from_queryset(EntryQuerySet)


class Entry(models.Model):
    """One word read from a line. It is retired when the line no longer gives that word, and returns if it does."""

    line = models.ForeignKey(Line, models.CASCADE, related_name="entries")
    term = models.ForeignKey(Term, models.RESTRICT, related_name="entries")
    link = models.ForeignKey(Link, models.RESTRICT, related_name="entries")
    position = models.PositiveSmallIntegerField()
    note = models.TextField(blank=True, help_text="The context, complement or register that its notation gives.")
    in_combination = models.BooleanField(default=False)
    is_retired = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects = CurrentEntries()
    including_retired = EntryQuerySet.as_manager()

    class Meta:
        ordering = ["position"]
        verbose_name_plural = "entries"

    @property
    def word(self) -> Word:
        return Word(self.term.headword, self.term.tag, self.note, self.in_combination)


class HeldReading(models.Model):
    """How the project reads a printed text that the parser would now read otherwise, until a lead accepts that."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="held_readings")
    text = models.TextField()
    tag = models.CharField(max_length=3, blank=True)
    kind = models.CharField(max_length=10, blank=True)
    read_kind = models.CharField(max_length=10)
    words = models.JSONField(help_text="The fields of each Word.")
    unread = models.CharField(max_length=20, blank=True)


def entries_of(links: Iterable[Link]) -> dict[int, list[Entry]]:
    """The entries that each link covers or, for a line's own link, would cover."""
    links = list(links)
    terms = chunks({link.term_id for link in links})
    entries = [entry for ids in terms for entry in Entry.objects.as_printed().filter(term__in=ids)]
    by_link, by_line = defaultdict(list), defaultdict(list)
    for entry in entries:
        by_link[entry.link_id].append(entry)
        by_line[entry.term_id, entry.line_id].append(entry)
    return {link.pk: by_line[link.term_id, link.line_id] if link.line_id else by_link[link.pk] for link in links}
