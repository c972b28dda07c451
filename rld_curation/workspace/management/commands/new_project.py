from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import transaction

from rld_curation.accounts.models import User
from rld_curation.labels import LANGUAGE_LABELS
from rld_curation.lexicons.models import Lexicon, LexiconKind
from rld_curation.projects.actions import create_project
from rld_curation.projects.models import Member
from rld_curation.reconciliation.actions.lexicon import load
from rld_curation.workspace.management.base import SiteCommand


class Command(SiteCommand):
    help = "Create a project on a CEFRLex file."
    creates_site = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--language", default="fr", choices=list(LANGUAGE_LABELS))
        parser.add_argument("--lexicon", type=Path, required=True, help="FLELex, ELELex or a file with their columns")
        parser.add_argument("--l1", type=Path, help="Lexique")
        parser.add_argument("--vectors", type=Path, help="a .vec file or the folder of a spaCy pipeline")

    @transaction.atomic
    def handle(self, *args: Any, name: str, language: str, **options: Any) -> None:
        project = create_project(User.operator(), name, language, User.administrator())
        for kind, path in zip(LexiconKind, (options["lexicon"], options["l1"], options["vectors"]), strict=True):
            if path:
                load(Member.operator(project), lexicon := Lexicon(project=project, kind=kind, name=path.name), path)
                project.refresh_from_db()
                others = f", of which {lexicon.other_rows} outside the nine tags" if lexicon.other_rows else ""
                self.stderr.write(f"{path.name}: {lexicon.rows} rows{others}", str)
        self.stdout.write(f"Created “{project.name}”.")
