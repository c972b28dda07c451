from django.db import models

from rld_curation.accounts.models import User
from rld_curation.projects.models import Project
from rld_curation.projects.proposals import Status


class SecondLinkQuerySet(models.QuerySet["SecondLink"]):
    def waiting(self) -> SecondLinkQuerySet:
        return self.filter(answered_at=None, is_called_off=False, decision__status=Status.APPROVED)

    def answered(self) -> SecondLinkQuerySet:
        return self.filter(answered_at__isnull=False)

    def disputed(self) -> SecondLinkQuerySet:
        same = models.Q(lemma=models.F("first_lemma"), tag=models.F("first_tag"))
        return self.answered().filter(~same, adjudicated_by=None)

    def terms_of(self, user: User) -> models.QuerySet:
        """The terms whose decisions this user must not see yet."""
        return self.waiting().filter(annotator=user).values("decision__link__term")


class SecondLink(models.Model):
    """Another person's answer for a term that is decided, given without seeing that decision."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="second_links")
    decision = models.ForeignKey("Decision", models.CASCADE, related_name="second_links")
    annotator = models.ForeignKey(User, models.PROTECT, related_name="+")
    is_called_off = models.BooleanField(default=False)
    answered_at = models.DateTimeField(null=True)
    lemma = models.TextField(blank=True)
    tag = models.CharField(max_length=5, blank=True)
    first_lemma = models.TextField(blank=True, help_text="The decision's row, under the lexicon of that moment.")
    first_tag = models.CharField(max_length=5, blank=True)
    rank = models.CharField(max_length=250, blank=True, help_text="Which candidate the answer was: kappa's category.")
    first_rank = models.CharField(max_length=250, blank=True)
    adjudicated_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    is_upheld = models.BooleanField(null=True, help_text="Whether the adjudicator preferred this answer.")

    objects = SecondLinkQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
