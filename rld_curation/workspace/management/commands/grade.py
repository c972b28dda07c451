import csv
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from rld_curation.projects.models import Member
from rld_curation.tables.sheets import decode, read_limited
from rld_curation.training.grading import COLUMNS, grade_text
from rld_curation.workspace.management.base import ProjectCommand


class Command(ProjectCommand):
    help = "Print the lemma and level of each word and expression of a text file. Stores nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path)

    def act(self, by: Member, **options: Any) -> None:
        graded = grade_text(by.project, decode(read_limited(options["file"])))
        if not graded.words:
            raise CommandError("The file has no words.")
        writer = csv.writer(self.stdout, delimiter="\t", lineterminator="\n")
        writer.writerow(COLUMNS)
        writer.writerows(word.cells for word in graded.words)
        if graded.run and any(word.verdict.or_above for word in graded.words):
            self.stderr.write(f"From the model, {graded.run.open_level} means {graded.run.open_level} or above.")
