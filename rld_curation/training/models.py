from collections.abc import Mapping
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from classifier.headline import headline
from rld_curation.gold.models import Release
from rld_curation.jobs.models import Job
from rld_curation.labels import DATASET_LABELS
from rld_curation.lexicons.models import Lexicon
from rld_curation.projects.models import Project


class RunKind(models.TextChoices):
    RETRAIN = "retrain", _("Retraining")
    STUDY = "study", _("The paper's study")


class RunQuerySet(models.QuerySet["Run"]):
    def latest_model(self) -> Run | None:
        return self.filter(kind=RunKind.RETRAIN, is_done=True).select_related("release").first()


class Run(models.Model):
    """One training, on a release and with a seed."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="runs")
    release = models.ForeignKey(Release, models.RESTRICT, related_name="runs")
    vectors = models.ForeignKey(Lexicon, models.RESTRICT, null=True, related_name="+")
    kind = models.CharField(max_length=7, choices=RunKind)
    dataset = models.CharField(max_length=6, choices=DATASET_LABELS)
    with_combinations = models.BooleanField(default=True, help_text="Words met only in combinations are trained on.")
    with_implied = models.BooleanField(default=False)
    seed = models.PositiveIntegerField()
    job = models.ForeignKey(Job, models.RESTRICT, null=True, related_name="+")
    is_done = models.BooleanField(default=False)
    report = models.JSONField(default=dict)
    model_file = models.FileField(upload_to="models", blank=True)
    features_file = models.FileField(upload_to="models", blank=True, help_text="A researcher's columns, as JSON.")
    out_of_fold_file = models.FileField(upload_to="models", blank=True, help_text="Every model's answers, as CSV.")

    objects = RunQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.pk}. {self.get_kind_display()}, {self.release}, {self.get_dataset_display()}"

    @property
    def setting(self) -> dict[str, object]:
        """What two runs must share for their figures to be side by side."""
        return {name: getattr(self, name) for name in ("kind", "dataset", "with_combinations", "with_implied")}

    @property
    def open_level(self) -> str:
        """The top level, where it also stands for the levels above it, which the model cannot predict."""
        top = self.report["levels"][-1] if self.report else ""
        return "" if top in ("C", "C2") else top

    @property
    def best(self) -> Mapping[str, Any] | None:
        return headline(self.report["models"][self.report["best"]]) if self.report else None

    @property
    def baseline(self) -> Mapping[str, Any]:
        return headline(self.report["models"]["majority"])


class PredictionQuerySet(models.QuerySet["Prediction"]):
    def most_surprising(self) -> PredictionQuerySet:
        """Printed words that a model which had not seen them got wrong. C is right for C1 and for C2."""
        scored = self.exclude(held_out_level="").exclude(gold_level="")
        return scored.exclude(gold_level__startswith=models.F("held_out_level")).order_by("held_out_probability", "pk")

    def least_certain(self) -> PredictionQuerySet:
        return self.order_by(models.F("probability").asc(nulls_last=True), "pk")


class Prediction(models.Model):
    run = models.ForeignKey(Run, models.CASCADE, related_name="predictions", db_index=False)
    lemma = models.TextField()
    tag = models.CharField(max_length=5)
    level = models.CharField(max_length=2)
    probability = models.FloatField(null=True)
    low = models.CharField(max_length=2, blank=True, help_text="From here to `high` is right 80% of the time.")
    high = models.CharField(max_length=2, blank=True)
    gold_level = models.CharField(max_length=2, blank=True)
    held_out_level = models.CharField(max_length=2, blank=True, help_text="By a model that had not seen the word.")
    held_out_probability = models.FloatField(null=True, help_text="That such a model gave to the gold level.")

    objects = PredictionQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["run", "lemma"], name="prediction_by_lemma")]
