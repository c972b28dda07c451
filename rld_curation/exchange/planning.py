"""What importing a file would add and change, given what the project holds."""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

from django.utils.translation import gettext as _

from rld_curation.entries.models import Assignment
from rld_curation.entries.outline import Heading
from rld_curation.entries.printed import Printed
from rld_curation.language.tags import parse_pos
from rld_curation.language.typography import canonical, fold
from rld_curation.projects.models import Member
from rld_curation.projects.verbs import Verb

from .identity import Content, parse_id
from .reading import Problem, Row, mend_truth

FORMULA_ERRORS = {"#NAME?", "#NOM?", "#VALUE!", "#VALEUR!", "#REF!", "#N/A", "#DIV/0!"}
BLANK = Content("", "", "", "", "", "", None, "closed")


@dataclass
class Stored:
    pk: int
    printed: Printed
    content: Content
    is_deleted: bool
    earlier: list[Content] = field(default_factory=list)
    """What it said before each correction made in the app, latest first."""
    is_matched: bool = False


@dataclass
class Plan:
    new: list[tuple[Row, Content]] = field(default_factory=list)
    changed: list[tuple[Row, Stored, Content]] = field(default_factory=list)
    unchanged: int = 0
    kept: int = 0
    """Rows that are as they were exported or imported, of lines corrected or deleted in the app since."""
    headings: dict[Heading, None] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    @property
    def written(self) -> list[Content]:
        return [content for _row, content in self.new] + [content for _row, _line, content in self.changed]


class Planner:
    def __init__(self, by: Member) -> None:
        self.by, self.plan = by, Plan()
        self.levels = dict(by.project.books.values_list("pk", "level"))
        self.sections = {section.pk: section for section in by.project.sections.all()}
        self.keys = {section.key: self.sections[section.current_id].key for section in self.sections.values()}
        self.stored = self._stored_lines()
        self.tag, self.locate = cache(parse_pos), cache(self._locate)
        blind = Assignment.objects.blind_for(by.user).filter(book__project=by.project)
        self.blind = set(blind.values_list("book__level", "section__chapter", "section__code"))

    def plan_lines(self, rows: list[Row]) -> Plan:
        ids = [parse_id(row.id) if row.id else ("", "") for row in rows]
        owners = self._owners(rows, ids)
        for row, (_uid, checksum) in zip(rows, ids, strict=True):
            if row in owners:
                self._plan_exported(row, owners[row], checksum)
            else:
                self._plan_foreign(row, checksum)
        return self.plan

    def _owners(self, rows: list[Row], ids: list[tuple[str, str]]) -> dict[Row, Stored]:
        """The line behind each id. Of a row and its edited copies, the one left as exported is that line."""
        claims = defaultdict(list)
        for row, (uid, checksum) in zip(rows, ids, strict=True):
            if uid in self.stored:
                claims[uid].append((self._content(row, self.stored[uid].content).checksum != checksum, row.number, row))
        for uid in claims:
            self.stored[uid].is_matched = True
        return {min(rivals, key=lambda claim: claim[:2])[2]: self.stored[uid] for uid, rivals in claims.items()}

    def _plan_exported(self, row: Row, line: Stored, checksum: str) -> None:
        content = self._content(row, line.content)
        if _same_number(content.section, line.content.section):  # A spreadsheet reads 4.10 as 4.1.
            content = content._replace(section=line.content.section)
        if content.checksum != checksum:
            content = self._mended(content)
        if content == line.content and not line.is_deleted:
            self._leave(row)
        elif checksum in (
            content.checksum,
            content._replace(chapter=row.heading.chapter, section=row.heading.code).checksum,
        ):
            self.plan.kept += 1
        elif line.content.checksum == checksum and not line.is_deleted:
            self._change(row, line, content)
        else:
            self._conflict(row, line)

    def _plan_foreign(self, row: Row, checksum: str) -> None:
        content = self._content(row, BLANK)
        if not checksum or content.checksum != checksum:
            content = self._mended(content)
        line = self._take(content) if self.stored else None
        if line is None:
            if self._may_write(row, content):
                self.plan.new.append((row, content))
            return

        def over(base: Content) -> Content:
            """Text and POS match already, typography aside. A blank cell says nothing, so it erases nothing."""
            kind = base.kind if content.kind == BLANK.kind else content.kind
            return base._replace(context=content.context or base.context, page=content.page or base.page, kind=kind)

        identity = self._identity(content)
        if identity == self._identity(line.content) and over(line.content) == line.content:
            self._leave(row)
        elif any(over(each) == each and self._identity(each) == identity for each in line.earlier):
            self.plan.kept += 1
        elif line.earlier:
            self._conflict(row, line)
        else:
            self._change(row, line, over(line.content))

    def _leave(self, row: Row) -> None:
        self.plan.unchanged += 1
        if row.heading.title and row.heading.key in self.keys:
            self.plan.headings[row.heading] = None

    def _change(self, row: Row, line: Stored, content: Content) -> None:
        if self._may_write(row, content):
            self.plan.changed.append((row, line, content))

    def _conflict(self, row: Row, line: Stored) -> None:
        cause = _(
            "This line was also changed or deleted in the app, where it reads “%(text)s”. "
            "Export again, or remove this row."
        )
        self.plan.problems.append(row.problem(cause % {"text": line.content.text}))

    def _may_write(self, row: Row, content: Content) -> bool:
        if (lost := FORMULA_ERRORS & {content.text, content.context}) and not row.id.endswith(content.checksum):
            cause = _("The spreadsheet took this text for a formula and left %(value)s. Type it again as text.")
            self.plan.problems.append(row.problem(cause % {"value": min(lost)}))
        elif content[:3] in self.blind:
            self.plan.problems.append(row.problem(_("You are this section's second typist: type it at the desk.")))
        elif not self.by.is_lead and content.level not in self.levels.values():
            cause = _("The project has no %(level)s book. Its lead can add one.") % {"level": content.level}
            self.plan.problems.append(row.problem(cause))
        else:
            title = row.heading.title if row.heading.key == content[1:3] else ""
            self.plan.headings[Heading(content.chapter, content.section, title)] = None
            return True
        return False

    def _content(self, row: Row, base: Content) -> Content:
        """The row, with `base` for the columns that its sheet lacks."""
        columns = row.layout.columns
        is_placed = base is BLANK or "section" in columns or "section_title" in columns
        return Content(
            row.level,
            *(self.locate(row.heading, bool(row.chapter)) if is_placed else base[1:3]),
            row.entry,
            base.pos if row.pos is None else row.pos,
            base.context if row.context is None else row.context,
            row.page if "page" in columns else base.page,
            row.kind or base.kind,
        )

    def _locate(self, heading: Heading, has_chapter: bool) -> tuple[str, str]:
        """The section that a heading names: by its code, else by a code or title that only one section has."""
        if heading.key in self.keys:
            return self.keys[heading.key]
        named = {key for key in self._named[fold(heading.code)] if not has_chapter or key[0] == heading.chapter}
        return named.pop() if len(named) == 1 else heading.key

    @cached_property
    def _named(self) -> dict[str, list[tuple[str, str]]]:
        named = defaultdict(list)
        for section in self.sections.values():
            for name in (section.code, section.title):
                named[fold(name)].append(self.keys[section.key])
        return named

    def _mended(self, content: Content) -> Content:
        text = mend_truth(content.text, self.by.project.language)
        return content if text == content.text else content._replace(text=text)

    def _identity(self, content: Content) -> tuple[str, ...]:
        return *content[:3], canonical(content.text), self.tag(content.pos)

    def _take(self, content: Content) -> Stored | None:
        """The next occurrence of this line that no row has matched yet."""
        lines = self._occurrences.get(self._identity(content))
        while lines:
            if not (line := lines.popleft()).is_matched:
                line.is_matched = True
                return line
        return None

    @cached_property
    def _occurrences(self) -> dict[tuple[str, ...], deque[Stored]]:
        lines = [line for line in self.stored.values() if not line.is_deleted]
        occurrences: dict[tuple[str, ...], deque[Stored]] = defaultdict(deque)
        for line in lines:
            occurrences[self._identity(line.content)].append(line)
        for line in lines:
            for content in line.earlier:
                occurrences[self._identity(content)].append(line)
        return occurrences

    def _stored_lines(self) -> dict[str, Stored]:
        corrections: dict[int | None, list[Any]] = defaultdict(list)
        for line_id, changes in self.by.project.events.filter(verb=Verb.CORRECTED, batch_id=None).values_list(
            "line_id", "changes"
        ):
            corrections[line_id].append(changes)
        lines = self.by.project.lines.known_to(self.by.user).order_by("position", "pk")
        stored = {}
        for uid, pk, is_deleted, *values in lines.values_list("uid", "pk", "is_deleted", *Printed._fields):
            printed = Printed(*values)
            line = stored[uid.hex] = Stored(pk, printed, self._as_content(printed), is_deleted)
            for changes in corrections.get(pk, ()):
                printed = printed._replace(**{name: before for name, (before, _after) in changes.items()})
                if printed.book_id in self.levels and printed.section_id in self.sections:
                    line.earlier.append(self._as_content(printed))
        return stored

    def _as_content(self, printed: Printed) -> Content:
        chapter, section = self.keys[self.sections[printed.section_id].key]
        return Content(self.levels[printed.book_id], chapter, section, *printed[2:])


def _same_number(read: str, stored: str) -> bool:
    return stored.count(".") == 1 and stored.endswith("0") and read == stored.rstrip("0").rstrip(".")
