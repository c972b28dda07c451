"""A project's lexicons in memory. Each process keeps the few that it used last."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from threading import RLock
from uuid import UUID

from django.core.files.storage import default_storage

from rld_curation.language.levels import LEVELS
from rld_curation.language.lexicon import GradedLexicon, Row, RowChange
from rld_curation.language.lexique import Lexique
from rld_curation.language.matcher import Matcher
from rld_curation.projects.models import Project

from .models import Correction, Lexicon, LexiconKind

NO_LEXICON = GradedLexicon(LEVELS, ())

_loading = RLock()  # Ten first requests at once load one copy.


def matcher_for(project: Project) -> Matcher:
    """The parser and matcher on the corrected lexicon, which is empty until one is loaded."""
    with _loading:
        return _matcher(project.pk, project.language, project.lexicon_stamp)


def lexicon_for(project: Project) -> GradedLexicon:
    return matcher_for(project).lexicon


@lru_cache(maxsize=4)
def _matcher(project: int, language: str, stamp: UUID) -> Matcher:
    files = Lexicon.objects.filter(project=project)
    graded, l1 = files.used(LexiconKind.GRADED), files.used(LexiconKind.L1)
    changes = Correction.objects.filter(project=project).changes()
    lexicon = corrected(graded, changes) if graded else NO_LEXICON
    return Matcher(language, lexicon, lexique(l1) if l1 else None)


def corrected(stored: Lexicon, changes: Sequence[RowChange]) -> GradedLexicon:
    lexicon = _graded(stored.parsed.name)
    return lexicon.corrected(changes) if changes else lexicon


def lexique(stored: Lexicon) -> Lexique:
    return _lexique(stored.parsed.name)


@lru_cache(maxsize=4)
def _graded(name: str) -> GradedLexicon:
    return GradedLexicon.loads(Path(default_storage.path(name)).read_bytes())


@lru_cache(maxsize=1)
def _lexique(name: str) -> Lexique:
    return Lexique.loads(Path(default_storage.path(name)).read_bytes())


def resolve(lexicon: GradedLexicon, changes: Sequence[RowChange], lemma: str, tag: str) -> Row | None:
    """The row that a decision names, followed through the corrections that have moved it since."""
    if row := lexicon.get(lemma, tag):
        return row
    for old_lemma, old_tag, new_lemma, new_tag in changes:
        if (lemma, tag) == (old_lemma, old_tag):
            lemma, tag = new_lemma, new_tag
    return lexicon.get(lemma, tag)
