"""What the books print, and what was done to it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rld_curation.entries.models import Entry
from rld_curation.entries.models.lines import LineQuerySet
from rld_curation.entries.printed import COLUMNS, unpack_extras
from rld_curation.exchange.fields import IN_FILES, Record, SheetField, id_column, line_columns
from rld_curation.exchange.identity import Content, line_id
from rld_curation.gold.models import SEPARATOR
from rld_curation.language.typography import sort_key
from rld_curation.projects.models import Event

from .base import SheetResource


class EntriesSheet(SheetResource):
    name, title = "entries", _("Entries as printed")

    words = SheetField(_("The headwords found in the line."))
    links = SheetField(_("Each headword's lemma and tag in the lexicon."))
    status = SheetField(
        _("For each headword: exact, linked, absent, expression if it needs no decision, or open if undecided.")
    )

    def columns(self) -> dict[str, SheetField]:
        columns = line_columns() | self.fields | {"id": id_column()}
        read_as = columns.pop("read_as")  # Last, so that scripts find the other columns where they were.
        return columns | {"read_as": read_as} | self.extra_columns()

    def everything(self) -> LineQuerySet:
        return self.project.lines.visible_to(self.member.user)

    def records(self, selection: LineQuerySet) -> Iterable[Record]:
        records = self._in_printed_order(selection)
        return sorted(records, key=lambda record: sort_key(record["words"])) if self.public else records

    def _in_printed_order(self, selection: LineQuerySet) -> Iterator[Record]:
        entries = Entry.objects.filter(line__in=selection.order_by().values("pk"))
        words_of: dict[int, list[Record]] = defaultdict(list)
        for word in entries.values(
            "line",
            headword=F("term__headword"),
            lemma=F("link__lemma"),
            lemma_tag=F("link__lemma_tag"),
            state=F("link__state"),
        ):
            words_of[word["line"]].append(dict(word))
        lines = selection.in_printed_order().values(
            "pk", "uid", "read_kind", "book__level", "section__chapter", "section__code", "section__title", *COLUMNS
        )
        for line in lines:
            cells = {name: line[name] for name in COLUMNS} | {"kind": line["read_kind"]}
            place = {
                "level": line["book__level"],
                "chapter": line["section__chapter"],
                "section": line["section__code"],
            }
            content, words = Content(**place, **cells), words_of[line["pk"]]
            yield {
                **dict.fromkeys(self.project.extra_columns, ""),
                **unpack_extras(content.extras),
                **place,
                **{column.header: cells[name] for name, column in IN_FILES.items()},
                "section_title": line["section__title"],
                "words": SEPARATOR.join([word["headword"] for word in words]),
                "links": SEPARATOR.join([_target(word) for word in words]),
                "status": SEPARATOR.join([word["state"] for word in words]),
                "id": line_id(line["uid"], content),
            }


def _target(word: Record) -> str:
    return f"{word['lemma']} {word['lemma_tag']}" if word["lemma"] else "∅"


class HistorySheet(SheetResource):
    name, title = "history", _("History")

    at = SheetField()
    person = SheetField()
    action = SheetField()
    subject = SheetField()
    level = SheetField()
    detail = SheetField()

    def records(self, selection: QuerySet[Event]) -> Iterable[Record]:
        for event in selection.select_related("user").iterator():
            changes = [f"{name}: {before} → {after}" for name, (before, after) in (event.changes or {}).items()]
            yield {
                "at": f"{timezone.localtime(event.at):%Y-%m-%d %H:%M:%S}",
                "person": str(event.user),
                "action": event.verb,
                "subject": event.subject,
                "level": event.level,
                "detail": event.detail or SEPARATOR.join(changes),
            }
