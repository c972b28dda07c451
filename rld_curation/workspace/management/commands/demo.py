from typing import Any

from rld_curation.accounts.models import User
from rld_curation.projects.models import Project
from rld_curation.workspace.demo import make_demo
from rld_curation.workspace.management.base import SiteCommand


class Command(SiteCommand):
    help = "Make the project “Demo”, on invented books, unless it is there."
    creates_site = True

    def handle(self, *args: Any, **options: Any) -> None:
        project = Project.objects.filter(name="Demo", is_demo=True).first() or make_demo(User.administrator())
        self.stdout.write(f"The project “{project}” is ready.")
