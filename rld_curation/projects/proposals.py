"""The rule that one person proposes and another approves, for decisions and lexicon corrections alike."""

from collections.abc import Sequence
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rld_curation.accounts.models import User
from rld_curation.language.typography import tidy
from rld_curation.refusal import Refusal

from .models import Member, Project
from .verbs import Verb


class Status(models.TextChoices):
    PROPOSED = "proposed", _("waiting for review")
    APPROVED = "approved", _("approved")
    REJECTED = "rejected", _("rejected")
    WITHDRAWN = "withdrawn", _("withdrawn")
    REVERTED = "reverted", _("reverted")
    REPLACED = "replaced", _("replaced")
    LAPSED = "lapsed", _("lost its entry")  # Only in data that the first release stored.


class Proposal(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="%(class)ss")
    status = models.CharField(max_length=10, choices=Status, default=Status.PROPOSED)
    proposed_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    proposed_at = models.DateTimeField(default=timezone.now)
    reviewed_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    reviewed_at = models.DateTimeField(null=True)
    self_approved = models.BooleanField(default=False)
    reason = models.TextField(blank=True, help_text="Why it was rejected.")
    reverted_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    reverted_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                name="%(class)s_approved_by_another",
                condition=~models.Q(status="approved")
                | models.Q(self_approved=True, reviewed_by__isnull=False)
                | (models.Q(reviewed_by__isnull=False) & ~models.Q(reviewed_by=models.F("proposed_by"))),
            ),
            models.CheckConstraint(
                name="%(class)s_rejected_with_reason", condition=~models.Q(status="rejected", reason="")
            ),
        ]

    def may_be_approved_by(self, member: Member) -> bool:
        own = self.proposed_by_id == member.user_id
        return member.is_reviewer and not member.user.is_operator and (member.project.self_approval or not own)

    def approval_verb(self, by: Member) -> Verb:
        return Verb.SELF_APPROVED if self.proposed_by_id == by.user_id else Verb.APPROVED


def approval(by: Member, proposals: Sequence[Proposal]) -> dict[str, Any]:
    """The fields that approve these proposals, if this member may."""
    still_waiting(proposals)
    if not all(proposal.may_be_approved_by(by) for proposal in proposals):
        raise Refusal("You cannot approve your own proposal. Another reviewer must.")
    own = models.Case(models.When(proposed_by=by.user, then=True), default=False)
    return {"status": Status.APPROVED, "reviewed_by": by.user, "reviewed_at": timezone.now(), "self_approved": own}


def rejection(by: Member, proposals: Sequence[Proposal], reason: str) -> dict[str, Any]:
    still_waiting(proposals)
    if not tidy(reason):
        raise Refusal("Give a reason, so that the author knows what to change.")
    return {"status": Status.REJECTED, "reviewed_by": by.user, "reviewed_at": timezone.now(), "reason": tidy(reason)}


def reversal(by: Member) -> dict[str, Any]:
    return {"status": Status.REVERTED, "reverted_by": by.user, "reverted_at": timezone.now()}


def still_waiting(proposals: Sequence[Proposal]) -> None:
    if not proposals:
        raise Refusal("Nothing changed: this proposal is no longer waiting for review.")
