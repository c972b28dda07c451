from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import OperationalError

from rld_curation.projects.models import Member, Project
from rld_curation.refusal import Refusal
from rld_curation.workspace.backup import Manifest
from rld_curation.workspace.site import migrate, require_site


class SiteCommand(BaseCommand):
    """Opens the site, and refuses with one message instead of a traceback."""

    requires_system_checks: list[str] = []
    creates_site = False
    migrates = True

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            if not self.creates_site:
                require_site()
            if self.migrates:
                migrate()
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
        except OSError as error:
            raise CommandError(f"{error.filename}: {error.strerror}" if error.filename else error) from error
        except OperationalError as error:
            raise CommandError(f"The database cannot be used: {error}") from error


class BackupCommand(SiteCommand):
    def report(self, verb: str, manifest: Manifest, place: Path) -> None:
        counts = {
            "projects": manifest.rows("projects.project"),
            "lines": manifest.rows("entries.line"),
            "decisions": manifest.rows("reconciliation.decision"),
            "files": len(manifest.files) + len(manifest.pooled),
        }
        self.stdout.write(f"{verb} to {place}: " + ", ".join(f"{name} {count}" for name, count in counts.items()))
        for name in manifest.missing:
            self.stderr.write(f"The data folder had lost this file, so the backup lacks it: {name}")


class ProjectCommand(SiteCommand):
    """Acts in one project, as the operator."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the project")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        project = Project.objects.filter(name=name).first()
        if project is None:
            names = ", ".join(Project.objects.values_list("name", flat=True)) or "none"
            raise CommandError(f"There is no project named “{name}”. The projects are: {names}.")
        self.act(Member.operator(project), **options)

    def act(self, by: Member, **options: Any) -> None:
        raise NotImplementedError
