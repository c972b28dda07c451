import json
from argparse import ArgumentParser
from typing import Any

from rld_curation.gold.standard import funnel
from rld_curation.projects.models import Member
from rld_curation.workspace.management.base import ProjectCommand

STEPS = ("entries", "distinct", "exact", "linked", "with_l1")


class Command(ProjectCommand):
    help = "Count the steps from the books to the gold standard."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--json", action="store_true")

    def act(self, by: Member, **options: Any) -> None:
        found = funnel(by.project)
        counts = {step: getattr(found, step) for step in STEPS}
        self.stdout.write(
            json.dumps(counts) if options["json"] else "\n".join(f"{k:9}{n:7}" for k, n in counts.items())
        )
