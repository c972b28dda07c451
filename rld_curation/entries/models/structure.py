from django.db import models
from django.utils.translation import gettext_lazy as _

from rld_curation.language.levels import LEVELS
from rld_curation.projects.models import Project


class Book(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="books")
    level = models.CharField(_("level"), max_length=2, choices=[(level, level) for level in LEVELS])
    title = models.CharField(_("title"), max_length=200, blank=True)

    class Meta:
        ordering = ["level"]
        constraints = [models.UniqueConstraint(fields=["project", "level"], name="one_book_a_level")]

    def __str__(self) -> str:
        return self.level


class SectionQuerySet(models.QuerySet["Section"]):
    def tree(self) -> "SectionQuerySet":
        return self.filter(merged_into=None)


class Section(models.Model):
    """A node of the tree that a project's books share. A chapter is the section whose code is its own chapter."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="sections")
    chapter = models.CharField(max_length=200)
    code = models.CharField(_("code"), max_length=200)
    title = models.CharField(_("title"), max_length=200, blank=True)
    position = models.PositiveIntegerField(default=0)
    depth = models.PositiveSmallIntegerField(default=0)
    # Kept after a merge, so that unsent rows and older files still find their place.
    merged_into = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")

    objects = SectionQuerySet.as_manager()

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["project", "chapter", "code"], name="one_section_a_code")]

    def __str__(self) -> str:
        return f"{self.code} {self.title}".strip()

    @property
    def key(self) -> tuple[str, str]:
        return self.chapter, self.code

    @property
    def current_id(self) -> int:
        return self.merged_into_id or self.pk
