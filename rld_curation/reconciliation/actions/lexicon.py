"""Changing the lexicon under the decisions: loading one, switching version, correcting rows."""

import re
import tempfile
from collections.abc import Collection, Mapping
from itertools import count
from pathlib import Path

from django.conf import settings
from django.core.files.base import ContentFile, File

from rld_curation.entries.actions.readings import read_again
from rld_curation.entries.models import Suggestion
from rld_curation.entries.readings import hold_readings
from rld_curation.jobs import running
from rld_curation.language.tags import TAGS
from rld_curation.language.typography import tidy
from rld_curation.lexicons.actions import (
    add_lexicon,
    discard,
    original_of,
    parse,
    remove_lexicon,
    require_graded,
    restamp,
)
from rld_curation.lexicons.loaded import lexicon_for
from rld_curation.lexicons.models import Correction, Lexicon, LexiconKind
from rld_curation.lexicons.sources import SOURCES, download, missing_sources
from rld_curation.projects.history import record
from rld_curation.projects.models import Member, Role
from rld_curation.projects.proposals import Status, approval, rejection, reversal, still_waiting
from rld_curation.projects.transaction import action, require
from rld_curation.projects.verbs import Verb
from rld_curation.reconciliation.linking import relink_all
from rld_curation.refusal import Refusal


def upload_lexicon(by: Member, kind: LexiconKind, file: File) -> None:
    lexicon = Lexicon(project=by.project, kind=kind, name=tidy(file.name or "")[-255:])
    lexicon.original.save("original", file, save=False)
    start_loading(by, lexicon)


@action(Role.LEAD)
def start_download(by: Member, source: str) -> None:
    start_loading(by, Lexicon(project=by.project, kind=SOURCES[source].kind, name=SOURCES[source].name), source)


@action(Role.LEAD)
def start_setting_up(by: Member, accepted: Collection[str]) -> None:
    """Download the accepted sources that the project lacks. Their jobs share a queue, so they run in this order."""
    for source in missing_sources(by.project):
        if source in accepted:
            start_download(by, source)


@action(Role.LEAD)
def start_mapping(by: Member, pk: int, tag_map: Mapping[str, str]) -> None:
    """Read a graded lexicon's file again with other tags, as a new version: gold changes only by a switch."""
    old = by.project.lexicons.filter(pk=pk, kind=LexiconKind.GRADED).exclude(parsed="").first()
    if old is None:
        raise Refusal("This lexicon has been removed.")
    name = old.name if old.is_removable else _version_name(old)
    new = Lexicon(project=by.project, kind=old.kind, name=name, tag_map={**old.tag_map, **tag_map})
    new.original.save("original", ContentFile(original_of(old)), save=False)
    start_loading(by, new, replaces=old.pk if old.is_removable else None)


def _version_name(lexicon: Lexicon) -> str:
    stem = re.sub(r" \(\d+\)$", "", lexicon.name)[:240]
    taken = set(lexicon.project.lexicons.values_list("name", flat=True))
    return next(name for number in count(2) if (name := f"{stem} ({number})") not in taken)


@action(Role.LEAD)
def start_loading(by: Member, lexicon: Lexicon, source: str | None = None, replaces: int | None = None) -> None:
    """Have a worker read the lexicon's uploaded file, or download it from one of the SOURCES."""
    for attempt in by.project.lexicons.filter(kind=lexicon.kind, parsed=""):
        if attempt.is_removable:
            discard(attempt)
    lexicon.save()
    lexicon.job = running.start(by, "load lexicon", lexicon=lexicon.pk, source=source, replaces=replaces)
    lexicon.save(update_fields=["job"])


def load_in_background(
    by: Member, progress: running.Progress, lexicon: int, source: str | None, replaces: int | None = None
) -> None:
    stored = by.project.lexicons.filter(pk=lexicon, parsed="").first()
    if stored is None:
        return
    if stored.kind == LexiconKind.VECTORS:
        require_graded(by.project)  # Before a long download, not after it.
    if source is None:
        progress(0.2)
        load(by, stored, Path(stored.original.path), replaces)
        return
    with tempfile.TemporaryDirectory(prefix="job-", dir=settings.LOCK_DIR) as folder:
        path = Path(folder, SOURCES[source].file_name)
        with path.open("wb") as file:
            download(SOURCES[source], file, progress)
        load(by, stored, path)


def load(by: Member, lexicon: Lexicon, path: Path, replaces: int | None = None) -> Lexicon:
    """Returns the lexicon that is kept, which is an earlier one if this repeats it."""
    parse(lexicon, path)
    return _adopt(by, lexicon, replaces)


@action(Role.LEAD)
def _adopt(by: Member, lexicon: Lexicon, replaces: int | None) -> Lexicon:
    lexicon = add_lexicon(by, lexicon)
    old = by.project.lexicons.filter(pk=replaces).exclude(pk=lexicon.pk).first() if replaces else None
    if old and old.is_removable:
        remove_lexicon(by, old.pk)
    if lexicon.in_use or lexicon.needs_mapping:
        return lexicon
    is_first = not by.project.lexicons.used(LexiconKind.GRADED)
    # A second graded lexicon waits until the lead has seen what switching would do.
    if is_first or lexicon.kind != LexiconKind.GRADED:
        use_lexicon(by, lexicon)
    # Until now there was no gold and nothing to propose, so nothing rests on how the lines were read.
    if is_first:
        read_again(by)
    return lexicon


@action(Role.LEAD)
def use_lexicon(by: Member, lexicon: Lexicon) -> None:
    by.project.lexicons.filter(kind=lexicon.kind).update(in_use=False)
    if not by.project.lexicons.filter(pk=lexicon.pk).update(in_use=True):
        raise Refusal("This lexicon has been removed.")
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


@action(Role.ANNOTATOR)
def withdraw_correction(by: Member, pk: int) -> None:
    waiting = by.project.corrections.filter(pk=pk, status=Status.PROPOSED)
    still_waiting(found := list(waiting))
    if found[0].proposed_by_id != by.user_id:
        require(by, Role.LEAD)
    waiting.update(status=Status.WITHDRAWN)
    _record(by, Verb.WITHDRAWN, found[0])


@action(Role.ANNOTATOR)
def see_rejections(by: Member, ids: Collection[int]) -> None:
    by.project.corrections.filter(pk__in=ids, proposed_by=by.user, status=Status.REJECTED).update(is_seen=True)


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
