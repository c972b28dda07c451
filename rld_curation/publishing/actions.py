"""Making a release's deposit."""

from collections.abc import Iterator

from django.core.files.base import ContentFile
from django.utils import translation
from django.utils.translation import gettext as _

from rld_curation.entries.models import Book
from rld_curation.gold.models import Release
from rld_curation.projects.edits import Values, edits_to, save_edits
from rld_curation.projects.history import record
from rld_curation.projects.models import Member, Project, Role
from rld_curation.projects.transaction import action, require
from rld_curation.projects.verbs import Verb
from rld_curation.refusal import Refusal, Stale

from .archive import archive
from .citation import cautions, completed
from .contents import Contents, contents_of, retrainings_of
from .models import Deposit


def deposit_of(project: Project, release: Release) -> Deposit | None:
    """The one with the printed text only for as long as the lead states that the rights allow it."""
    return release.deposits.filter(has_printed_text=bool(project.rights_statement)).first()


def publish(by: Member, release: Release) -> Deposit:
    """The release's deposit, made now if it has none. That takes seconds, during which others go on writing."""
    require(by, Role.REVIEWER)
    if deposit := deposit_of(by.project, release):
        return deposit
    if any(run.job and run.job.is_unfinished for run in retrainings_of(release).filter(is_done=False)):
        raise Refusal("A model is being trained on this release. Wait for it, so that the deposit has its predictions.")
    with translation.override("en"):  # Whoever makes it.
        contents = contents_of(by, release)
        packed = archive(by, contents)
    return _keep(by, contents, packed)


@action(Role.REVIEWER, when_archived=True)
def _keep(by: Member, contents: Contents, packed: bytes) -> Deposit:
    release = contents.release
    if contents.rights_statement != by.project.rights_statement:
        raise Stale("The statement of rights has just changed. Make the deposit again.")
    if deposit := deposit_of(by.project, release):
        return deposit
    record(by, Verb.PUBLISHED, release.name)
    return release.deposits.create(
        **release.citation,
        books=release.books,
        run=contents.run,
        has_printed_text=bool(contents.rights_statement),
        file=ContentFile(packed, "deposit.zip"),
    )


def advice(project: Project, release: Release) -> Iterator[str]:
    """What this release's deposit lacks, whether it is made or still to make."""
    deposit = deposit_of(project, release)
    cited = deposit or completed(release)
    yield from cautions(cited, release.lexicon, cited.books)
    today = list(project.books.values("level", *Book.DETAILS))
    if cited.citation != project.citation or any(book not in today for book in cited.books):
        yield _("The details for publication have changed since. Freeze a new release to publish them.")
    run = retrainings_of(release).latest_model()
    if not (deposit or run) and project.runs.latest_model():
        yield _("No model was trained on this very gold, so the deposit will have no predictions.")
    if deposit and deposit.run != run:
        yield _("A model was trained after this deposit was made. Freeze a new release to publish its predictions.")


@action(Role.LEAD, when_archived=True)
def edit_details(by: Member, *, seen: Values, wanted: Values) -> None:
    """Like making a deposit, this is no change to an archived project's work."""
    if changes := save_edits(by.project, edits_to(by.project, seen=seen, wanted=wanted)):
        record(by, Verb.SETTINGS_CHANGED, changes=changes)
