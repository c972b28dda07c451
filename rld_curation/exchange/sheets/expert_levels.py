"""The levels that people gave to words that the books lack."""

from collections.abc import Iterable, Iterator

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rld_curation.exchange.fields import Record, SheetField
from rld_curation.projects.proposals import Status
from rld_curation.reconciliation.expert_levels import ExpertLevels

from .terms import LEMMA, TAG, TermSheet, by_word, yes_no

FROZEN = ("lemma", "tag", "expert_level")


class ExpertLevelsSheet(TermSheet):
    name, title = "expert_levels", _("Expert levels")

    lemma = SheetField(LEMMA)
    tag = SheetField(TAG)
    expert_level = SheetField(_("The level that a member of the project gave it. It is not from the books."))
    status = SheetField(
        _("in_force, or why it is not trained on: printed by the books, superseded, or no_row in the lexicon.")
    )
    proposed_by = SheetField(_("Who proposed it."))
    approved_by = SheetField(_("Who reviewed it."))
    approved_on = SheetField(_("The day of the review."))
    self_approved = SheetField(_("Whether its own author approved it."))

    def columns(self) -> dict[str, SheetField]:
        return {name: self.fields[name] for name in FROZEN} if self.release else self.fields

    def everything(self) -> Iterable[Record]:
        if self.release:
            return (dict(zip(FROZEN, each, strict=True)) for each in self.release.expert_levels)
        return self._approved()

    def records(self, selection: Iterable[Record]) -> list[Record]:
        return by_word(selection, "lemma", "tag")

    def _approved(self) -> Iterator[Record]:
        levels, approved = ExpertLevels(self.project), self.project.expertlevels.filter(status=Status.APPROVED)
        for each in approved.select_related("proposed_by", "reviewed_by").order_by("reviewed_at", "pk"):
            lemma, tag = levels.word_of(each)
            yield {
                "lemma": lemma,
                "tag": tag,
                "expert_level": each.level,
                "status": levels.force_of(each).value,
                "proposed_by": str(each.proposed_by),
                "approved_by": str(each.reviewed_by),
                "approved_on": f"{timezone.localdate(each.reviewed_at)}",
                "self_approved": yes_no(each.self_approved),
            }
