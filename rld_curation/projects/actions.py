"""Creating projects, and choosing who works in them."""

import hashlib
import secrets
from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from rld_curation.accounts.models import User
from rld_curation.language.typography import tidy
from rld_curation.refusal import Refusal, Stale

from .edits import Values, edits_to, save_edits
from .history import record
from .models import Invitation, Member, Project, Role
from .transaction import action
from .verbs import Verb

INVITATION_LIFE = timedelta(days=7)


@transaction.atomic
def create_project(by: User, name: str, language: str, lead: User | None, *, is_demo: bool = False) -> Project:
    lock_site()
    project = Project.objects.create(name=_free_name(name), language=language, is_demo=is_demo)
    if lead:
        Member.objects.create(project=project, user=lead, role=Role.LEAD)
    record(Member.outsider(project, by), Verb.PROJECT_CREATED, project.name)
    return project


def lock_site() -> None:
    """Make requests that come together, as from a double click, take turns until the transaction ends."""
    User.objects.select_for_update(no_key=True).get(pk=User.operator().pk)


def _free_name(name: str) -> str:
    name = tidy(name)
    if not 0 < len(name) <= 100:
        raise Refusal("A project needs a name of at most 100 characters.")
    if Project.objects.filter(name=name).exists():
        raise Refusal("There is already a project named “%(name)s”.", name=name)
    return name


@transaction.atomic
def create_administrator(user: User) -> None:
    """Save the site's first account, which leads the projects made by command before it."""
    lock_site()
    if User.administrator():
        raise PermissionDenied
    user.is_superuser = True
    user.save()
    Member.objects.bulk_create(Member(project=project, user=user, role=Role.LEAD) for project in Project.objects.all())


@action(Role.LEAD)
def change_settings(by: Member, **settings: object) -> None:
    project = by.project
    if settings.get("name", project.name) != project.name:
        settings["name"] = _free_name(str(settings["name"]))
    if settings.get("self_approval") and project.members.working().count() > 1:
        raise Refusal("Self-approval is only for a project of one person.")
    changes = save_edits(project, settings)
    if changes.pop("self_approval", None):
        record(by, Verb.SELF_APPROVAL_ON if project.self_approval else Verb.SELF_APPROVAL_OFF)
    if changes:
        record(by, Verb.SETTINGS_CHANGED, changes=changes)


@action(Role.LEAD)
def edit_settings(by: Member, *, seen: Values, wanted: Values) -> None:
    change_settings(by, **edits_to(by.project, seen=seen, wanted=wanted))


@action(Role.LEAD, when_archived=True)
def set_archived(by: Member, is_archived: bool) -> None:
    if by.project.is_archived != is_archived:
        by.project.is_archived = is_archived
        by.project.save(update_fields=["is_archived"])
        record(by, Verb.ARCHIVED if is_archived else Verb.UNARCHIVED, by.project.name)


@action(Role.LEAD, when_archived=True)
def take_lead(by: Member) -> None:
    """For the administrator, when a project's leads are gone."""
    _give_role(by, by.user, Role.LEAD)


@action(Role.LEAD)
def add_member(by: Member, user: User, role: Role) -> None:
    if by.project.members.current().filter(user=user).exists():
        raise Refusal("%(name)s is already a member. Change their role in the list.", name=user)
    _give_role(by, user, role)


@action(Role.LEAD)
def change_role(by: Member, user: User, role: Role, *, seen: Role) -> None:
    member = by.project.members.current().filter(user=user).first()
    if member is None:
        raise Stale("%(name)s is no longer a member.", name=user)
    if member.role not in (seen, role):
        raise Stale("Someone has just changed the role of %(name)s. Nothing changed.", name=user)
    if member.role != role:
        _give_role(by, user, role)


def _give_role(by: Member, user: User, role: Role) -> None:
    Member.objects.update_or_create(project=by.project, user=user, defaults={"role": role, "is_active": True})
    _keep_a_lead(by.project)
    record(by, Verb.ROLE_GIVEN, user, detail=role.name.lower())
    if by.project.self_approval and by.project.members.working().count() > 1:
        save_edits(by.project, {"self_approval": False})
        record(by, Verb.SELF_APPROVAL_OFF)


@action(Role.LEAD, when_archived=True)
def end_membership(by: Member, user: User) -> None:
    """End someone's access. What they typed and decided stays, under their name."""
    if not by.project.members.current().filter(user=user).update(is_active=False):
        raise Stale("%(name)s is no longer a member.", name=user)
    by.project.invitations.filter(invited_by=user).delete()
    _keep_a_lead(by.project)
    record(by, Verb.MEMBER_REMOVED, user)


def _keep_a_lead(project: Project) -> None:
    if not project.members.current().filter(role=Role.LEAD).exists():
        raise Refusal("A project needs a lead. Give that role to someone else first.")


@action(Role.LEAD)
def invite(by: Member, role: Role) -> str:
    """The token of a link that lets one person join. Only its hash is kept."""
    token = secrets.token_urlsafe(24)
    by.project.invitations.create(
        role=role, token_hash=_hashed(token), invited_by=by.user, expires_at=timezone.now() + INVITATION_LIFE
    )
    record(by, Verb.INVITED, detail=role.name.lower())
    return token


@action(Role.LEAD)
def cancel_invitation(by: Member, pk: int) -> None:
    if by.project.invitations.filter(pk=pk).delete()[0]:
        record(by, Verb.INVITATION_CANCELLED)


def find_invitation(token: str) -> Invitation | None:
    """The invitation behind a link, while it is unused and its author still leads the project."""
    invitation = Invitation.objects.filter(token_hash=_hashed(token), expires_at__gt=timezone.now()).first()
    return invitation if invitation and _author(invitation) else None


@transaction.atomic
def accept_invitation(invitation: Invitation, user: User) -> None:
    author = _author(invitation)
    if not (author and Invitation.objects.filter(pk=invitation.pk).delete()[0]):
        raise Refusal("This link has been used or has expired. Ask for a new one.")
    user.save()
    member = invitation.project.members.current().filter(user=user).first()
    if member is None:
        add_member(author, user, Role(invitation.role))
    elif member.role < invitation.role:
        change_role(author, user, Role(invitation.role), seen=Role(member.role))


def _author(invitation: Invitation) -> Member | None:
    return invitation.project.members.current().filter(user=invitation.invited_by, role=Role.LEAD).first()


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
