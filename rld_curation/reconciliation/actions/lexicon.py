"""Changing the lexicon under the decisions: loading one, switching version, correcting rows."""

import tempfile
from pathlib import Path

from django.conf import settings
from django.core.files.base import File

from rld_curation.entries.actions.readings import read_again
from rld_curation.entries.models import Suggestion
from rld_curation.entries.readings import hold_readings
from rld_curation.jobs import running
from rld_curation.language.tags import TAGS
from rld_curation.language.typography import tidy
from rld_curation.lexicons.actions import add_lexicon, parse, restamp
from rld_curation.lexicons.loaded import lexicon_for
from rld_curation.lexicons.models import Correction, Lexicon, LexiconKind
from rld_curation.lexicons.sources import SOURCES, download
from rld_curation.projects.history import record
from rld_curation.projects.models import Member, Role
from rld_curation.projects.proposals import Status, approval, rejection, reversal
from rld_curation.projects.transaction import action
from rld_curation.projects.verbs import Verb
from rld_curation.reconciliation.linking import relink_all
from rld_curation.refusal import Refusal


def upload_lexicon(by: Member, kind: LexiconKind, file: File) -> None:
    lexicon = Lexicon(project=by.project, kind=kind, name=tidy(file.name or "")[-255:])
    lexicon.original.save("original", file, save=False)
    start_loading(by, lexicon)


@action(Role.LEAD)
def start_loading(by: Member, lexicon: Lexicon, source: str | None = None) -> None:
    """Have a worker read the lexicon's uploaded file, or download it from one of the SOURCES."""
    lexicon.save()
    lexicon.job = running.start(by, "load lexicon", lexicon=lexicon.pk, source=source)
    lexicon.save(update_fields=["job"])


def load_in_background(by: Member, progress: running.Progress, lexicon: int, source: str | None) -> None:
    stored = by.project.lexicons.get(pk=lexicon)
    if stored.parsed:
        return
    if source is None:
        progress(0.2)
        load(by, stored, Path(stored.original.path))
        return
    with tempfile.TemporaryDirectory(prefix="job-", dir=settings.LOCK_DIR) as folder:
        path = Path(folder, SOURCES[source].url.rsplit("/", 1)[-1])
        with path.open("wb") as file:
            download(SOURCES[source], file, progress)
        load(by, stored, path)


def load(by: Member, lexicon: Lexicon, path: Path) -> None:
    parse(lexicon, path)
    _adopt(by, lexicon)


@action(Role.LEAD)
def _adopt(by: Member, lexicon: Lexicon) -> None:
    add_lexicon(by, lexicon)
    is_first = not by.project.lexicons.used(LexiconKind.GRADED)
    # A second graded lexicon waits until the lead has seen what switching would do.
    if is_first or lexicon.kind != LexiconKind.GRADED:
        use_lexicon(by, lexicon)
    # Until now there was no gold and nothing to propose, so nothing rests on how the lines were read.
    if is_first:
        read_again(by)


@action(Role.LEAD)
def use_lexicon(by: Member, lexicon: Lexicon) -> None:
    by.project.lexicons.filter(kind=lexicon.kind).update(in_use=False)
    by.project.lexicons.filter(pk=lexicon.pk).update(in_use=True)
    if lexicon.kind != LexiconKind.VECTORS:
        _rematch(by)
    record(by, Verb.LEXICON_USED, lexicon.name)


@action(Role.ANNOTATOR)
def propose_correction(by: Member, lemma: str, tag: str, new_lemma: str, new_tag: str) -> None:
    row = lexicon_for(by.project).get(lemma, tag)
    if row is None:
        raise Refusal("The lexicon has no “%(lemma)s” %(tag)s.", lemma=lemma, tag=tag)
    new_lemma = tidy(new_lemma)
    if (new_lemma, new_tag) == (row.lemma, row.tag) or (new_lemma and new_tag not in TAGS):
        raise Refusal("Give the row another lemma or another tag.")
    if by.project.corrections.filter(lemma=row.lemma, tag=row.tag, status=Status.PROPOSED).exists():
        raise Refusal("A correction of this row is already waiting for review.")
    correction = by.project.corrections.create(
        lemma=row.lemma, tag=row.tag, new_lemma=new_lemma, new_tag=new_tag if new_lemma else "", proposed_by=by.user
    )
    _record(by, Verb.PROPOSED, correction)


@action(Role.REVIEWER)
def approve_correction(by: Member, pk: int) -> None:
    waiting = by.project.corrections.filter(pk=pk, status=Status.PROPOSED)
    found = list(waiting)
    waiting.update(**approval(by, found))
    _rematch(by)
    _record(by, found[0].approval_verb(by), found[0])


@action(Role.REVIEWER)
def reject_correction(by: Member, pk: int, reason: str) -> None:
    waiting = by.project.corrections.filter(pk=pk, status=Status.PROPOSED)
    found = list(waiting)
    waiting.update(**rejection(by, found, reason))
    _record(by, Verb.REJECTED, found[0])


@action(Role.REVIEWER)
def revert_correction(by: Member, pk: int) -> None:
    if not by.project.corrections.filter(pk=pk, status=Status.APPROVED).update(**reversal(by)):
        raise Refusal("Nothing changed: this decision is no longer in force.")
    _rematch(by)
    _record(by, Verb.REVERTED, by.project.corrections.get(pk=pk))


def _rematch(by: Member) -> None:
    restamp(by.project)
    rederive(by)


@action(Role.ANNOTATOR, when_archived=True)
def rederive(by: Member) -> None:
    """Bring all that is derived from the lexicons up to date. How lines are read stays as it is."""
    if by.project.lines.exists():
        hold_readings(by.project)
        relink_all(by.project)
        Suggestion.objects.filter(term__project=by.project).delete()
        running.start(by, "suggest")


def _record(by: Member, verb: Verb, correction: Correction) -> None:
    record(by, verb, correction.lemma, detail=correction.summary)
