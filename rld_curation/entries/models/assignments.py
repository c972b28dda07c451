import hashlib

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from rld_curation.accounts.models import User

from .structure import Book, Section


class AssignmentQuerySet(models.QuerySet["Assignment"]):
    def current(self) -> AssignmentQuerySet:
        return self.filter(book__is_removed=False, section__is_removed=False, section__merged_into=None)

    def left_to(self, user: User) -> AssignmentQuerySet:
        """The typing that this person still has to finish."""
        first, second = Q(annotator=user, is_finished=False), Q(second_annotator=user, is_second_finished=False)
        return self.current().filter(first | second)

    def being_typed_twice(self) -> AssignmentQuerySet:
        return self.current().filter(second_annotator__isnull=False, is_compared=False)

    def blind_for(self, user: User) -> AssignmentQuerySet:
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
            models.CheckConstraint(
                condition=Q(is_compared=True) | ~Q(annotator=F("second_annotator")), name="two_different_annotators"
            ),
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
    PAGE = "page", _("page")


class Kept(models.TextChoices):
    FIRST = "first"
    SECOND = "second"
    BOTH = "both"
    NEITHER = "neither"


class PairQuerySet(models.QuerySet["Pair"]):
    def current(self) -> PairQuerySet:
        return self.filter(is_undone=False)

    def unsettled(self) -> PairQuerySet:
        return self.current().filter(kept="")


class Pair(models.Model):
    """One line of the book as two people typed it. What they typed is kept for the agreement figures."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="pairs")
    first = models.ForeignKey("Line", models.RESTRICT, null=True, related_name="+")
    second = models.ForeignKey("Line", models.RESTRICT, null=True, related_name="+")
    first_tag = models.CharField(max_length=3, blank=True)
    second_tag = models.CharField(max_length=3, blank=True)
    difference = models.CharField(max_length=8, choices=Difference)
    kept = models.CharField(max_length=7, choices=Kept, blank=True, help_text="Empty until it is settled.")
    second_rank = models.PositiveIntegerField(null=True, help_text="The second line's place in its own version.")
    is_undone = models.BooleanField(default=False)

    objects = PairQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    @property
    def fingerprint(self) -> str:
        """Changes when either version is corrected or deleted."""
        versions = [(line.printed, line.is_deleted) for line in (self.first, self.second) if line]
        return hashlib.sha256(repr(versions).encode()).hexdigest()
