"""What importing a file would add and change, given what the project holds."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any

from django.utils.translation import gettext as _

from rld_curation.entries.models import Assignment, Section
from rld_curation.entries.outline import Heading, number
from rld_curation.entries.printed import Printed, pack_extras, unpack_extras
from rld_curation.language.typography import fold
from rld_curation.projects.models import Member

from .existing_lines import ExistingLine, identity, match, stored_lines
from .file_rows import mend_truth
from .identity import Content, parse_id
from .problems import Problem
from .rows import FileRow
from .widgets import FORMULA_ERRORS

BLANK = Content()


@dataclass(frozen=True, kw_only=True)
class LineChange:
    line: ExistingLine
    content: Content


@dataclass
class Plan:
    new: list[Content] = field(default_factory=list)
    changed: list[LineChange] = field(default_factory=list)
    unchanged: int = 0
    kept: list[FileRow] = field(default_factory=list)
    """Rows that are as they were exported or imported, of lines corrected or deleted in the app since."""
    mentioned: list[int] = field(default_factory=list)
    """The lines of earlier imports that this file lists too."""
    has_ids: bool = False
    mended_sections: set[str] = field(default_factory=set)
    headings: dict[Heading, None] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    @property
    def written(self) -> list[Content]:
        return self.new + [each.content for each in self.changed]


class Planner:
    def __init__(self, by: Member) -> None:
        self.by, self.plan = by, Plan()
        self.levels = dict(by.project.books.values_list("pk", "level"))
        self.sections = {section.pk: section for section in by.project.sections.known()}
        self.keys = {section.key: self.sections[section.current_id].key for section in self.sections.values()}
        self.renumbered = {tuple(key): section for section in self.sections.values() for key in section.former_keys}
        self.stored = stored_lines(by, self._as_content)
        self.locate = cache(self._locate)
        blind = Assignment.objects.blind_for(by.user).filter(book__project=by.project)
        self.blind = set(blind.values_list("book__level", "section__chapter", "section__code"))

    def plan_lines(self, rows: list[FileRow]) -> Plan:
        ids = [parse_id(row.id) if row.id else ("", "") for row in rows]
        owners = self._owners(rows, ids)
        checksums = {row: checksum for row, (_uid, checksum) in zip(rows, ids, strict=True)}
        foreign = {row: self._mended(self._content(row, BLANK), checksums[row]) for row in rows if row not in owners}
        matched = match(foreign, list(self.stored.values()))
        for row in rows:
            if row.lost_section and not (row in owners and _may_have_become(owners[row], row.lost_section)):
                cause = _(
                    "The spreadsheet turned this cell into a date (%(value)s). "
                    "Format the column as text and type it again."
                )
                self.plan.problems.append(row.problem(cause % {"value": row.lost_section}, "section"))
            elif row in owners:
                self._plan_exported(row, owners[row], checksums[row])
            elif row in matched:
                self._plan_matched(row, matched[row], foreign[row])
            elif self._may_write(row, foreign[row]):
                self.plan.new.append(foreign[row])
        self.plan.has_ids = bool(owners)
        self.plan.mentioned = [line.pk for line in (owners | matched).values() if line.is_imported]
        return self.plan

    def _owners(self, rows: list[FileRow], ids: list[tuple[str, str]]) -> dict[FileRow, ExistingLine]:
        """The line behind each id. Of a row and its edited copies, the one left as exported is that line."""
        owners: dict[str, FileRow] = {}
        as_exported = set()
        for row, (uid, checksum) in zip(rows, ids, strict=True):
            if uid in self.stored and uid not in as_exported:
                self.stored[uid].is_matched = True
                if self._content(row, self.stored[uid].content).checksum == checksum:
                    as_exported.add(uid)
                    owners[uid] = row
                owners.setdefault(uid, row)
        return {row: self.stored[uid] for uid, row in owners.items()}

    def _plan_exported(self, row: FileRow, line: ExistingLine, checksum: str) -> None:
        content = self._content(row, line.content)
        if row.may_be_a_number and _same_number(content.section, line.content.section):
            self.plan.mended_sections.add(line.content.section)
            content = replace(content, section=line.content.section)  # A spreadsheet reads 4.10 as 4.1.
        content, title = self._mended(content, checksum), self.sections[line.printed.section_id].title
        if content.section_key != line.content.section_key and row.heading.title == title:
            row.heading = row.heading._replace(title="")  # That of the section it leaves.
        if content == line.content and not line.is_gone:
            self._leave(row)
        elif checksum in (
            content.checksum,
            replace(content, chapter=row.heading.chapter, section=row.heading.code).checksum,
        ):
            self.plan.kept.append(row)
        elif line.content.checksum == checksum and not line.is_gone:
            self._change(row, line, content)
        else:
            self._conflict(row, line)

    def _plan_matched(self, row: FileRow, line: ExistingLine, content: Content) -> None:
        def over(base: Content) -> Content:
            """Text and POS match already, typography aside. A blank cell says nothing, so it erases nothing."""
            given = {name: value for name, value in content.cells.items() if value and name not in ("text", "pos")}
            given["extras"] = pack_extras(unpack_extras(base.extras) | unpack_extras(content.extras))
            return replace(base, **given)

        def is_as_read(version: Content) -> bool:
            return identity(version) == identity(content) and over(version) == version

        if is_as_read(line.content) and not line.is_gone:
            self._leave(row)
        elif line.is_gone or any(map(is_as_read, line.earlier)):
            self.plan.kept.append(row)
        elif line.is_edited or identity(line.content) != identity(content):
            self._conflict(row, line)
        else:
            self._change(row, line, over(line.content))

    def _leave(self, row: FileRow) -> None:
        self.plan.unchanged += 1
        if row.heading.title and row.heading.key in self.keys:
            self.plan.headings[row.heading] = None

    def _change(self, row: FileRow, line: ExistingLine, content: Content) -> None:
        if self._may_write(row, content):
            self.plan.changed.append(LineChange(line=line, content=content))

    def _conflict(self, row: FileRow, line: ExistingLine) -> None:
        cause = _(
            "This line was also changed or deleted in the app, where it reads “%(text)s”. "
            "Export again, or remove this row."
        )
        self.plan.problems.append(row.problem(cause % {"text": line.content.text}))

    def _may_write(self, row: FileRow, content: Content) -> bool:
        if (lost := FORMULA_ERRORS & set(content.cells.values())) and not row.id.endswith(content.checksum):
            cause = _("The spreadsheet took this text for a formula and left %(value)s. Type it again as text.")
            self.plan.problems.append(row.problem(cause % {"value": min(lost)}))
        elif (content.level, *content.section_key) in self.blind:
            self.plan.problems.append(row.problem(_("You are this section's second typist: type it at the desk.")))
        elif not self.by.is_lead and content.level not in self.levels.values():
            cause = _("The project has no %(level)s book. Its lead can add one.") % {"level": content.level}
            self.plan.problems.append(row.problem(cause))
        else:
            title = row.heading.title if row.heading.code == content.section else ""
            self.plan.headings[Heading(content.chapter, content.section, title)] = None
            return True
        return False

    def _content(self, row: FileRow, base: Content) -> Content:
        """The row, with `base` for the columns that its sheet lacks."""
        chapter, section = base.section_key
        if base is BLANK or (not row.lost_section and {"section", "section_title"} & set(row.layout.columns)):
            chapter, section = self.locate(row.heading, bool(row.chapter))
        cells = base.cells | row.cells
        if row.record.extras:
            cells["extras"] = pack_extras(unpack_extras(base.extras) | row.extras)
        return Content(level=row.level, chapter=chapter, section=section, **cells)

    def _locate(self, heading: Heading, has_chapter: bool) -> tuple[str, str]:
        """The section that a heading names: by its code, else by a code or title that only one section has."""
        if (section := self.renumbered.get(heading.key)) and self._still_means(heading, section):
            return self.keys[section.key]
        if heading.key in self.keys:
            return self.keys[heading.key]
        own = heading.code.split(".")[0], heading.code
        if len(number(heading.code)) > 1 and (own[0], own[0]) in self.keys:  # 6.1 beside a chapter left at 4.
            return self.keys.get(own, own)
        named = {key for key in self._named[fold(heading.code)] if not has_chapter or key[0] == heading.chapter}
        return named.pop() if len(named) == 1 else heading.key

    def _still_means(self, heading: Heading, section: Section) -> bool:
        """Whether a heading with a section's former number is that section, or another that has taken the number."""
        if heading.key in self.keys:
            return self._named[fold(heading.title)] == [self.keys[section.key]] and bool(heading.title)
        return heading.may_be_titled(section.title)

    @cached_property
    def _named(self) -> dict[str, list[tuple[str, str]]]:
        named = defaultdict(list)
        for section in self.sections.values():
            for name in (section.code, section.title):
                named[fold(name)].append(self.sections[section.current_id].key)
        return named

    def _mended(self, content: Content, checksum: str) -> Content:
        """With the word that a spreadsheet took for a truth value, unless the row is just as it was exported."""
        text = mend_truth(content.text, self.by.project.language)
        return content if text == content.text or content.checksum == checksum else replace(content, text=text)

    def _as_content(self, printed: Printed, kind: str) -> Content | None:
        if printed.book_id not in self.levels or printed.section_id not in self.sections:
            return None
        section = self.sections[self.sections[printed.section_id].current_id]
        cells: dict[str, Any] = printed.cells | {"kind": kind}
        return Content(level=self.levels[printed.book_id], chapter=section.chapter, section=section.code, **cells)


def _may_have_become(line: ExistingLine, date: str) -> bool:
    """Whether a date can be what a spreadsheet made of the line's own section: 4-janv for 4.1, not for 6.2."""
    figures = {int(each) % 100 for each in re.findall(r"\d+", date)}
    own = set(number(line.content.section))
    return bool(own & figures) and (own <= figures or any(map(str.isalpha, date)))


def _same_number(read: str, stored: str) -> bool:
    return stored.count(".") == 1 and stored.endswith("0") and read == stored.rstrip("0").rstrip(".")
