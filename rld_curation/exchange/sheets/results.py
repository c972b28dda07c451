"""Predictions and counts."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext_lazy as _

from rld_curation.exchange.fields import Record, SheetField
from rld_curation.gold.changes import GoldChange
from rld_curation.gold.comparison import Comparison
from rld_curation.gold.standard import FUNNEL_LABELS, funnel, gold_levels
from rld_curation.projects.models import Member
from rld_curation.training.models import Run
from rld_curation.training.today import Compared, Today

from .base import SheetResource
from .terms import LEMMA, TAG, TermSheet, by_word, yes_no


class PredictionsSheet(SheetResource):
    name, title = "predictions", _("Predictions")

    lemma = SheetField(LEMMA)
    tag = SheetField(TAG)
    level = SheetField(_("The level that the model predicts. It is not an expert's level."))
    probability = SheetField(_("The probability that the model gives to that level."), numeric=True)
    gold_level = SheetField(_("The level in the books today, if they list the word."))
    low = SheetField(_("The lowest level of the range that holds the true level four times in five."))
    high = SheetField(_("The highest level of that range."))
    or_above = SheetField(_("Yes, where the level is the model's highest and also stands for those above it."))

    def __init__(
        self, member: Member, *, public: bool = False, run: Run | None = None, is_ranked: bool = False
    ) -> None:
        """A ranked list keeps its order. Any other is alphabetical."""
        super().__init__(member, public=public)
        self.run, self.is_ranked = run or self.project.runs.latest_model(), is_ranked

    def everything(self) -> list[Compared]:
        return Today(self.project).compare(self.run.predictions.all()) if self.run else []

    def records(self, selection: list[Compared]) -> Iterable[Record]:
        open_level = self.run.open_level if self.run else ""
        records = (_record(each) | {"or_above": yes_no(each.prediction.level == open_level)} for each in selection)
        return records if self.is_ranked else by_word(records, "lemma", "tag")


class ReleasePredictionsSheet(PredictionsSheet):
    """Beside the levels that a release froze, and not today's."""

    gold_level = SheetField(_("The level in the books, if they list the word."))

    def everything(self) -> list[Compared]:
        if self.run is None:
            return []
        gold = gold_levels(self.run.release.terms.all())
        predictions = self.run.predictions.order_by("pk")
        return [Compared(each, None, gold.get((each.lemma, each.tag), "")) for each in predictions]


class ChangesSheet(TermSheet):
    name, title = "changes", _("Changes to gold since the last release")

    lemma = SheetField(LEMMA)
    tag = SheetField(TAG)
    before = SheetField(_("Its level in the last release, if it had one."))
    after = SheetField(_("Its level in this release, if it has one."))
    change = SheetField(_("Added, removed, moved in level, or training if only its mark for training changed."))

    def everything(self) -> list[GoldChange]:
        previous = self.release.previous() if self.release else None
        return Comparison(previous, self.release).changes() if previous else []

    def records(self, selection: list[GoldChange]) -> Iterator[Record]:
        for each in selection:
            levels = {"before": each.before.level, "after": each.after.level}
            yield {"lemma": each.lemma, "tag": each.tag, **levels, "change": each.kind.value}


class SurprisesSheet(SheetResource):
    name, title = "surprises", _("Surprises")

    lemma = SheetField()
    tag = SheetField()
    gold_level = SheetField()
    held_out_level = SheetField()
    held_out_probability = SheetField(numeric=True)

    def records(self, selection: list[Compared]) -> Iterable[Record]:
        """The probability is that of the level that the run read, so a word that has moved since has none."""
        return (_record(each) | ({"held_out_probability": None} if each.has_moved else {}) for each in selection)


def _record(compared: Compared) -> Record:
    return vars(compared.prediction) | {"gold_level": compared.gold_level}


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
