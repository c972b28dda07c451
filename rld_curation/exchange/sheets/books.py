"""What the books print, and what was done to it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rld_curation.entries.models import Entry
from rld_curation.entries.models.lines import LineQuerySet
from rld_curation.exchange.identity import CONTENT_FIELDS, Content, line_id
from rld_curation.gold.releases import SEPARATOR
from rld_curation.projects.models import Event

from .base import Column, Record, Sheet

_ASIDE = re.compile(r" ?(?:\([^()]*\)|[:«“].*)")


class EntriesSheet(Sheet):
    name, title = "entries", _("Entries as printed")

    level = Column(_("The level of the book."))
    chapter = Column(_("The chapter's code."))
    section = Column(_("The section's code."))
    section_title = Column(_("The section's title."))
    page = Column(_("The printed page."), numeric=True)
    entry = Column(_("The line as printed."))
    pos = Column(_("The part of speech as printed."))
    context = Column(_("The context that the book gives."), private=True)
    kind = Column(_("Closed list, open list or list descriptor."))
    words = Column(_("The headwords found in the line."))
    links = Column(_("Each headword's lemma and tag in the lexicon."))
    status = Column(_("For each headword: exact, linked, absent, or open if undecided."))
    id = Column(
        _("Lets an edited row come back as a correction. Leave it as it is, and empty on new rows."), private=True
    )

    def everything(self) -> LineQuerySet:
        return self.project.lines.visible_to(self.member.user)

    def records(self, selection: LineQuerySet) -> Iterator[Record]:
        entries = defaultdict(list)
        words = Entry.objects.filter(line__in=selection.order_by().values("pk"))
        for line, *entry in words.values_list(
            "line", "term__headword", "term__lemma", "term__lemma_tag", "term__state", "note"
        ):
            entries[line].append(entry)
        for pk, uid, title, *values in selection.in_printed_order().values_list(
            "pk", "uid", "section__title", *CONTENT_FIELDS
        ):
            content, each = Content(*values), entries[pk]
            headwords = [entry[0] for entry in each]
            text = content.text
            if self.public:  # The notation may hold a context too.
                text = (
                    ", ".join(headwords) if any(entry[4] for entry in each) else text if each else _ASIDE.sub("", text)
                )
            yield content._asdict() | {
                "section_title": title,
                "entry": text,
                "words": SEPARATOR.join(headwords),
                "links": SEPARATOR.join([f"{entry[1]} {entry[2]}" if entry[1] else "∅" for entry in each]),
                "status": SEPARATOR.join([entry[3] for entry in each]),
                "id": line_id(uid, content),
            }


class HistorySheet(Sheet):
    name, title = "history", _("History")

    at = Column()
    person = Column()
    action = Column()
    subject = Column()
    level = Column()
    detail = Column()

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
