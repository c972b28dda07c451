from argparse import ArgumentParser
from typing import Any

from rld_curation.gold.releases import freeze
from rld_curation.projects.models import Member
from rld_curation.workspace.management.base import ProjectCommand


class Command(ProjectCommand):
    help = "Freeze today's gold standard as a release."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("label", help="the release's name, such as 1.0")

    def act(self, by: Member, **options: Any) -> None:
        release = freeze(by, options["label"])
        counts = release.funnel
        self.stdout.write(f"Froze {release}: gold rows {counts['linked']}, undecided terms {counts['undecided']}")
