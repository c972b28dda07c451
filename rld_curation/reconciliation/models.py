from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from rld_curation.accounts.models import User
from rld_curation.entries.models import Entry, Term
from rld_curation.labels import CAUSE_LABELS
from rld_curation.projects.proposals import Proposal, Status


class DecisionQuerySet(models.QuerySet["Decision"]):
    def pending(self) -> "DecisionQuerySet":
        return self.filter(status=Status.PROPOSED)

    def to_review(self) -> "DecisionQuerySet":
        """Pending proposals that still cover an entry."""
        own_entry_counts = Exists(Entry.objects.counted().filter(pk=OuterRef("entry")))
        return self.pending().filter(Q(term__entry_count__gt=0) | (Q(entry__isnull=False) & own_entry_counts))

    def in_force(self) -> "DecisionQuerySet":
        return self.filter(status=Status.APPROVED)

    def covering_later_entries(self) -> "DecisionQuerySet":
        later = Entry.objects.counted().filter(term=OuterRef("term"), created_at__gt=OuterRef("reviewed_at"))
        return self.in_force().filter(Exists(later))


class Decision(Proposal):
    """What a term is in the lexicon. It names a lemma and a tag, not a row, and no lemma means "absent"."""

    term = models.ForeignKey(Term, models.CASCADE, related_name="decisions")
    entry = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+", help_text="If for it alone.")
    lemma = models.TextField(blank=True)
    tag = models.CharField(max_length=5, blank=True)
    cause = models.CharField(max_length=12, choices=CAUSE_LABELS)
    for_training = models.BooleanField(default=True)
    is_set_aside = models.BooleanField(default=False)
    batch_id = models.BigIntegerField(null=True, help_text="The import that proposed it.")

    objects = DecisionQuerySet.as_manager()

    class Meta(Proposal.Meta):
        constraints = [
            *Proposal.Meta.constraints,
            models.UniqueConstraint(
                fields=["term", "status"],
                condition=Q(status__in=["proposed", "approved"]),
                name="one_proposal_and_one_decision_a_term",
            ),
        ]
        indexes = [models.Index(fields=["project", "status"], name="decision_by_status")]

    @property
    def summary(self) -> str:
        return f"{self.term.tag} → {f'{self.lemma} {self.tag}' if self.lemma else '∅'}".strip()


class Comment(models.Model):
    term = models.ForeignKey(Term, models.CASCADE, related_name="comments")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
