from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from django.core.management.base import CommandError
from django.db import transaction

from rld_curation.accounts.models import User
from rld_curation.jobs.running import unwatched
from rld_curation.labels import LANGUAGE_LABELS
from rld_curation.lexicons.models import Lexicon, LexiconKind
from rld_curation.lexicons.sources import Source, download, usual_sources
from rld_curation.projects.actions import create_project
from rld_curation.projects.models import Member, Project
from rld_curation.reconciliation.actions.lexicon import load
from rld_curation.refusal import Refusal
from rld_curation.workspace.management.base import SiteCommand

OPTIONS = {LexiconKind.GRADED: "lexicon", LexiconKind.L1: "l1", LexiconKind.VECTORS: "vectors"}
TAGS_LISTED = 10


class NamedFile(NamedTuple):
    name: str
    path: Path


class Command(SiteCommand):
    help = "Create a project on a CEFRLex file."
    creates_site = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--language", default="fr", choices=list(LANGUAGE_LABELS))
        parser.add_argument("--lexicon", type=Path, help="a CEFRLex file, or one with the same columns")
        parser.add_argument("--l1", type=Path, help="Lexique 3 or 4")
        parser.add_argument("--vectors", type=Path, help="a .vec file or the folder of a spaCy pipeline")
        parser.add_argument(
            "--download",
            action="store_true",
            help="accept the licences of the language's resources, and download those not given as files",
        )
        parser.add_argument(
            "--tag", action="append", default=[], metavar="OLD=NEW", help="map a tag of the lexicon; may be repeated"
        )

    def handle(self, *args: Any, name: str, language: str, **options: Any) -> None:
        tag_map = dict(map(_tag_pair, options["tag"]))
        files = {kind: NamedFile(path.name, path) for kind, option in OPTIONS.items() if (path := options[option])}
        offered = usual_sources(language).values() if options["download"] else ()
        sources = [source for source in offered if source.kind not in files]
        if LexiconKind.GRADED not in {*files, *(source.kind for source in sources)}:
            other_way = ", or --download" if usual_sources(language) else ": this language has none to download"
            raise CommandError(f"Give the graded lexicon with --lexicon{other_way}.")
        if sources:
            _check_name(name, language)
        for source in sources:
            self._say(f"{source.name}, by {source.credit}. Licence: {source.licence}. See {source.page}")
        # Downloads come first: the transaction would hold up a running server for as long as they take.
        with TemporaryDirectory() as folder:
            files |= {source.kind: self._download(source, Path(folder)) for source in sources}
            project = self._create(name, language, files, tag_map)
        self.stdout.write(f"Created “{project.name}”.")

    def _download(self, source: Source, folder: Path) -> NamedFile:
        self._say(f"Downloading {source.url}")
        path = folder / source.file_name
        try:
            with path.open("wb") as file:
                download(source, file, unwatched)
        except Refusal as refusal:
            raise CommandError(f"{refusal} This command takes it as --{OPTIONS[source.kind]} FILE.") from refusal
        return NamedFile(source.name, path)

    @transaction.atomic
    def _create(
        self, name: str, language: str, files: dict[LexiconKind, NamedFile], tag_map: dict[str, str]
    ) -> Project:
        project = create_project(User.operator(), name, language, User.administrator())
        for kind in LexiconKind:
            if file := files.get(kind):
                chosen = tag_map if kind == LexiconKind.GRADED else {}
                lexicon = Lexicon(project=project, kind=kind, name=file.name, tag_map=chosen)
                self._report(load(Member.operator(project), lexicon, file.path))
                project.refresh_from_db()
        return project

    def _report(self, lexicon: Lexicon) -> None:
        others = f", of which {lexicon.other_rows} outside the nine tags" if lexicon.other_rows else ""
        blanks = f"; {lexicon.blank_rows} left out for having no word" if lexicon.blank_rows else ""
        self._say(f"{lexicon.name}: {lexicon.rows} rows{others}{blanks}")
        for each in lexicon.unmapped_tags[:TAGS_LISTED]:
            self._say(f"  “{each.name}” ({each.rows}): {', '.join(each.examples)}")
        if rest := lexicon.unmapped_tags[TAGS_LISTED:]:
            self._say(f"  and {len(rest)} rarer tags")
        if lexicon.needs_mapping:
            raise CommandError(
                "Most rows have a tag that is not understood. Map each with --tag OLD=NEW, or keep it with OLD=OTHER."
            )

    def _say(self, text: str) -> None:
        self.stderr.write(text, str)


def _tag_pair(text: str) -> tuple[str, str]:
    old, sign, new = text.rpartition("=")
    if not sign:
        raise CommandError(f"--tag takes OLD=NEW, such as NOUN=NOM, and not “{text}”.")
    return old.strip(), new.strip().upper()


@transaction.atomic
def _check_name(name: str, language: str) -> None:
    """Refuse a name that is taken before the downloads, not after them."""
    create_project(User.operator(), name, language, None)
    transaction.set_rollback(True)
