"""Books, and the section tree that they share."""

from collections.abc import Collection, Iterable, Sequence

from django.db.models import F, Max

from rld_curation.bulk import update_all, update_rows
from rld_curation.entries.models import Assignment, Book, Line, Pair, Section, Standing
from rld_curation.entries.outline import Heading, Key, arrange, branch, holder, number, parent_key, renumbered
from rld_curation.projects.edits import Values, edits_to, save_edits
from rld_curation.projects.history import record, record_many
from rld_curation.projects.models import Member, Role
from rld_curation.projects.transaction import action
from rld_curation.projects.verbs import Verb
from rld_curation.refusal import Refusal, Stale

MAX_SECTIONS = 5000


@action(Role.LEAD)
def add_book(by: Member, level: str, *, batch: int | None = None) -> Book:
    if book := by.project.books.filter(level=level).first():
        return book
    book, _ = Book.including_removed.update_or_create(project=by.project, level=level, defaults={"is_removed": False})
    record(by, Verb.BOOK_SAVED, book.title or level, level=level, batch_id=batch)
    return book


@action(Role.LEAD)
def describe_book(by: Member, book: Book, *, seen: Values, wanted: Values) -> None:
    stored = by.project.books.filter(pk=book.pk).first()
    if stored is None:
        raise Refusal("This book or section no longer exists.")
    if changes := save_edits(stored, edits_to(stored, seen=seen, wanted=wanted)):
        record(by, Verb.BOOK_SAVED, stored.title or stored.level, level=stored.level, changes=changes)


@action(Role.LEAD)
def remove_book(by: Member, book: Book) -> None:
    if _is_used(book):
        raise Refusal("This book has lines or scans, so it cannot be removed.")
    _remove_book(by, book)


def _is_used(book: Book) -> bool:
    return book.lines.exclude(standing=Standing.UNDONE).exists() or book.scans.exists()


def _remove_book(by: Member, book: Book) -> None:
    if by.project.books.filter(pk=book.pk).update(is_removed=True):
        record(by, Verb.BOOK_REMOVED, book.title or book.level, level=book.level)


@action(Role.ANNOTATOR)
def add_sections(
    by: Member, headings: Iterable[Heading], *, anew: bool = False, batch: int | None = None
) -> dict[Key, Section]:
    """Create the sections and chapters that are missing, give untitled ones their title, and return them all.

    A heading names the section that was merged away under its code, unless it is wanted `anew`.
    """
    sections = {section.key: section for section in by.project.sections.known()}
    tree = {key: section for key, section in sections.items() if not section.merged_into_id}
    placed, new = sorted(tree.values(), key=lambda section: section.position), []

    def plant(wanted: Heading) -> None:
        if wanted.key not in tree:
            if held_by := holder(wanted, tree):
                plant(held_by)
            new.append(Section(project=by.project, **wanted._asdict()))
            sections[wanted.key] = tree[wanted.key] = new[-1]

    for each in headings:
        if anew or each.key not in sections:
            plant(each)
        if each.title and not (section := sections[each.key]).title:
            section.title = each.title
            if section.pk:
                section.save(update_fields=["title"])
                record(by, Verb.SECTION_TITLED, section.code, detail=each.title, section_id=section.pk, batch_id=batch)
    if len(sections) > MAX_SECTIONS:
        raise Refusal("A project is limited to %(limit)d sections.", limit=MAX_SECTIONS)
    if new:
        Section.objects.bulk_create(new)
        _save_order(arrange(placed, new))
        events = ({"subject": str(section), "section_id": section.pk} for section in new)
        record_many(by, Verb.SECTION_ADDED, events, batch_id=batch)
    return sections


@action(Role.LEAD)
def add_outline(by: Member, headings: Sequence[Heading]) -> list[Heading]:
    """Add an outline's sections, but for those that were merged or renumbered since, which are returned."""
    known = list(by.project.sections.known())
    in_tree = {section.key for section in known if not section.merged_into_id}
    titles = {section.key: section.title for section in known if section.merged_into_id}
    titles |= {(chapter, code): section.title for section in known for chapter, code in section.former_keys}

    def has_moved(each: Heading) -> bool:
        return each.key not in in_tree and each.key in titles and each.may_be_titled(titles[each.key])

    add_sections(by, [each for each in headings if not has_moved(each)], anew=True)
    return list(filter(has_moved, headings))


@action(Role.LEAD)
def rename_section(by: Member, section: Section, code: str, title: str, *, seen: str | None = None) -> None:
    """`seen` is the name that this person saw. A new number moves the section, and renumbers those it holds."""
    section = _in_tree(by, section)
    if seen not in (None, str(section)) and (code, title) != (section.code, section.title):
        raise Stale("Someone changed this in the meantime. Check their version, then save again.")
    _rename(by, section, code, title)


@action(Role.ANNOTATOR)
def retitle_section(by: Member, section: Section, title: str) -> None:
    """For whoever corrects the scanned heading that added it."""
    _rename(by, section, section.code, title)


def _rename(by: Member, section: Section, code: str, title: str) -> None:
    before = str(section)
    if (code, title) == (section.code, section.title):
        return
    by.project.sections.filter(pk=section.pk).update(title=title)
    if code != section.code:
        _renumber(by, section, code)
    section.refresh_from_db()
    record(by, Verb.SECTION_RENAMED, section, section_id=section.pk, changes={"title": [before, str(section)]})


def _renumber(by: Member, section: Section, code: str) -> None:
    tree = list(by.project.sections.tree())
    keys = renumbered(branch(section, tree), code)
    if len(keys) > 1 and section.depth and not number(code):
        raise Refusal("This section holds other sections, so it needs a number.")
    others = {each.key for each in tree if each not in keys}
    if taken := [key for key in keys.values() if key in others]:
        raise Refusal("Section %(code)s already exists.", code=taken[0][1])
    update_all(Section, [each.pk for each in keys], is_removed=True)  # So that two of them can pass each other.
    if held_by := holder(Heading(*keys[section]), others):
        add_sections(by, [held_by], anew=True)
    for each, key in keys.items():
        if key != each.key:
            each.former_keys.append(each.key)
        each.chapter, each.code = key
        each.save(update_fields=["chapter", "code", "former_keys", "is_removed"])
    tree = list(by.project.sections.tree())
    slotted = [each for each in tree if each == section and number(code)]
    _save_order(arrange([each for each in tree if each not in slotted], slotted))


@action(Role.LEAD)
def move_section(by: Member, section: Section, step: int) -> None:
    """Swap a section, and all that it holds, with its previous (-1) or next (1) sibling."""
    section, tree = _in_tree(by, section), list(by.project.sections.tree())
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
    if assignments.being_typed_twice().exists() or Pair.objects.unsettled().filter(assignment__in=assignments).exists():
        raise Refusal("Finish and settle the second typing of these sections first.")
    for book in by.project.books.all():
        _merge_progress(book, section, target)
    end = target.lines.aggregate(end=Max("position", default=0))["end"]
    section.lines.update(section=target, position=F("position") + end)
    by.project.events.filter(section_id=section.pk).update(section_id=target.pk)
    by.project.sections.filter(merged_into=section).update(merged_into=target)
    by.project.sections.filter(pk=section.pk).update(merged_into=target)
    record(by, Verb.SECTION_MERGED, section, section_id=target.pk, detail=f"→ {target}")


def _merge_progress(book: Book, section: Section, target: Section) -> None:
    """The merged section is finished only if both were, and whoever had the rest to type keeps that task."""
    source = book.assignments.filter(section=section).first() or Assignment()
    if not (source.annotator_id or section.lines.filter(book=book).present().exists()):
        return
    merged, _ = book.assignments.get_or_create(section=target)
    has_typist = merged.annotator_id and not merged.is_finished
    if source.annotator_id and not (source.is_finished or has_typist):
        merged.annotator_id = source.annotator_id
    merged.is_finished, merged.signed_off_by = merged.is_finished and source.is_finished, None
    merged.save()


@action(Role.LEAD)
def remove_section(by: Member, section: Section) -> None:
    _require_leaf(by, section)
    if section.lines.exclude(standing=Standing.UNDONE).exists():
        raise Refusal("This section has lines. Merge it into another instead.")
    _remove_sections(by, [section])


@action(Role.ANNOTATOR)
def remove_unused(
    by: Member, *, sections: Collection[int | None], levels: Collection[str], despite_deleted: bool = False
) -> None:
    """Remove those of these sections and books that hold nothing, once what added them is undone."""
    tree = list(by.project.sections.tree())
    keys = {each.key for each in tree}
    lines = Line.objects.filter(section__in=tree).exclude(standing=Standing.UNDONE)
    used = set((lines.filter(is_deleted=False) if despite_deleted else lines).values_list("section", flat=True))
    used |= set(Assignment.objects.filter(section__in=tree).values_list("section", flat=True))
    used |= set(by.project.sections.values_list("merged_into", flat=True))
    holding, unused = set(), []
    for section in reversed(tree):
        if section.pk in sections and section.pk not in used and section.key not in holding:
            unused.append(section)
        else:
            holding.add(parent_key(section, keys))
    _remove_sections(by, unused)
    for book in by.project.books.filter(level__in=levels, title="", assignments=None):
        if not _is_used(book):
            _remove_book(by, book)


def _remove_sections(by: Member, sections: Sequence[Section]) -> None:
    ids = [section.pk for section in sections]
    (by.project.sections.filter(pk__in=ids) | by.project.sections.filter(merged_into__in=ids)).update(is_removed=True)
    record_many(by, Verb.SECTION_REMOVED, ({"subject": str(section)} for section in sections))


def _in_tree(by: Member, section: Section) -> Section:
    if current := by.project.sections.tree().filter(pk=section.pk).first():
        return current
    raise Refusal("This book or section no longer exists.")


def _require_leaf(by: Member, section: Section) -> None:
    if len(branch(_in_tree(by, section), list(by.project.sections.tree()))) > 1:
        raise Refusal("This section holds other sections. Merge or remove those first.")


def _save_order(tree: Sequence[Section]) -> None:
    update_rows(Section, {each.pk: {"position": place, "depth": each.depth} for place, each in enumerate(tree)})
