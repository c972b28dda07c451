"""The project's lines as an import sees them, and which of them a row without an id is."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import zip_longest

from rld_curation.entries.models import Standing
from rld_curation.entries.printed import PRINTED_FIELDS, Printed
from rld_curation.language.tags import parse_pos
from rld_curation.language.typography import canonical
from rld_curation.projects.models import Event, Member
from rld_curation.projects.verbs import Verb

from .identity import Content
from .rows import FileRow

_tag = cache(parse_pos)


@dataclass
class ExistingLine:
    pk: int
    printed: Printed
    content: Content
    is_gone: bool
    """Deleted, or dropped when two typings were settled."""
    is_imported: bool
    is_edited: bool = False
    """Corrected by a person in the app."""
    earlier: list[Content] = field(default_factory=list)
    """What files gave for a line before it was corrected, so that they do not bring the old text back."""
    is_matched: bool = False


def stored_lines(by: Member, as_content: Callable[[Printed, str], Content | None]) -> dict[str, ExistingLine]:
    """By uid, in printed order."""
    corrections: dict[int | None, list[Event]] = defaultdict(list)
    undone = by.project.batches.filter(undone_at__isnull=False).values("pk")
    for event in by.project.events.filter(verb=Verb.CORRECTED).exclude(batch_id__in=undone):
        corrections[event.line_id].append(event)
    by_hand = {None, *by.project.batches.filter(is_edit=True).values_list("pk", flat=True)}
    lines = by.project.lines.known_to(by.user).exclude(standing=Standing.UNDONE).order_by("position", "pk")
    stored = {}
    for row in lines.values("uid", "pk", "is_deleted", "standing", "batch_id", "read_kind", *PRINTED_FIELDS):
        printed = Printed(**{name: row[name] for name in PRINTED_FIELDS})
        content = as_content(printed, row["read_kind"])
        assert content
        line = stored[row["uid"].hex] = ExistingLine(
            pk=row["pk"],
            printed=printed,
            content=content,
            is_gone=row["is_deleted"] or row["standing"] == Standing.DROPPED,
            is_imported=bool(row["batch_id"]),
        )
        events = corrections.get(line.pk, [])
        for event, older in zip_longest(events, events[1:]):
            line.is_edited |= event.batch_id in by_hand
            printed = printed.before(event.changes or {})
            is_from_a_file = line.is_imported if older is None else older.batch_id not in by_hand
            if is_from_a_file and (content := as_content(printed, printed.kind or row["read_kind"])):
                line.earlier.append(content)
    return stored


def identity(content: Content) -> tuple[str, ...]:
    return content.level, *content.section_key, canonical(content.text), _tag(content.pos)


def match(rows: Mapping[FileRow, Content], lines: list[ExistingLine]) -> dict[FileRow, ExistingLine]:
    """Pair rows with the lines of the same book, section, text and POS: by their context first, then in order."""
    versions = [(line, line.content) for line in lines if not line.is_gone]
    versions += [(line, content) for line in lines for content in line.earlier]
    versions += [(line, line.content) for line in lines if line.is_gone and line.is_imported]
    matched: dict[FileRow, ExistingLine] = {}
    keys: list[Callable[[Content], Hashable]] = [lambda content: (identity(content), content.context), identity]
    for key in keys if versions else ():
        free: dict[Hashable, deque[ExistingLine]] = defaultdict(deque)
        for line, content in versions:
            if not line.is_matched:
                free[key(content)].append(line)
        for row, content in rows.items():
            candidates = None if row in matched else free.get(key(content))
            while candidates and row not in matched:
                if not (line := candidates.popleft()).is_matched:
                    line.is_matched, matched[row] = True, line
    return matched
