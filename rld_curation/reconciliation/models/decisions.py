from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from rld_curation.accounts.models import User
from rld_curation.entries.models import Entry, Link, Term
from rld_curation.labels import CAUSE_LABELS
from rld_curation.lexicons.models import Lexicon
from rld_curation.projects.models import Member
from rld_curation.projects.proposals import Proposal, Status

from .second_links import SecondLink


class DecisionQuerySet(models.QuerySet["Decision"]):
    def pending(self) -> DecisionQuerySet:
        return self.filter(status=Status.PROPOSED)

    def held(self) -> DecisionQuerySet:
        """Those that wait for their audit."""
        return self.pending().filter(is_held=True)

    def to_review(self) -> DecisionQuerySet:
        """Those that a person must read."""
        return self.approvable().filter(is_held=False)

    def approvable(self) -> DecisionQuerySet:
        """Pending proposals that would cover an entry."""
        its_entry = Entry.objects.counted().filter(line=OuterRef("link__line"), term=OuterRef("link__term"))
        return self.pending().filter(Q(link__entry_count__gt=0) | (Q(link__line__isnull=False) & Exists(its_entry)))

    def approved(self) -> DecisionQuerySet:
        return self.filter(status=Status.APPROVED)

    def applied(self) -> DecisionQuerySet:
        """Those that give their link its state under the lexicon in use."""
        return self.approved().filter(link__applied_id=models.F("pk"))

    def covering_later_entries(self) -> DecisionQuerySet:
        later = Entry.objects.counted().filter(link=OuterRef("link"), created_at__gt=OuterRef("reviewed_at"))
        return self.applied().filter(Exists(later))

    def known_to(self, user: User) -> DecisionQuerySet:
        """Less those that would name a word of a section that this user types blind, or that they link blind."""
        typed = Entry.including_retired.hidden_from(user).values("term")
        return self.exclude(link__term__in=typed).exclude(link__term__in=SecondLink.objects.terms_of(user))


class Decision(Proposal):
    """What a term is in the lexicon, everywhere or in one line. It names a lemma and a tag, or none for "absent"."""

    link = models.ForeignKey(Link, models.CASCADE, related_name="decisions")
    lexicon = models.ForeignKey(Lexicon, models.RESTRICT, null=True, related_name="+", help_text="It was made for.")
    lemma = models.TextField(blank=True)
    tag = models.CharField(max_length=5, blank=True)
    cause = models.CharField(max_length=12, choices=CAUSE_LABELS)
    for_training = models.BooleanField(default=True)
    is_set_aside = models.BooleanField(default=False, help_text="Left unticked on a page that was approved.")
    replaced_by = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    batch_id = models.BigIntegerField(null=True, help_text="The import that proposed it.")
    audit = models.ForeignKey("Audit", models.RESTRICT, null=True, related_name="decisions")
    is_held = models.BooleanField(default=False, help_text="It waits for its audit, not for a reader.")
    is_audited = models.BooleanField(default=False, help_text="It was approved unread, on a clean sample.")
    amends = models.ForeignKey(
        "self", models.SET_NULL, null=True, related_name="+", help_text="A reviewer corrected it."
    )

    objects = DecisionQuerySet.as_manager()

    class Meta(Proposal.Meta):
        constraints = [
            *Proposal.Meta.constraints,
            models.UniqueConstraint(fields=["link"], condition=Q(status="proposed"), name="one_proposal_a_link"),
            models.UniqueConstraint(
                fields=["link", "lexicon"], condition=Q(status="approved"), name="one_decision_a_link_and_lexicon"
            ),
        ]
        indexes = [models.Index(fields=["project", "status"], name="decision_by_status")]

    @property
    def term(self) -> Term:
        return self.link.term

    @property
    def word(self) -> tuple[str, str]:
        return self.lemma, self.tag

    def may_be_approved_by(self, member: Member) -> bool:
        """Whoever was corrected is a second person too, whatever their role."""
        was_corrected = bool(self.amends_id and self.amends and self.amends.proposed_by_id == member.user_id)
        return super().may_be_approved_by(member) or (was_corrected and self.proposed_by_id != member.user_id)

    @property
    def is_applied(self) -> bool:
        return self.link.applied_id == self.pk

    @property
    def summary(self) -> str:
        return f"{self.term.tag} → {f'{self.lemma} {self.tag}' if self.lemma else '∅'}".strip()


class Untick(models.Model):
    """A reviewer's doubt about a proposal, kept until they tick it again."""

    decision = models.ForeignKey(Decision, models.CASCADE, related_name="unticks")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["decision", "user"], name="unticked_once")]


class Ticket(models.Model):
    """A conflict's place in the queue. One that nobody has handled has none."""

    link = models.OneToOneField(Link, models.CASCADE, related_name="ticket")
    is_contested = models.BooleanField(default=False, help_text="Someone disagreed, so it is never proposed in bulk.")
    held_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    held_until = models.DateTimeField(null=True)
    deferred_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    deferred_at = models.DateTimeField(null=True)
    returned_to = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")


class Comment(models.Model):
    term = models.ForeignKey(Term, models.CASCADE, related_name="comments")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
