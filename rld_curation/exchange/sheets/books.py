"""What the books print, and what was done to it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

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


class _Word(NamedTuple):
    headword: str
    lemma: str
    lemma_tag: str
    state: str
    note: str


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
        entries = Entry.objects.filter(line__in=selection.order_by().values("pk"))
        words_of: dict[int, list[_Word]] = defaultdict(list)
        for line, *word in entries.values_list(
            "line", "term__headword", "link__lemma", "link__lemma_tag", "link__state", "note"
        ):
            words_of[line].append(_Word(*word))
        lines = selection.in_printed_order().values_list("pk", "uid", "section__title", *CONTENT_FIELDS)
        for pk, uid, title, *values in lines:
            content, words = Content(*values), words_of[pk]
            yield content._asdict() | {
                "section_title": title,
                "entry": _without_context(content.text, words) if self.public else content.text,
                "words": SEPARATOR.join([word.headword for word in words]),
                "links": SEPARATOR.join([f"{word.lemma} {word.lemma_tag}" if word.lemma else "∅" for word in words]),
                "status": SEPARATOR.join([word.state for word in words]),
                "id": line_id(uid, content),
            }


def _without_context(text: str, words: list[_Word]) -> str:
    """The printed text, unless its notation holds a context."""
    if not words:
        return _ASIDE.sub("", text)
    return ", ".join(word.headword for word in words) if any(word.note for word in words) else text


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
