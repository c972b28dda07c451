"""Books, and the section tree that they share."""

from collections.abc import Collection, Iterable, Sequence

from django.db.models import Exists, F, Max, OuterRef, RestrictedError

from rld_curation.bulk import update_rows
from rld_curation.entries.models import Assignment, Book, Line, Section
from rld_curation.entries.outline import Heading, arrange, parent_key
from rld_curation.projects.acting import action, record, record_many
from rld_curation.projects.models import Member, Role
from rld_curation.projects.verbs import Verb
from rld_curation.refusal import Refusal

MAX_SECTIONS = 5000


@action(Role.LEAD)
def save_book(by: Member, level: str, title: str = "") -> Book:
    book, _ = by.project.books.update_or_create(level=level, defaults={"title": title})
    record(by, Verb.BOOK_SAVED, title or level, level=level)
    return book


@action(Role.LEAD)
def remove_book(by: Member, book: Book) -> None:
    try:
        by.project.books.filter(pk=book.pk).delete()
    except RestrictedError as error:
        raise Refusal("This book has lines or scans, so it cannot be removed.") from error
    record(by, Verb.BOOK_REMOVED, book.title or book.level, level=book.level)


@action(Role.ANNOTATOR)
def add_sections(
    by: Member, headings: Iterable[Heading], *, revive: bool = False, batch: int | None = None
) -> dict[tuple[str, str], Section]:
    """Create the sections and chapters that are missing, give untitled ones their title, and return them all.

    With `revive`, a section that was merged away becomes one again.
    """
    sections = {section.key: section for section in by.project.sections.all()}
    placed = [section for section in sections.values() if not section.merged_into_id]
    new = []
    for each in headings:
        for chapter, code, title in (Heading(each.chapter, each.chapter), each):
            section = sections.get((chapter, code))
            if section is None:
                section = sections[chapter, code] = Section(project=by.project, chapter=chapter, code=code)
                new.append(section)
            elif section.merged_into_id and (revive or (section.code == chapter and each.key not in sections)):
                section.merged_into = None
                section.save(update_fields=["merged_into"])
                new.append(section)
            if title and not section.title:
                section.title = title
                if section.pk:
                    section.save(update_fields=["title"])
    if len(sections) > MAX_SECTIONS:
        raise Refusal("A project is limited to %(limit)d sections.", limit=MAX_SECTIONS)
    if new:
        Section.objects.bulk_create([section for section in new if not section.pk])
        _save_order(arrange(placed, new))
        record_many(
            by, Verb.SECTION_ADDED, ["section_id"], ((str(section), section.pk) for section in new), batch_id=batch
        )
    return sections


@action(Role.LEAD)
def rename_section(by: Member, section: Section, code: str, title: str) -> None:
    sections = by.project.sections
    section = sections.get(pk=section.pk)
    before, is_chapter = str(section), section.code == section.chapter
    if code != section.code:
        taken = sections.filter(chapter=section.chapter, code=code)
        if taken.exists() or (is_chapter and sections.filter(chapter=code).exists()):
            raise Refusal("Section %(code)s already exists.", code=code)
        if is_chapter:
            sections.filter(chapter=section.chapter).update(chapter=code)
    section.code, section.title = code, title
    section.save(update_fields=["code", "title"])
    _save_order(arrange(list(sections.tree())))
    record(by, Verb.SECTION_RENAMED, section, section_id=section.pk, changes={"title": [before, str(section)]})


@action(Role.LEAD)
def move_section(by: Member, section: Section, step: int) -> None:
    """Swap a section, and all that it holds, with its previous (-1) or next (1) sibling."""
    tree = list(by.project.sections.tree())
    keys = {each.key for each in tree}
    siblings = [place for place, each in enumerate(tree) if parent_key(each, keys) == parent_key(section, keys)]
    rank = siblings.index(tree.index(section))
    if 0 <= rank + step < len(siblings):
        here, there = siblings[rank], siblings[rank + step]
        tree[here], tree[there] = tree[there], tree[here]
        _save_order(arrange(tree))
        record(by, Verb.SECTION_MOVED, section, section_id=section.pk)


@action(Role.LEAD)
def merge_section(by: Member, section: Section, target: Section) -> None:
    """Move a section's lines, in every book, to the end of another."""
    if by.project.sections.tree().filter(pk__in=[section.pk, target.pk]).count() < 2:
        raise Refusal("Choose another section to merge into.")
    _require_leaf(by, section)
    assignments = Assignment.objects.filter(section__in=[section, target])
    if assignments.being_typed_twice().exists() or assignments.filter(pairs__is_settled=False).exists():
        raise Refusal("Finish and settle the second typing of these sections first.")
    end = target.lines.aggregate(end=Max("position", default=0))["end"]
    assignments.update(signed_off_by=None)
    section.lines.update(section=target, position=F("position") + end)
    by.project.events.filter(section_id=section.pk).update(section_id=target.pk)
    by.project.sections.filter(merged_into=section).update(merged_into=target)
    by.project.sections.filter(pk=section.pk).update(merged_into=target)
    record(by, Verb.SECTION_MERGED, section, section_id=target.pk, detail=f"→ {target}")


@action(Role.LEAD)
def remove_section(by: Member, section: Section) -> None:
    _require_leaf(by, section)
    try:
        by.project.sections.filter(pk=section.pk).delete()
    except RestrictedError as error:
        raise Refusal("This section has lines. Merge it into another instead.") from error
    record(by, Verb.SECTION_REMOVED, section)


@action(Role.ANNOTATOR)
def discard_empty(by: Member, ids: Collection[int | None]) -> None:
    """Remove those of these sections that hold nothing, for an import that is undone."""
    sections = by.project.sections.all()
    keys = {each.key for each in sections}
    used = sections.filter(
        Exists(Line.objects.filter(section=OuterRef("pk"))) | Exists(Assignment.objects.filter(section=OuterRef("pk")))
    )
    needed, empty = {each.key for each in used} | {each.merged_into.key for each in sections if each.merged_into}, []
    for section in sections.order_by("-depth"):
        if section.pk in ids and section.key not in needed:
            empty.append(section.pk)
        elif parent := parent_key(section, keys):
            needed.add(parent)
    sections.filter(pk__in=empty).delete()


def _require_leaf(by: Member, section: Section) -> None:
    tree = list(by.project.sections.tree())
    keys = {each.key for each in tree}
    if any(parent_key(each, keys) == section.key for each in tree):
        raise Refusal("This section holds other sections. Merge or remove those first.")


def _save_order(tree: Sequence[Section]) -> None:
    update_rows(Section, ["position", "depth"], ((place, each.depth, each.pk) for place, each in enumerate(tree)))
