"""Typing a section twice, blind, and settling the differences."""

from collections.abc import Iterable, Mapping

from rld_curation.accounts.models import User
from rld_curation.bulk import update_rows
from rld_curation.entries.actions.lines import restore_lines
from rld_curation.entries.alignment import align, difference
from rld_curation.entries.models import Assignment, Book, Difference, Kept, Line, Pair, Section, Standing
from rld_curation.entries.models.lines import SET_ASIDE
from rld_curation.entries.places import save_order
from rld_curation.entries.progress import assignment_for, lines_of, save_assignment
from rld_curation.entries.terms import recount_lines
from rld_curation.language.tags import parse_pos
from rld_curation.projects.history import record
from rld_curation.projects.models import Member, Role
from rld_curation.projects.transaction import action
from rld_curation.projects.verbs import Verb
from rld_curation.refusal import Refusal, Stale


@action(Role.LEAD)
def assign_second(by: Member, book: Book, sections: Iterable[Section], annotator: User | None) -> None:
    """Have sections typed again, blind. Their lines stop counting until they are settled. None calls it off."""
    for section in sections:
        assignment = assignment_for(by, book, section)
        if assignment.is_compared:
            raise Refusal("Section %(code)s has already been typed twice.", code=section.code)
        if annotator == assignment.second_annotator:
            continue
        if annotator:
            _require_free_for(assignment, annotator)
        first = Standing.FIRST if annotator else Standing.COUNTED
        lines = lines_of(assignment).exclude(standing__in=SET_ASIDE).values_list("pk", "standing")
        _set_standings({pk: Standing.DROPPED if standing == Standing.SECOND else first for pk, standing in lines})
        assignment.second_annotator, assignment.is_second_finished, assignment.signed_off_by = annotator, False, None
        verb = Verb.SECOND_ASSIGNED if annotator else Verb.SECOND_CANCELLED
        save_assignment(by, assignment, verb, str(annotator or ""))


def _require_free_for(assignment: Assignment, annotator: User) -> None:
    lines, code = lines_of(assignment).exclude(standing__in=SET_ASIDE), assignment.section.code
    if annotator == assignment.annotator or lines.filter(typed_by=annotator).exists():
        raise Refusal("Section %(code)s: the two versions need two different people.", code=code)
    if lines.filter(standing=Standing.SECOND).exists():
        raise Refusal("Section %(code)s: someone has begun the second typing. Call that off first.", code=code)


def compare_versions(assignment: Assignment) -> None:
    """Pair the two versions' lines. Identical ones count at once, and the others wait to be settled."""
    lines = list(lines_of(assignment).order_by("position", "pk"))
    firsts, seconds = (
        [line for line in lines if line.standing == version and not line.is_deleted]
        for version in (Standing.FIRST, Standing.SECOND)
    )
    ranks = {line.pk: rank for rank, line in enumerate(seconds)}
    pairs = Pair.objects.bulk_create(
        _pair(assignment, first, second, ranks) for first, second in align(firsts, seconds)
    )
    save_order(_interleaved(lines, pairs))
    # A deleted line belongs to neither version any more, and counts if someone restores it.
    standings = {line.pk: Standing.COUNTED for line in lines if line.is_deleted and line.standing not in SET_ASIDE}
    for pair in pairs:
        standings |= _outcome(pair) if pair.kept else {}
    _set_standings(standings)
    assignment.is_compared = True


def _pair(assignment: Assignment, first: Line | None, second: Line | None, ranks: Mapping[int, int]) -> Pair:
    pair = Pair(
        assignment=assignment,
        first=first,
        second=second,
        first_tag=parse_pos(first.pos) if first else "",
        second_tag=parse_pos(second.pos) if second else "",
        second_rank=ranks[second.pk] if second else None,
        difference=difference(first, second),
    )
    if first and second and pair.difference == Difference.NONE:
        pair.kept = Kept.SECOND if first.page is None and second.page is not None else Kept.FIRST
    return pair


def _interleaved(lines: list[Line], pairs: list[Pair]) -> list[int]:
    """All the section's lines in their order, but for the second version's, which go where their pairs are."""
    below: dict[int, list[int]] = {}
    above = 0
    for pair in pairs:
        above = pair.first_id or above
        if pair.second_id:
            below.setdefault(above, []).append(pair.second_id)
    moved = {pair.second_id for pair in pairs}
    staying = [0, *(line.pk for line in lines if line.pk not in moved)]
    return [pk for each in staying for pk in (each, *below.get(each, ())) if pk]


@action(Role.REVIEWER)
def settle(by: Member, pk: int, kept: Kept, *, seen: str = "") -> None:
    """Keep either version of a line, neither, or both if they were two different lines after all."""
    pair = Pair.objects.unsettled().filter(pk=pk, assignment__book__project=by.project).first()
    if pair is None:
        raise Refusal("Someone has already settled this difference.")
    if seen and seen != pair.fingerprint:
        raise Stale("Someone changed this in the meantime. Check their version, then save again.")
    pair.kept = kept
    pair.save(update_fields=["kept"])
    _set_standings(outcome := _outcome(pair))
    lines = [line for line in (pair.first, pair.second) if line]
    counted = [line for line in lines if outcome[line.pk] == Standing.COUNTED]
    restore_lines(by, [line.pk for line in counted])
    record(
        by,
        Verb.SETTLED,
        " / ".join(line.text for line in lines),
        detail="→ " + (", ".join(f"{line.text} {line.pos}".strip() for line in counted) or "∅"),
        level=pair.assignment.book.level,
        section_id=pair.assignment.section_id,
    )


def _outcome(pair: Pair) -> dict[int, Standing]:
    versions = ((pair.first_id, Kept.FIRST), (pair.second_id, Kept.SECOND))
    return {pk: Standing.COUNTED if pair.kept in (own, Kept.BOTH) else Standing.DROPPED for pk, own in versions if pk}


@action(Role.REVIEWER)
def undo_comparison(by: Member, book: Book, sections: Iterable[Section]) -> None:
    """Part the two versions again. A line that has joined the section since goes with the first, whoever typed it."""
    for section in sections:
        assignment = assignment_for(by, book, section)
        if not assignment.is_compared:
            raise Refusal("Section %(code)s has no comparison to undo.", code=section.code)
        pairs, lines = assignment.pairs.current(), lines_of(assignment)
        firsts = lines.filter(standing=Standing.COUNTED) | lines.filter(pk__in=pairs.values("first"))
        paired = pairs.filter(second__in=lines).order_by("second_rank", "pk")
        seconds = list(paired.values_list("second", flat=True))
        positions = sorted(lines.filter(pk__in=seconds).values_list("position", flat=True))
        update_rows(Line, {pk: {"position": position} for pk, position in zip(seconds, positions, strict=True)})
        _set_standings(
            dict.fromkeys(firsts.values_list("pk", flat=True), Standing.FIRST) | dict.fromkeys(seconds, Standing.SECOND)
        )
        pairs.update(is_undone=True)
        if assignment.annotator_id == assignment.second_annotator_id:  # They took over the section since.
            assignment.annotator = None
        assignment.is_compared, assignment.is_second_finished, assignment.signed_off_by = False, False, None
        save_assignment(by, assignment, Verb.COMPARISON_UNDONE)


def _set_standings(standings: Mapping[int, Standing]) -> None:
    update_rows(Line, {pk: {"standing": standing.value} for pk, standing in standings.items()})
    recount_lines(standings)
