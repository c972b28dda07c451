import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from classifier.headline import NEW_THEMES
from classifier.requirements import DATASETS
from rld_curation.jobs import running
from rld_curation.projects.models import Member
from rld_curation.tables.sheets import read_limited
from rld_curation.training.actions import MAX_SEED, retrain
from rld_curation.training.reports import headlines_of, models_of
from rld_curation.workspace.management.base import ProjectCommand

MEASURES = ("accuracy", "mae", "macro_f1")


class Command(ProjectCommand):
    help = "Retrain on the current gold standard, and wait for the figures."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--dataset", choices=DATASETS, default="all")
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--no-combinations", action="store_true", help="leave out words met only in combinations")
        parser.add_argument("--implied", action="store_true", help="add the approved members of open lists")
        parser.add_argument("--features", type=Path, help="a spreadsheet of lemmas and extra columns of numbers")
        parser.add_argument("--json", action="store_true")

    def act(self, by: Member, **options: Any) -> None:
        if not 0 <= options["seed"] <= MAX_SEED:
            raise CommandError(f"The seed is a whole number from 0 to {MAX_SEED}.")
        words = {"with_combinations": not options["no_combinations"], "with_implied": options["implied"]}
        features = options["features"] and read_limited(options["features"])
        run = retrain(by, options["dataset"], options["seed"], features, **words)
        assert run.job
        self.stderr.write(f"Training on release “{run.release}”…", str)
        running.run_or_exit(run.job)
        run.refresh_from_db()
        if not run.report:
            raise CommandError(run.job.error or "The run was cancelled.")
        if options["json"]:
            self.stdout.write(json.dumps(_summary(run.report)))
        else:
            self._print(run.report)

    def _print(self, report: dict[str, Any]) -> None:
        self.stdout.write(f"{'model':12}" + "".join(f"{each:>10}" for each in MEASURES))
        for name, scores in headlines_of(report):
            self.stdout.write(f"{name:12}" + "".join(f"{scores[each]:10.3f}" for each in MEASURES))
        if report["themes"]:
            self.stderr.write(f"Scored on {report['themes']} themes held out whole.", str)
        else:
            self.stderr.write("Scored on random folds: there are too few themes to tell how it does on new ones.", str)


def _summary(report: dict[str, Any]) -> dict[str, Any]:
    models = {
        name: {
            **{each: scores[each] for each in MEASURES},
            NEW_THEMES: scores[NEW_THEMES] and {each: scores[NEW_THEMES][each] for each in ("accuracy", "mae")},
        }
        for name, scores in models_of(report)
    }
    return {"best": report["best"], "models": models}
