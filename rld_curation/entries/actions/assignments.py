"""Assigning, finishing and signing off sections."""

from collections.abc import Collection, Iterable

from rld_curation.accounts.models import User
from rld_curation.entries.actions.second_typing import assign_second, compare_versions
from rld_curation.entries.models import Assignment, Book, Section, Standing
from rld_curation.entries.progress import assignment_for, lines_of, save_assignment
from rld_curation.entries.stages import stages
from rld_curation.projects import actions as projects
from rld_curation.projects.models import Member, Role
from rld_curation.projects.transaction import action
from rld_curation.projects.verbs import Verb
from rld_curation.refusal import Refusal, Stale


@action(Role.LEAD)
def assign(by: Member, book: Book, sections: Iterable[Section], annotator: User | None) -> None:
    for section in sections:
        assignment = assignment_for(by, book, section)
        if annotator and assignment.is_blind_for(annotator):
            raise Refusal("Section %(code)s: the two versions need two different people.", code=section.code)
        assignment.annotator = annotator
        save_assignment(by, assignment, Verb.ASSIGNED, str(annotator or "∅"))


@action(Role.ANNOTATOR)
def mark_finished(by: Member, book: Book, section: Section, finished: bool = True) -> None:
    assignment = assignment_for(by, book, section)
    if assignment.is_finished_for(by.user) == finished:
        return
    if assignment.is_blind_for(by.user):
        assignment.is_second_finished = finished
    else:
        assignment.is_finished, assignment.signed_off_by = finished, None
    if assignment.is_being_typed_twice and assignment.is_finished and assignment.is_second_finished:
        compare_versions(assignment)
    save_assignment(by, assignment, Verb.FINISHED if finished else Verb.REOPENED)


@action(Role.REVIEWER)
def sign_off(by: Member, book: Book, sections: Iterable[Section]) -> None:
    typed = {
        place.section_id for place, each in stages(by.project).items() if place.book_id == book.pk and each.is_typed
    }
    for section in sections:
        assignment = assignment_for(by, book, section)
        if assignment.section_id not in typed:
            raise Refusal("Section %(code)s is not marked finished yet.", code=section.code)
        if assignment.pairs.unsettled().exists():
            raise Refusal("Section %(code)s still has differences to settle.", code=section.code)
        own = lines_of(assignment).filter(typed_by=by.user, is_deleted=False).exclude(standing=Standing.UNDONE)
        if own.exists() and not by.project.self_approval:
            raise Refusal("You typed lines of section %(code)s. Another reviewer must sign it off.", code=section.code)
        assignment.is_finished, assignment.signed_off_by = True, by.user
        save_assignment(by, assignment, Verb.SIGNED_OFF)


@action(Role.LEAD)
def change_role(by: Member, user: User, role: Role, *, seen: Role) -> None:
    if role == Role.READER and Assignment.objects.left_to(user).filter(book__project=by.project).exists():
        raise Refusal("%(name)s has sections to finish. Give them to someone else first, under Progress.", name=user)
    projects.change_role(by, user, role, seen=seen)


@action(Role.LEAD, when_archived=True)
def remove_member(by: Member, user: User) -> None:
    """End someone's access, unless a section would wait for their blind typing for ever."""
    if Assignment.objects.left_to(user).blind_for(user).filter(book__project=by.project).exists():
        raise Refusal("%(name)s has a blind typing to finish. Give it to someone else, or call it off.", name=user)
    projects.end_membership(by, user)


@action(Role.LEAD)
def hand_over(by: Member, user: User, successor: User | None, *, seen: Collection[int]) -> None:
    """Give someone's unfinished sections to another person, or to nobody, and end their access."""
    assignments = Assignment.objects.left_to(user).filter(book__project=by.project)
    if {each.pk for each in assignments} != set(seen):
        raise Stale("Their sections have changed meanwhile. Check the list, then try again.")
    for assignment in assignments:
        book, sections = assignment.book, [assignment.section]
        if assignment.is_blind_for(user):
            assign_second(by, book, sections, None)
            assign_second(by, book, sections, successor)
        else:
            assign(by, book, sections, successor)
    remove_member(by, user)
