"""Assigning, finishing and signing off sections, and typing some of them twice."""

from collections.abc import Iterable

from django.db.models import Q

from rld_curation.accounts.models import User
from rld_curation.bulk import update_rows
from rld_curation.entries.actions.lines import restore_lines
from rld_curation.entries.alignment import align, difference
from rld_curation.entries.deriving import recount_lines
from rld_curation.entries.models import Assignment, Book, Difference, Line, Pair, Section, Standing
from rld_curation.entries.models.lines import LineQuerySet
from rld_curation.language.tags import parse_pos
from rld_curation.projects.acting import action, record
from rld_curation.projects.models import Member, Role
from rld_curation.projects.verbs import Verb
from rld_curation.refusal import Refusal


@action(Role.LEAD)
def assign(by: Member, book: Book, sections: Iterable[Section], annotator: User | None) -> None:
    for section in sections:
        assignment = _assignment(by, book, section)
        if annotator and annotator == assignment.second_annotator:
            raise Refusal("Section %(code)s: the two versions need two different people.", code=section.code)
        assignment.annotator = annotator
        _save(by, assignment, Verb.ASSIGNED, str(annotator or "∅"))


@action(Role.LEAD)
def assign_second(by: Member, book: Book, sections: Iterable[Section], annotator: User | None) -> None:
    """Have sections typed again, blind. Their lines stop counting until they are settled. None calls it off."""
    for section in sections:
        assignment = _assignment(by, book, section)
        lines = _lines(assignment)
        if assignment.is_compared:
            raise Refusal("Section %(code)s has already been typed twice.", code=section.code)
        if annotator == assignment.second_annotator:
            continue
        if annotator and (
            annotator == assignment.annotator
            or lines.filter(typed_by=annotator).exclude(standing=Standing.DROPPED).exists()
        ):
            raise Refusal("Section %(code)s: the two versions need two different people.", code=section.code)
        if annotator and lines.filter(standing=Standing.SECOND).exists():
            raise Refusal(
                "Section %(code)s: someone has begun the second typing. Call that off first.", code=section.code
            )
        lines.filter(standing=Standing.SECOND).update(standing=Standing.DROPPED)
        lines.exclude(standing=Standing.DROPPED).update(standing=Standing.FIRST if annotator else Standing.COUNTED)
        recount_lines(lines.values_list("pk", flat=True))
        assignment.second_annotator, assignment.is_second_finished, assignment.signed_off_by = annotator, False, None
        _save(by, assignment, Verb.SECOND_ASSIGNED if annotator else Verb.SECOND_CANCELLED, str(annotator or ""))


@action(Role.ANNOTATOR)
def mark_finished(by: Member, book: Book, section: Section, finished: bool = True) -> None:
    assignment = _assignment(by, book, section)
    if assignment.is_finished_for(by.user) == finished:
        return
    if assignment.is_blind_for(by.user):
        assignment.is_second_finished = finished
    else:
        assignment.is_finished, assignment.signed_off_by = finished, None
    if assignment.is_being_typed_twice and assignment.is_finished and assignment.is_second_finished:
        _compare(assignment)
    _save(by, assignment, Verb.FINISHED if finished else Verb.REOPENED)


@action(Role.REVIEWER)
def sign_off(by: Member, book: Book, sections: Iterable[Section]) -> None:
    for section in sections:
        assignment = _assignment(by, book, section)
        if not assignment.is_finished or assignment.is_being_typed_twice:
            raise Refusal("Section %(code)s is not marked finished yet.", code=section.code)
        if assignment.pairs.filter(is_settled=False).exists():
            raise Refusal("Section %(code)s still has differences to settle.", code=section.code)
        assignment.signed_off_by = by.user
        _save(by, assignment, Verb.SIGNED_OFF)


@action(Role.REVIEWER)
def settle(by: Member, pk: int, *, first: bool, second: bool) -> None:
    """Keep either version of a line, neither, or both if they were two different lines after all."""
    pair = Pair.objects.filter(pk=pk, assignment__book__project=by.project, is_settled=False).first()
    if pair is None:
        raise Refusal("Someone has already settled this difference.")
    versions = [(line, keep) for line, keep in ((pair.first, first), (pair.second, second)) if line]
    _set_standing((line.pk, keep) for line, keep in versions)
    restore_lines(by, [line.pk for line, keep in versions if keep and line.is_deleted])
    pair.is_settled = True
    pair.save(update_fields=["is_settled"])
    record(
        by,
        Verb.SETTLED,
        " / ".join(line.text for line, _ in versions),
        detail="→ " + (", ".join(f"{line.text} {line.pos}".strip() for line, keep in versions if keep) or "∅"),
        level=pair.assignment.book.level,
        section_id=pair.assignment.section_id,
    )


@action(Role.REVIEWER)
def undo_comparison(by: Member, book: Book, sections: Iterable[Section]) -> None:
    """Part the two versions again, with all their lines, for the second to be finished and both to be settled anew."""
    for section in sections:
        assignment = _assignment(by, book, section)
        if not assignment.is_compared:
            raise Refusal("Section %(code)s has no comparison to undo.", code=section.code)
        pairs = assignment.pairs.all()
        lines = _lines(assignment).filter(
            ~Q(standing=Standing.DROPPED) | Q(pk__in=pairs.values("first")) | Q(pk__in=pairs.values("second"))
        )
        standings = {
            pk: Standing.SECOND if typist == assignment.second_annotator_id else Standing.FIRST
            for pk, typist in lines.values_list("pk", "typed_by")
        }
        _restand(standings)
        pairs.delete()
        assignment.is_compared, assignment.is_second_finished, assignment.signed_off_by = False, False, None
        _save(by, assignment, Verb.COMPARISON_UNDONE)


def _compare(assignment: Assignment) -> None:
    lines = _lines(assignment).filter(is_deleted=False).order_by("position")
    aligned = align(list(lines.filter(standing=Standing.FIRST)), list(lines.filter(standing=Standing.SECOND)))
    pairs = [_pair(assignment, first, second) for first, second in aligned]
    Pair.objects.bulk_create(pairs)
    update_rows(Line, ["position"], ((place, line.pk) for place, two in enumerate(aligned) for line in two if line))
    agreed = [(pair.first_id, pair.second_id) for pair in pairs if pair.is_settled]
    _set_standing((pk, keep) for two in agreed for pk, keep in zip(two, (True, False), strict=True) if pk)
    # A first-version line deleted earlier counts like any other if someone restores it.
    _lines(assignment).filter(is_deleted=True, standing=Standing.FIRST).update(standing=Standing.COUNTED)
    assignment.is_compared = True


def _pair(assignment: Assignment, first: Line | None, second: Line | None) -> Pair:
    kind = difference(first, second)
    return Pair(
        assignment=assignment,
        first=first,
        second=second,
        first_tag=parse_pos(first.pos) if first else "",
        second_tag=parse_pos(second.pos) if second else "",
        difference=kind,
        is_settled=kind == Difference.NONE,
    )


def _set_standing(kept: Iterable[tuple[int, bool]]) -> None:
    _restand({pk: Standing.COUNTED if keep else Standing.DROPPED for pk, keep in kept})


def _restand(standings: dict[int, Standing]) -> None:
    update_rows(Line, ["standing"], ((standing.value, pk) for pk, standing in standings.items()))
    recount_lines(standings)


def _assignment(by: Member, book: Book, section: Section) -> Assignment:
    if not book.project_id == section.project_id == by.project_id:
        raise Refusal("This book or section no longer exists.")
    return Assignment.objects.get_or_create(book=book, section_id=section.current_id)[0]


def _lines(assignment: Assignment) -> LineQuerySet:
    return Line.objects.filter(book=assignment.book_id, section=assignment.section_id)


def _save(by: Member, assignment: Assignment, verb: Verb, detail: str = "") -> None:
    assignment.save()
    record(by, verb, assignment.section, detail=detail, level=assignment.book.level, section_id=assignment.section_id)
