"""Reading a lexicon file into a project, and removing it. Putting it to use is reconciliation's job."""

import filecmp
import hashlib
import io
from contextlib import suppress
from functools import partial
from pathlib import Path
from uuid import uuid4

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction

from rld_curation.language.lexicon import read_graded_file
from rld_curation.language.lexique import read_lexique
from rld_curation.language.source_tags import SourceTag
from rld_curation.language.tags import OTHER
from rld_curation.projects.history import record
from rld_curation.projects.models import Member, Project, Role
from rld_curation.projects.transaction import action
from rld_curation.projects.verbs import Verb
from rld_curation.refusal import Refusal
from rld_curation.tables.sheets import read_limited

from .loaded import lexicon_for
from .models import Lexicon, LexiconKind


def parse(lexicon: Lexicon, path: Path) -> None:
    """Fill in an unsaved lexicon from its file. Slow, so it runs before any lock is taken."""
    if lexicon.kind == LexiconKind.VECTORS:
        parsed, lexicon.rows = _vectors(lexicon.project, path)
    else:
        data = read_limited(path)
        lexicon.checksum = hashlib.sha256(data).hexdigest()
        if lexicon.kind == LexiconKind.L1:
            forms = read_lexique(data)
            parsed, lexicon.rows = forms.dumps(), len(forms)
        else:
            parsed = _graded(lexicon, data)
        if not lexicon.original:
            lexicon.original.save("original", ContentFile(data), save=False)
    lexicon.parsed.save("parsed", ContentFile(parsed), save=False)


def _graded(lexicon: Lexicon, data: bytes) -> bytes:
    file = read_graded_file(data, lexicon.project.language, lexicon.tag_map)
    lexicon.rows, lexicon.blank_rows, lexicon.tags = len(file.lexicon), file.blank_rows, file.source_tags
    lexicon.other_rows = sum(row.tag == OTHER for row in file.lexicon.rows)
    return file.lexicon.dumps()


def original_of(lexicon: Lexicon) -> bytes:
    try:
        return read_limited(Path(lexicon.original.path))
    except FileNotFoundError as error:
        raise Refusal("The data folder has lost this lexicon’s file. Load it again.") from error


def source_tags_of(lexicon: Lexicon) -> list[SourceTag]:
    """A lexicon that was stored without its tags has them read from its file."""
    return lexicon.source_tags or read_graded_file(original_of(lexicon), lexicon.project.language).source_tags


def require_graded(project: Project) -> None:
    if not project.lexicons.used(LexiconKind.GRADED):
        raise Refusal("Load the graded lexicon first: only the vectors of its words are kept.")


def _vectors(project: Project, path: Path) -> tuple[bytes, int]:
    from classifier.vectors import UnreadableVectors, read_vectors

    require_graded(project)
    lemmas = [row.lemma for row in lexicon_for(project).rows]
    try:
        vectors = read_vectors(path, lemmas)
    except UnreadableVectors as error:
        raise Refusal("No vectors for the lexicon's words were found. Give a .vec file or a spaCy pipeline.") from error
    vectors.save(file := io.BytesIO())
    return file.getvalue(), len(vectors)


@action(Role.LEAD)
def add_lexicon(by: Member, lexicon: Lexicon) -> Lexicon:
    """Keep a parsed lexicon, unless the project has it already. Returns the one that is kept."""
    twin = _twin_of(lexicon)
    if twin is None:
        lexicon.save()
        record(by, Verb.LEXICON_ADDED, lexicon.name)
        return lexicon
    twin.job_id = lexicon.job_id or twin.job_id
    twin.save(update_fields=["job"])
    discard(lexicon)
    return twin


def _twin_of(lexicon: Lexicon) -> Lexicon | None:
    """By what was read: zipping changes a file but not its words, and one file can be read in two ways."""
    alike = lexicon.project.lexicons.filter(kind=lexicon.kind, rows=lexicon.rows).exclude(parsed="")
    for other in alike.order_by("-in_use", "pk"):
        with suppress(FileNotFoundError):
            if filecmp.cmp(other.parsed.path, lexicon.parsed.path, shallow=False):
                return other
    return None


@action(Role.LEAD)
def remove_lexicon(by: Member, pk: int) -> None:
    lexicon = by.project.lexicons.filter(pk=pk).first()
    if lexicon is None:
        return
    if not lexicon.is_removable:
        raise Refusal(
            "%(name)s cannot be removed: it is in use or loading, or a decision, a release or a run rests on it.",
            name=lexicon.name,
        )
    if lexicon.parsed:
        record(by, Verb.LEXICON_REMOVED, lexicon.name)
    discard(lexicon)


def discard(lexicon: Lexicon) -> None:
    """Delete its row if it has one, and its files once that is final."""
    for file in (lexicon.original, lexicon.parsed):
        if file.name:
            transaction.on_commit(partial(default_storage.delete, file.name), robust=True)
    if lexicon.pk:
        lexicon.delete()


def restamp(project: Project) -> None:
    project.lexicon_stamp = uuid4()
    project.save(update_fields=["lexicon_stamp"])


@action(Role.REVIEWER)
def toggle_exclusion(by: Member, lemma: str, tag: str) -> None:
    exclusion, created = by.project.exclusions.get_or_create(lemma=lemma, tag=tag)
    if not created:
        exclusion.delete()
    record(by, Verb.EXCLUDED if created else Verb.INCLUDED, lemma, detail=tag)
