from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from rld_curation.ocr.lines import LineRole
from rld_curation.ocr.pages import count_pages
from rld_curation.ocr.tesseract import model_name
from rld_curation.projects.models import Member
from rld_curation.scans.uploading import read
from rld_curation.workspace.management.base import ProjectCommand


class Command(ProjectCommand):
    help = "Print the lines read from an image or a PDF. Stores nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path)

    def act(self, by: Member, **options: Any) -> None:
        for index in range(count_pages(options["file"])):
            lines = read(by.project, options["file"], index).lines
            if lines is None:
                raise CommandError(
                    f"Install Tesseract with its “{model_name(by.project.language)}” model to read images."
                )
            for line in lines:
                if line.role != LineRole.NOISE:
                    self.stdout.write(line.text)
