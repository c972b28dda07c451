from collections.abc import Iterable

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from rld_curation.accounts.models import User
from rld_curation.labels import CAUSE_LABELS
from rld_curation.projects.models import Project

DOUBTFUL = "doubtful"


class TermState(models.TextChoices):
    EXACT = "exact", _("exact")
    LINKED = "linked", _("linked")
    ABSENT = "absent", _("absent")
    OPEN = "open", _("undecided")


class TermQuerySet(models.QuerySet["Term"]):
    def printed(self) -> "TermQuerySet":
        """Terms that have at least one entry that counts."""
        return self.filter(entry_count__gt=0)

    def in_gold(self) -> "TermQuerySet":
        return self.printed().filter(state__in=[TermState.EXACT, TermState.LINKED])

    def linked_to(self, lemmas: Iterable[str]) -> "TermQuerySet":
        return self.in_gold().filter(lemma__in=list(lemmas))

    def undecided(self) -> "TermQuerySet":
        return self.printed().filter(state=TermState.OPEN)

    def queued(self) -> "TermQuerySet":
        """Conflicts, doubtful matches and rejected proposals that wait for a proposal."""
        waiting = Q(state=TermState.OPEN) | Q(state=TermState.EXACT, cause=DOUBTFUL) | Q(returned_to__isnull=False)
        return self.printed().filter(waiting, proposed=False)

    def unexamined(self) -> "TermQuerySet":
        return self.filter(cause="")


class Term(models.Model):
    """A headword and a tag, with all that is derived from its entries, its decisions and the lexicon."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="terms")
    headword = models.TextField(help_text="As first printed.")
    key = models.TextField(help_text="The headword, less its typography.")
    folded = models.TextField()
    tag = models.CharField(max_length=3, blank=True)
    is_own = models.BooleanField(default=False, help_text="Split off for one entry that has its own decision.")

    # From its entries.
    entry_count = models.PositiveIntegerField(default=0)
    level = models.CharField(max_length=2, blank=True, help_text="The lowest.")

    # From the lexicon and its decisions.
    is_exact = models.BooleanField(default=False)
    state = models.CharField(max_length=6, choices=TermState, default=TermState.OPEN)
    lemma = models.TextField(blank=True)
    lemma_tag = models.CharField(max_length=5, blank=True)
    for_training = models.BooleanField(default=True)
    proposed = models.BooleanField(default=False)

    # From the matcher: its best answer. No cause means that it has not looked yet.
    cause = models.CharField(max_length=12, choices=CAUSE_LABELS, blank=True)
    suggested_lemma = models.TextField(blank=True)
    suggested_tag = models.CharField(max_length=5, blank=True)
    sure = models.BooleanField(default=False)

    # Its place in the queue.
    is_contested = models.BooleanField(default=False, help_text="Someone disagreed, so it is never proposed in bulk.")
    held_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+", db_index=False)
    held_until = models.DateTimeField(null=True)
    deferred_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+", db_index=False)
    deferred_at = models.DateTimeField(null=True)
    returned_to = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+", db_index=False)

    objects = TermQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "key", "tag"], condition=Q(is_own=False), name="one_term_a_key")
        ]
        indexes = [
            models.Index(fields=["project", "lemma", "lemma_tag"], name="term_by_lemma"),
            models.Index(fields=["project", "cause"], name="term_by_cause"),
            models.Index(fields=["project", "held_by"], condition=Q(held_by__isnull=False), name="term_by_holder"),
        ]

    def __str__(self) -> str:
        return f"{self.headword} {self.tag}".strip()
