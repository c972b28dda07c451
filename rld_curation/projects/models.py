from uuid import uuid4

from django.core.exceptions import PermissionDenied
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rld_curation.accounts.models import User
from rld_curation.labels import LANGUAGE_LABELS, MEANING_LABELS

from .citing import licence_choices, validate_creators, validate_doi
from .verbs import Verb, verb_choices


class Role(models.IntegerChoices):
    """Each role includes the one before."""

    READER = 0, _("reader")
    ANNOTATOR = 1, _("annotator")
    REVIEWER = 2, _("reviewer")
    LEAD = 3, _("lead")


class Citable(models.Model):
    """How a dataset is cited. A release keeps its project's."""

    creators = models.TextField(
        _("creators"),
        blank=True,
        max_length=5000,
        validators=[validate_creators],
        help_text=_("One a line: “Family name, Given name”, then an ORCID if there is one. A group has no comma."),
    )
    licence = models.CharField(_("licence"), max_length=20, choices=licence_choices, blank=True)
    doi = models.CharField(
        "DOI",
        max_length=200,
        blank=True,
        validators=[validate_doi],
        help_text=_("A repository such as Zenodo lets you reserve one before you deposit."),
    )

    CITATION_FIELDS = ("creators", "licence", "doi")

    class Meta:
        abstract = True

    @property
    def citation(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in self.CITATION_FIELDS}


class Project(Citable):
    name = models.CharField(_("name"), max_length=100, unique=True)
    language = models.CharField(_("language of the books"), max_length=2, choices=LANGUAGE_LABELS, default="fr")
    guidelines = models.TextField(
        _("guidelines"),
        blank=True,
        max_length=20_000,
        help_text=_("Shown beside the typing desk, and published in a deposit’s datasheet."),
    )
    rights_statement = models.TextField(
        _("why the rights allow it"),
        blank=True,
        max_length=2000,
        help_text=_("Such as the publisher’s written agreement. This is published with the printed text."),
    )
    books_complete = models.BooleanField(
        _("the books are complete"),
        default=False,
        help_text=_("Opens the dataset in which lexicon words absent from the books count as level C."),
    )
    self_approval = models.BooleanField(
        _("approve my own proposals"),
        default=False,
        help_text=_("Only for a project of one person. The history and the releases show it."),
    )
    error_percent = models.FloatField(
        _("accepted error rate (%)"),
        default=2.0,
        validators=[MinValueValidator(0.1), MaxValueValidator(10)],
        help_text=_("An audit approves a batch of sure answers only if its sample shows fewer errors than this."),
    )
    confidence_percent = models.FloatField(
        _("confidence (%)"), default=95.0, validators=[MinValueValidator(80), MaxValueValidator(99.9)]
    )
    value_mappings = models.JSONField(default=dict, help_text="By column, what imports take unknown values for.")
    extra_columns = models.JSONField(default=list, help_text="The names of the columns that lines keep as extras.")
    conventions = models.JSONField(default=dict, help_text="What each of the books' own signs means.")
    is_demo = models.BooleanField(default=False)
    is_archived = models.BooleanField(default=False)
    is_behind = models.BooleanField(default=False, help_text="A migration left derived data to be brought up to date.")
    # Replaced whenever the lexicons or their corrections change, so that every process drops its copy.
    lexicon_stamp = models.UUIDField(default=uuid4)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class MemberQuerySet(models.QuerySet["Member"]):
    def current(self) -> MemberQuerySet:
        return self.filter(is_active=True).select_related("user", "project")

    def working(self) -> MemberQuerySet:
        return self.current().exclude(role=Role.READER)


class Member(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.PROTECT, related_name="memberships")
    role = models.PositiveSmallIntegerField(_("role"), choices=Role)
    is_active = models.BooleanField(default=True)

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_membership_each")]

    @classmethod
    def operator(cls, project: Project) -> Member:
        return cls.outsider(project, User.operator())

    @classmethod
    def outsider(cls, project: Project, user: User) -> Member:
        """The place in a project of the commands or the administrator: a lead who is on no list of members."""
        if not (user.is_operator or user.is_superuser):
            raise PermissionDenied
        return cls(project=project, user=user, role=Role.LEAD)

    @property
    def can_work(self) -> bool:
        return self.role >= Role.ANNOTATOR and not self.project.is_archived

    @property
    def is_reviewer(self) -> bool:
        return self.role >= Role.REVIEWER

    @property
    def is_lead(self) -> bool:
        return self.role >= Role.LEAD


class Invitation(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="invitations")
    role = models.PositiveSmallIntegerField(choices=Role)
    token_hash = models.CharField(max_length=64, unique=True)
    invited_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    expires_at = models.DateTimeField()


class Event(models.Model):
    """One line of the history. It names its subject by value, so that it outlives it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="events")
    at = models.DateTimeField(default=timezone.now)
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    verb = models.CharField(max_length=24, choices=verb_choices)
    subject = models.TextField(blank=True)
    folded = models.TextField(blank=True)
    detail = models.TextField(blank=True)
    changes = models.JSONField(null=True, help_text="Field name to [before, after].")
    level = models.CharField(max_length=2, blank=True)
    section_id = models.BigIntegerField(null=True)
    line_id = models.BigIntegerField(null=True, db_index=True)
    term_id = models.BigIntegerField(null=True)
    batch_id = models.BigIntegerField(null=True, help_text="The import that did it.")

    class Meta:
        ordering = ["-pk"]

    @property
    def shown_detail(self) -> str:
        if self.verb == Verb.CONVENTION_SET:
            return str(MEANING_LABELS[self.detail])
        names_a_role = self.verb in (Verb.INVITED, Verb.ROLE_GIVEN)
        return str(Role[self.detail.upper()].label) if names_a_role else self.detail


class UpgradeNote(models.Model):
    """Work that an earlier version damaged, as an upgrade found it."""

    class Kind(models.TextChoices):
        DECISION_BACK = "decision_back", _("A decision for one entry had lost that entry, and covers it again.")
        DECISION_KEPT = "decision_kept", _("A decision replaced under another lexicon applies again under its own.")
        LINE_BACK = "line_back", _("A line that had left the count by mistake counts again.")
        DECISION_LOST = "decision_lost", _("A decision for one entry lost that entry. Propose it again if it holds.")
        NO_LEXICON = "no_lexicon", _("A word was called absent before there was a lexicon. Check it.")
        UNTICKED = "unticked", _("A proposal was approved after being left unticked. Revert it if that was a slip.")
        LINE_DROPPED = "line_dropped", _("A line was dropped with a second typing. Restore it if it is not a copy.")
        FILE_UNREAD = "file_unread", _("An imported file could not be read again. Check that its lines are there.")
        OWN_SIGN_OFF = "own_sign_off", _("A section was signed off by someone who typed it.")
        CODE_ASTRAY = (
            "code_astray",
            _("A renumbered section is not in the chapter that its number says."),
        )

    RECOVERED = (Kind.DECISION_BACK, Kind.DECISION_KEPT, Kind.LINE_BACK)

    project = models.ForeignKey(Project, models.CASCADE, related_name="upgrade_notes")
    kind = models.CharField(max_length=16, choices=Kind)
    subject = models.TextField()
    line_id = models.BigIntegerField(null=True)
    term_id = models.BigIntegerField(null=True)
    section_id = models.BigIntegerField(null=True)
    is_read = models.BooleanField(default=False)

    class Meta:
        ordering = ["kind", "pk"]

    @property
    def is_recovered(self) -> bool:
        return self.kind in self.RECOVERED
