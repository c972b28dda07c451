"""Reading a lexicon file into a project. Putting it to use is reconciliation's job."""

import hashlib
import io
from pathlib import Path
from uuid import uuid4

from django.core.files.base import ContentFile

from rld_curation.language.lexicon import read_graded_lexicon
from rld_curation.language.lexique import read_lexique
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
            graded = read_graded_lexicon(data)
            parsed, lexicon.rows = graded.dumps(), len(graded)
            lexicon.other_rows = sum(row.tag == OTHER for row in graded.rows)
        if not lexicon.original:
            lexicon.original.save("original", ContentFile(data), save=False)
    lexicon.parsed.save("parsed", ContentFile(parsed), save=False)


def _vectors(project: Project, path: Path) -> tuple[bytes, int]:
    from classifier.vectors import UnreadableVectors, read_vectors

    lemmas = [row.lemma for row in lexicon_for(project).rows]
    if not lemmas:
        raise Refusal("Load the graded lexicon first: only the vectors of its words are kept.")
    try:
        vectors = read_vectors(path, lemmas)
    except UnreadableVectors as error:
        raise Refusal("No vectors for the lexicon's words were found. Give a .vec file or a spaCy pipeline.") from error
    vectors.save(file := io.BytesIO())
    return file.getvalue(), len(vectors)


@action(Role.LEAD)
def add_lexicon(by: Member, lexicon: Lexicon) -> None:
    lexicon.save()
    record(by, Verb.LEXICON_ADDED, lexicon.name)


def restamp(project: Project) -> None:
    project.lexicon_stamp = uuid4()
    project.save(update_fields=["lexicon_stamp"])


@action(Role.REVIEWER)
def toggle_exclusion(by: Member, lemma: str, tag: str) -> None:
    exclusion, created = by.project.exclusions.get_or_create(lemma=lemma, tag=tag)
    if not created:
        exclusion.delete()
    record(by, Verb.EXCLUDED if created else Verb.INCLUDED, lemma, detail=tag)
