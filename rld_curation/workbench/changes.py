"""Changing many lines at once. Each change is a batch, which is undone as an import is."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Protocol

from django.utils import timezone

from rld_curation.entries.actions.lines import Edit, correct_lines
from rld_curation.entries.models.lines import LineQuerySet
from rld_curation.entries.printed import Changes, Printed
from rld_curation.jobs import running
from rld_curation.language.typography import APOSTROPHES
from rld_curation.projects.history import record
from rld_curation.projects.models import Member, Role
from rld_curation.projects.transaction import action
from rld_curation.projects.verbs import Verb
from rld_curation.refusal import Refusal


class Change(Protocol):
    @property
    def name(self) -> str: ...

    def __call__(self, line: Printed) -> Printed: ...


@dataclass(frozen=True)
class SetFields:
    name: str
    fields: Mapping[str, Any]

    def __call__(self, line: Printed) -> Printed:
        return replace(line, **self.fields)


class Replace:
    """Plain texts, never patterns. All are replaced in one pass, so that one's result is not another's find."""

    def __init__(
        self, texts: Mapping[str, str], *, field: str = "text", whole_words: bool, any_case: bool = False
    ) -> None:
        self.field, self.finds = field, sorted(texts, key=len, reverse=True)
        self.replacements = [texts[find] for find in self.finds]
        self.name = ", ".join(f"{find} → {new or '∅'}" for find, new in texts.items())
        shapes = (re.sub(f"[{APOSTROPHES}]", f"[{APOSTROPHES}]", re.escape(find)) for find in self.finds)
        pattern = "|".join(f"({shape})" for shape in shapes)
        self.pattern = re.compile(rf"(?<![\w-])(?:{pattern})(?![\w-])" if whole_words else pattern, re.I * any_case)

    def __call__(self, line: Printed) -> Printed:
        text = self.pattern.sub(lambda found: self.replacements[(found.lastindex or 1) - 1], getattr(line, self.field))
        changed: dict[str, Any] = {self.field: text}
        return replace(line, **changed)


class Changed(NamedTuple):
    line_id: int
    text: str
    changes: Changes


@action(Role.ANNOTATOR)
def change_lines(by: Member, lines: LineQuerySet, change: Change) -> list[Changed]:
    printed = lines.present().in_printed_order().printed_by_id()
    edits = {pk: Edit(seen=line, wanted=_changed(line, change)) for pk, line in printed.items()}
    edits = {pk: edit for pk, edit in edits.items() if edit.wanted != edit.seen}
    if edits:
        batch = by.project.batches.create(
            user=by.user,
            name=change.name[:255],
            is_edit=True,
            applied_at=timezone.now(),
            summary={"changed": len(edits)},
        )
        correct_lines(by, edits, batch=batch.pk)
        record(by, Verb.BULK_CHANGED, batch.name, detail=str(len(edits)))
        running.start(by, "suggest")
    return [Changed(pk, edit.seen.text, edit.seen.changes_to(edit.wanted)) for pk, edit in edits.items()]


def _changed(line: Printed, change: Change) -> Printed:
    changed = change(line)
    if not changed.text.strip():
        raise Refusal("That would leave nothing of “%(text)s”.", text=line.text)
    return line if changed == line else changed.cleaned()
