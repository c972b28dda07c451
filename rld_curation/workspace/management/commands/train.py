import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from classifier.requirements import DATASETS
from rld_curation.jobs import running
from rld_curation.projects.models import Member
from rld_curation.training.actions import MAX_SEED, retrain
from rld_curation.workspace.management.base import ProjectCommand

MEASURES = ("accuracy", "mae", "macro_f1")


class Command(ProjectCommand):
    help = "Retrain on the current gold standard, and wait for the figures."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--dataset", choices=DATASETS, default=DATASETS[0])
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--no-combinations", action="store_true", help="leave out words met only in combinations")
        parser.add_argument("--implied", action="store_true", help="add the approved members of open lists")
        parser.add_argument("--json", action="store_true")

    def act(self, by: Member, **options: Any) -> None:
        if not 0 <= options["seed"] <= MAX_SEED:
            raise CommandError(f"The seed is a whole number from 0 to {MAX_SEED}.")
        words = {"with_combinations": not options["no_combinations"], "with_implied": options["implied"]}
        run = retrain(by, options["dataset"], options["seed"], **words)
        assert run.job
        self.stderr.write(f"Training on release “{run.release}”…", str)
        running.run_or_exit(run.job)
        run.refresh_from_db()
        if not run.report:
            raise CommandError(run.job.error or "The run was cancelled.")
        models = {name: {each: scores[each] for each in MEASURES} for name, scores in run.report["models"].items()}
        if options["json"]:
            self.stdout.write(json.dumps({"best": run.report["best"], "models": models}))
            return
        self.stdout.write(f"{'model':12}" + "".join(f"{each:>10}" for each in MEASURES))
        for name, scores in models.items():
            self.stdout.write(f"{name:12}" + "".join(f"{score:10.3f}" for score in scores.values()))
