from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from rld_curation.accounts.models import User

from .structure import Book, Section


class AssignmentQuerySet(models.QuerySet["Assignment"]):
    def being_typed_twice(self) -> "AssignmentQuerySet":
        return self.filter(second_annotator__isnull=False, is_compared=False)

    def blind_for(self, user: User) -> "AssignmentQuerySet":
        return self.filter(second_annotator=user, is_compared=False)


class Assignment(models.Model):
    """The progress of one section of one book."""

    book = models.ForeignKey(Book, models.CASCADE, related_name="assignments")
    section = models.ForeignKey(Section, models.CASCADE, related_name="assignments")
    annotator = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    is_finished = models.BooleanField(default=False)
    second_annotator = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    is_second_finished = models.BooleanField(default=False)
    is_compared = models.BooleanField(default=False)
    signed_off_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    objects = AssignmentQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["book", "section"], name="one_assignment_a_section"),
            models.CheckConstraint(condition=~Q(annotator=F("second_annotator")), name="two_different_annotators"),
        ]

    @property
    def is_being_typed_twice(self) -> bool:
        return self.second_annotator_id is not None and not self.is_compared

    def is_blind_for(self, user: User) -> bool:
        return self.is_being_typed_twice and self.second_annotator_id == user.pk

    def is_finished_for(self, user: User) -> bool:
        return self.is_second_finished if self.is_blind_for(user) else self.is_finished


class Difference(models.TextChoices):
    NONE = "none", _("identical")
    OMISSION = "omission", _("omission")
    SPELLING = "spelling", _("spelling")
    POS = "pos", _("part of speech")
    CONTEXT = "context", _("context or kind of list")


class Pair(models.Model):
    """One line of the book as two people typed it. What they typed is kept for the agreement figures."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="pairs")
    first = models.ForeignKey("Line", models.CASCADE, null=True, related_name="+")
    second = models.ForeignKey("Line", models.CASCADE, null=True, related_name="+")
    first_tag = models.CharField(max_length=3, blank=True)
    second_tag = models.CharField(max_length=3, blank=True)
    difference = models.CharField(max_length=8, choices=Difference)
    is_settled = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
