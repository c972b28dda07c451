"""Predictions and counts."""

from collections.abc import Iterable, Iterator

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from rld_curation.exchange.fields import SheetField
from rld_curation.gold.standard import FUNNEL_LABELS, funnel
from rld_curation.training.models import Prediction

from .base import Record, SheetResource
from .terms import LEMMA, TAG, TermSheet, by_word


class PredictionsSheet(SheetResource):
    name, title = "predictions", _("Predictions")

    lemma = SheetField(LEMMA)
    tag = SheetField(TAG)
    level = SheetField(_("The level that the model predicts. It is not an expert's level."))
    probability = SheetField(_("The probability that the model gives to that level."), numeric=True)
    gold_level = SheetField(_("The level in the books when the model was trained, if they list the word."))

    def everything(self) -> QuerySet[Prediction]:
        run = self.project.runs.latest_model()
        return run.predictions.all() if run else Prediction.objects.none()

    def records(self, selection: QuerySet[Prediction]) -> Iterable[Record]:
        return by_word(map(dict, selection.values(*self.fields)), "lemma", "tag")


class FunnelSheet(TermSheet):
    name, title = "funnel", _("Funnel")

    step = SheetField(_("The step from the books to the gold standard."))
    level = SheetField(_("The level, where a step is counted by level."))
    count = SheetField(_("How many there are."), numeric=True)
    meaning = SheetField(_("What is counted."))

    def everything(self) -> Iterator[Record]:
        counts = self.release.funnel if self.release else funnel(self.project)._asdict()
        by_level = {"linked": counts["levels"], "with_l1": counts["l1_levels"]}
        for step, label in FUNNEL_LABELS.items():
            if step not in counts:  # An older release.
                continue
            for level, count in {"": counts[step], **by_level.get(step, {})}.items():
                yield {"step": step, "level": level, "count": count, "meaning": str(label)}
