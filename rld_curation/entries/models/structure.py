from collections.abc import Container, Mapping, Sequence
from itertools import pairwise

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _
from stdnum import isbn

from rld_curation.language.levels import LEVELS
from rld_curation.projects.models import Project

UNSORTED, UNSORTED_TITLE = "0", _("Unsorted")
"""The section for lines that were given none. Its title is shown, and not stored."""


def validate_isbn(text: str) -> None:
    if not isbn.is_valid(text):
        raise ValidationError(_("This is not an ISBN. Check its 10 or 13 digits."))


def book_reference(details: Mapping[str, str]) -> str:
    """A book as a bibliography gives it, from those of its DETAILS that are known."""
    parts = [details.get(name, "") for name in Book.DETAILS if name != "isbn"]
    parts += [f"ISBN {details['isbn']}"] if details.get("isbn") else []
    return " ".join(f"{part.rstrip('.')}." for part in parts if part)


class BookManager(models.Manager["Book"]):
    def get_queryset(self) -> models.QuerySet[Book]:
        return super().get_queryset().filter(is_removed=False)


class Book(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="books")
    level = models.CharField(_("level"), max_length=2, choices=[(level, level) for level in LEVELS])
    title = models.CharField(_("title"), max_length=200, blank=True)
    authors = models.CharField(_("authors"), max_length=500, blank=True)
    edition = models.CharField(_("edition"), max_length=100, blank=True, help_text=_("Its number or its year."))
    publisher = models.CharField(_("publisher"), max_length=200, blank=True)
    isbn = models.CharField("ISBN", max_length=30, blank=True, validators=[validate_isbn])
    is_removed = models.BooleanField(default=False)

    DETAILS = ("authors", "title", "edition", "publisher", "isbn")

    objects = BookManager()
    including_removed = models.Manager()  # noqa: DJ012 -- a manager, not a field

    class Meta:
        ordering = ["level"]
        constraints = [models.UniqueConstraint(fields=["project", "level"], name="one_book_a_level")]

    def __str__(self) -> str:
        return self.level

    @property
    def reference(self) -> str:
        return book_reference(vars(self))


class SectionQuerySet(models.QuerySet["Section"]):
    def tree(self) -> SectionQuerySet:
        return self.filter(merged_into=None, is_removed=False)

    def chapters(self) -> list[list[Section]]:
        """The tree, as each chapter followed by the sections that it holds."""
        chapters: list[list[Section]] = []
        for section in self.tree():
            if section.depth == 0 or not chapters:
                chapters.append([])
            chapters[-1].append(section)
        return chapters

    def known(self) -> SectionQuerySet:
        """The tree, after the sections that were merged into it: where two share a code, the last one has it."""
        return self.filter(is_removed=False).order_by(models.F("merged_into").asc(nulls_last=True), "position")


class Section(models.Model):
    """A node of the tree that a project's books share. A chapter is the section whose code is its own chapter.

    A section without a number may have a numbered section as its `chapter`, as "Noms" has under 4.1.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="sections")
    chapter = models.CharField(max_length=200)
    code = models.CharField(_("code"), max_length=200)
    title = models.CharField(_("title"), max_length=200, blank=True)
    position = models.PositiveIntegerField(default=0)
    depth = models.PositiveSmallIntegerField(default=0)
    # Kept after a merge, so that unsent rows and older files still find their place.
    merged_into = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")
    is_removed = models.BooleanField(default=False)
    former_keys = models.JSONField(default=list, help_text="Each chapter and code that it had before a renumbering.")

    objects = SectionQuerySet.as_manager()

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(
                fields=["project", "chapter", "code"],
                condition=models.Q(merged_into=None, is_removed=False),
                name="one_section_a_code",
            )
        ]

    def __str__(self) -> str:
        return f"{UNSORTED} {UNSORTED_TITLE}" if self.name == UNSORTED else self.name

    @property
    def name(self) -> str:
        """The same in every language, so it can be stored."""
        name = f"{self.code} {self.title}".strip()
        return name if self.theme_code == self.code else f"{self.theme_code} › {name}"

    @property
    def theme_code(self) -> str:
        """Its code or, for a heading without a number under a section, like "Noms", that section's."""
        return self.chapter if self.depth > 1 and not self.code[0].isdigit() else self.code

    @property
    def key(self) -> tuple[str, str]:
        return self.chapter, self.code

    @property
    def current_id(self) -> int:
        return self.merged_into_id or self.pk


def without_bare_headings(chapter: Sequence[Section], used: Container[int]) -> list[Section]:
    """A section that holds others and is not itself in use is no work."""
    headings = {section for section, following in pairwise(chapter) if following.depth > section.depth}
    return [section for section in chapter if section.pk in used or section not in headings]
