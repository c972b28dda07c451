import shutil
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from rld_curation.language.typography import tidy
from rld_curation.projects.models import Member
from rld_curation.publishing.actions import advice, publish
from rld_curation.workspace.management.base import ProjectCommand


class Command(ProjectCommand):
    help = "Write a release's deposit: its tables, datasheet, citation and website, in one ZIP archive."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("label", help="the release")
        parser.add_argument("out", type=Path)

    def act(self, by: Member, **options: Any) -> None:
        releases, out = by.project.releases.all(), options["out"]
        release = releases.filter(name=tidy(options["label"])).first()
        if release is None:
            names = ", ".join(map(str, releases)) or "none"
            raise CommandError(f"There is no release named “{options['label']}”. The releases are: {names}.")
        if out.suffix.lower() != ".zip":
            raise CommandError("A deposit is a ZIP archive: its name must end in .zip.")
        for caution in advice(by.project, release):
            self.stderr.write(caution)
        shutil.copyfile(publish(by, release).file.path, out)
        self.stdout.write(f"Wrote the deposit of {release} to {out}")
