"""The gold standard, the full list, and the decisions between the books and them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rld_curation.entries.models import Entry, Link, LinkState, Suggestion
from rld_curation.entries.models.lines import entries_of
from rld_curation.entries.models.terms import LinkQuerySet
from rld_curation.exchange.decisions import ONE_ENTRY
from rld_curation.exchange.fields import Record, SheetField
from rld_curation.gold.models import SEPARATOR, Release
from rld_curation.gold.releases import snapshot
from rld_curation.gold.senses import all_senses, implied_senses
from rld_curation.gold.standard import basis_of_level, gold_footings, gold_grades
from rld_curation.language.lexicon import GradedLexicon
from rld_curation.language.notation import Basis, is_expression
from rld_curation.language.typography import sort_key
from rld_curation.lexicons.loaded import corrected, lexicon_for, matcher_for
from rld_curation.projects.models import Member
from rld_curation.reconciliation.models import DecisionQuerySet
from rld_curation.reconciliation.queue import is_proposed
from rld_curation.reconciliation.suggesting import suggest

from .base import SheetResource

HEADWORD = _("The word as the books print it.")
POS = _("Its part of speech in the books.")
LEMMA = _("The lemma in the lexicon.")
TAG = _("The part of speech in the lexicon.")
LOWEST = _("The lowest level at which the books list it.")
SECTIONS = _("The sections that list it.")
BASIS = _("What its level stands on: word, expression, combination, or implied by a list that does not print it.")
PRINTED_LINE = _("The first line that prints it.")
FOR_TRAINING = _("No, where the row's frequencies describe another use of the lemma.")
CAUSE = _("Why it is not an exact match.")


def yes_no(value: bool) -> str:
    return "yes" if value else "no"


def by_word(records: Iterable[Record], word: str, tag: str) -> list[Record]:
    return sorted(records, key=lambda record: (sort_key(record[word]), record[tag]))


class TermSheet(SheetResource):
    """A sheet of terms: today's, or those that a release froze."""

    def __init__(self, member: Member, *, public: bool = False, release: Release | None = None) -> None:
        self.release = release
        super().__init__(member, public=public)

    @cached_property
    def lexicon(self) -> GradedLexicon:
        return corrected(self.release.lexicon, self.release.corrections) if self.release else lexicon_for(self.project)

    def everything(self) -> Iterable[Any]:
        terms: Iterable[Any] = self.release.terms.order_by("pk").values() if self.release else snapshot(self.project)
        return (term | {"sections": term["section_codes"]} for term in terms) if self.public else terms


class GoldSheet(TermSheet):
    name, title = "gold", _("Gold standard")

    lemma = SheetField(LEMMA)
    tag = SheetField(TAG)
    level = SheetField(LOWEST)

    def columns(self) -> dict[str, SheetField]:
        frequency = _("Frequency per million words in textbooks of this level, or of all levels.")
        return {
            **self.fields,
            **{name: SheetField(frequency, numeric=True) for name in self._frequency_names},
            "sources": SheetField(_("The terms of the books that reach this row, each with its lowest level.")),
            "sections": SheetField(SECTIONS),
            "for_training": SheetField(_("No, where its level comes only from links marked “not for training”.")),
            "basis": SheetField(BASIS),
        }

    @cached_property
    def _frequency_names(self) -> list[str]:
        return [f"freq_{level}" for level in (*self.lexicon.levels, "total")]

    def records(self, selection: Iterable[Record]) -> list[Record]:
        rows = defaultdict(list)
        for term in selection:
            if row := self.lexicon.get(term["lemma"], term["lemma_tag"]):
                rows[row].append(term)
        sources = self.release.terms.all() if self.release else self.project.links.all()
        grades, footings = gold_grades(sources), gold_footings(sources)
        records = []
        for row, terms in rows.items():
            terms.sort(key=lambda term: (term["level"], term["headword"]))
            sections = (section for term in terms for section in term["sections"].split(SEPARATOR))
            record = {
                "lemma": row.lemma,
                "tag": row.tag,
                "level": terms[0]["level"],
                "sources": SEPARATOR.join(f"{term['headword']} ({term['level']})" for term in terms),
                "sections": SEPARATOR.join(dict.fromkeys(sections)),
                "for_training": yes_no(row.word in grades and grades[row.word].for_training),
                "basis": footings[row.word].basis.value if row.word in footings else "",
            }
            frequencies = (round(value, 4) for value in (*row.frequencies, row.total))
            records.append(record | dict(zip(self._frequency_names, frequencies, strict=True)))
        return by_word(records, "lemma", "tag")


class LexiconLayoutSheet(GoldSheet):
    name, title = "flelex", _("Gold standard in FLELex's layout")

    def columns(self) -> dict[str, SheetField]:
        columns = super().columns()
        return {"word": columns["lemma"]} | {name: columns[name] for name in ("tag", *self._frequency_names, "level")}

    def records(self, selection: Iterable[Record]) -> list[Record]:
        return [record | {"word": record["lemma"]} for record in super().records(selection)]


class FullListSheet(TermSheet):
    name, title = "full_list", _("Full list")

    headword = SheetField(HEADWORD)
    pos = SheetField(POS)
    level = SheetField(LOWEST)
    sections = SheetField(SECTIONS)
    status = SheetField(_("Exact, linked, absent, expression if it needs no decision, implied, or open if undecided."))
    lemma = SheetField(LEMMA)
    tag = SheetField(TAG)
    basis = SheetField(BASIS)
    printed_line = SheetField(PRINTED_LINE)

    def records(self, selection: Iterable[Record]) -> list[Record]:
        return by_word([*map(self._printed, selection), *self._implied()], "headword", "pos")

    def _printed(self, term: Record) -> Record:
        basis = basis_of_level(term["headword"], term["level"], term["alone_level"])
        renamed = {"pos": term["tag"], "tag": term["lemma_tag"], "status": term["state"], "printed_line": term["text"]}
        return term | renamed | {"basis": basis.value}

    def _implied(self) -> Iterator[Record]:
        today = (each.frozen for each in implied_senses(self.project))
        for sense in self.release.senses.filter(basis=Basis.IMPLIED).values() if self.release else today:
            section = sense["section"] if self.public else f"{sense['section']} {sense['section_title']}".strip()
            word = {"headword": sense["lemma"], "pos": sense["tag"], "printed_line": ""}
            yield {**sense, **word, "sections": section, "status": "implied"}


class ExpressionsSheet(FullListSheet):
    name, title = "expressions", _("Expressions")

    def columns(self) -> dict[str, SheetField]:
        return {name: column for name, column in self.fields.items() if name != "basis"}

    def records(self, selection: Iterable[Record]) -> list[Record]:
        return by_word(
            (self._printed(term) for term in selection if is_expression(term["headword"])), "headword", "pos"
        )


class LinksSheet(FullListSheet):
    name, title = "links", _("Links approved between the books and the lexicon")

    for_training = SheetField(FOR_TRAINING)

    def columns(self) -> dict[str, SheetField]:
        return {name: self.fields[name] for name in ("headword", "pos", "level", "lemma", "tag", "for_training")}

    def records(self, selection: Iterable[Record]) -> list[Record]:
        linked = (self._printed(term) for term in selection if term["state"] == LinkState.LINKED)
        return by_word((each | {"for_training": yes_no(each["for_training"])} for each in linked), "headword", "pos")


class SensesSheet(TermSheet):
    name, title = "senses", _("Senses")

    lemma = SheetField(LEMMA)
    tag = SheetField(TAG)
    section = SheetField(_("The section's code."))
    section_title = SheetField(_("The section's title."))
    level = SheetField(_("The lowest level at which the books list it in that section."))
    basis = SheetField(BASIS)
    contexts = SheetField(_("The contexts that the books give there."))

    def everything(self) -> Iterable[Any]:
        return self.release.senses.order_by("pk").values() if self.release else all_senses(self.project)

    def records(self, selection: Iterable[Any]) -> Iterable[Record]:
        return selection if self.release else (sense.frozen for sense in selection)


class ConflictsSheet(SheetResource):
    name, title = "conflicts", _("Open conflicts")

    headword = SheetField(HEADWORD)
    pos = SheetField(POS)
    lowest_level = SheetField(LOWEST)
    suggestion = SheetField(_("The likeliest lemma and tag, or ∅ for absent."))
    suggestion_cause = SheetField(CAUSE)
    proposed = SheetField(_("Whether a proposal is waiting for review."))
    lemma = SheetField(_("To fill in: importing the sheet proposes this lemma."))
    tag = SheetField(_("To fill in: that lemma's part of speech."))
    decision = SheetField(_("To fill in: “absent” proposes that the lexicon lacks the word."))
    printed_line = SheetField(PRINTED_LINE)
    sections = SheetField(SECTIONS)
    candidates = SheetField(_("The likely answers, best first."))

    def columns(self) -> dict[str, SheetField]:
        return self.fields | self.extra_columns()

    def everything(self) -> LinkQuerySet:
        return self.project.links.none() if self.public else self.project.links.undecided()

    def records(self, selection: LinkQuerySet) -> list[Record]:
        links = selection.select_related("term__suggestion").annotate(is_proposed=is_proposed())
        entries = entries_of(links)
        return by_word((self._record(link, link.is_proposed, entries[link.pk]) for link in links), "headword", "pos")

    def _record(self, link: Link, is_proposed: bool, entries: list[Entry]) -> Record:
        best, lines = self._suggestion(link), [entry.line for entry in entries]
        extras = {name: value for line in reversed(lines) for name, value in line.extra.items()}
        return dict.fromkeys(("lemma", "tag", *self.project.extra_columns), "") | {
            **extras,
            "printed_line": lines[0].text if lines else "",
            "sections": SEPARATOR.join(dict.fromkeys(str(line.section) for line in lines)),
            "candidates": SEPARATOR.join(f"{each.lemma} {each.tag}".strip() or "∅" for each in best.candidates)
            if best
            else "",
            "headword": link.term.headword,
            "pos": link.term.tag,
            "lowest_level": link.level,
            "suggestion": (f"{best.lemma} {best.tag}".strip() or "∅") if best else "",
            "suggestion_cause": best.cause if best else "",
            "proposed": yes_no(is_proposed),
            "decision": ONE_ENTRY if link.line_id else "",
        }

    def _suggestion(self, link: Link) -> Suggestion | None:
        if hasattr(link.term, "suggestion"):
            return link.term.suggestion
        matcher = matcher_for(self.project)  # No worker has run yet, as after an import by command.
        return Suggestion(**suggest(matcher, link.term)) if len(matcher.lexicon) else None


class DecisionsSheet(SheetResource):
    name, title = "decisions", _("Decisions")

    headword = SheetField(HEADWORD)
    pos = SheetField(POS)
    lowest_level = SheetField(LOWEST)
    lemma = SheetField(LEMMA)
    tag = SheetField(TAG)
    decision = SheetField(_("Link, absent, or one_entry for a decision that covers a single entry."))
    cause = SheetField(CAUSE)
    status = SheetField(_("Where the decision stands."))
    for_training = SheetField(FOR_TRAINING)
    proposed_by = SheetField(_("Who proposed it."))
    approved_by = SheetField(_("Who reviewed it."))
    approved_on = SheetField(_("The day of the review."))
    review = SheetField(_("Read, or audited if it was approved unread on a clean sample of its batch."))

    def records(self, selection: DecisionQuerySet) -> list[Record]:
        return by_word(self._records(selection), "headword", "pos")

    def _records(self, decisions: DecisionQuerySet) -> Iterator[Record]:
        for each in decisions.select_related("link__term").prefetch_related(
            "proposed_by", "reviewed_by", "reverted_by"
        ):
            link, term = each.link, each.term
            yield {
                "headword": term.headword,
                "pos": term.tag,
                "lowest_level": link.level,
                "lemma": link.lemma if each.is_applied else each.lemma,
                "tag": link.lemma_tag if each.is_applied else each.tag,
                "decision": ONE_ENTRY if link.line_id else "link" if each.lemma else "absent",
                "cause": each.cause,
                "status": each.status,
                "for_training": yes_no(each.for_training),
                "proposed_by": str(each.proposed_by),
                "approved_by": str(each.reviewed_by or ""),
                "reverted_by": str(each.reverted_by or ""),
                "approved_on": f"{timezone.localdate(each.reviewed_at)}" if each.reviewed_at else "",
                "review": "audited" if each.is_audited else "read" if each.reviewed_at else "",
            }


class ListedDecisionsSheet(DecisionsSheet):
    """A list of any status, as its page shows it."""

    reverted_by = SheetField(_("Who reverted it."))


class MergesSheet(DecisionsSheet):
    name, title = "merges", _("Merges and other links")

    def everything(self) -> DecisionQuerySet:
        return self.project.decisions.applied().filter(link__state=LinkState.LINKED, link__entry_count__gt=0)


class AbsentSheet(DecisionsSheet):
    name, title = "absent", _("Absent words")

    def columns(self) -> dict[str, SheetField]:
        return {name: column for name, column in self.fields.items() if name not in ("lemma", "tag", "for_training")}

    def everything(self) -> DecisionQuerySet:
        return self.project.decisions.applied().filter(link__state=LinkState.ABSENT, link__entry_count__gt=0)

    def records(self, selection: DecisionQuerySet) -> list[Record]:
        return sorted(super().records(selection), key=lambda record: record["cause"])
