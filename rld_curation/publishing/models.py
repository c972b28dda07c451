from django.db import models

from rld_curation.gold.models import Release
from rld_curation.projects.models import Citable
from rld_curation.training.models import Run


class Deposit(Citable):
    """A release's archive as it was first made, so that no later run or version of the software changes a byte."""

    release = models.ForeignKey(Release, models.CASCADE, related_name="deposits")
    run = models.ForeignKey(Run, models.RESTRICT, null=True, related_name="+")
    books = models.JSONField(default=list, help_text="As it credits them.")
    has_printed_text = models.BooleanField()
    file = models.FileField(upload_to="deposits")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["release", "has_printed_text"], name="one_deposit_of_a_kind")]
