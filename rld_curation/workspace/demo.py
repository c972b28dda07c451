"""The demo project."""

import csv

from django.conf import settings
from django.core.files import File
from django.db import transaction
from django.utils.translation import gettext as _

from rld_curation.accounts.models import User
from rld_curation.entries.actions.assignments import mark_finished
from rld_curation.exchange.importing import import_file, new_batch
from rld_curation.lexicons.models import Lexicon, LexiconKind
from rld_curation.projects.actions import change_settings, create_project, lock_site
from rld_curation.projects.models import Member, Project
from rld_curation.reconciliation.actions.lexicon import load
from rld_curation.reconciliation.actions.proposing import Answer, propose
from rld_curation.scans import reader
from rld_curation.scans.uploading import upload


@transaction.atomic
def open_demo(user: User) -> Project:
    """This user's demo. A new one is led by them alone, and has some of the operator's proposals to review."""
    lock_site()
    if mine := user.memberships.current().filter(project__is_demo=True, project__is_archived=False).last():
        return mine.project
    return make_demo(user)


@transaction.atomic
def make_demo(lead: User | None) -> Project:
    """Without a lead, it waits for the site's first account."""
    folder = settings.ASSETS_DIR / "fixtures" / "demo"
    taken = set(Project.objects.values_list("name", flat=True))
    names = (_("Demo") + (f" {number}" if number > 1 else "") for number in range(1, len(taken) + 2))
    name = next(name for name in names if name not in taken)
    project = create_project(lead or User.operator(), name, "fr", lead, is_demo=True)
    operator = Member.operator(project)
    change_settings(project.members.first() or operator, self_approval=True)
    load(operator, Lexicon(project=project, kind=LexiconKind.GRADED, name="demo-lexicon.tsv"), folder / "lexicon.tsv")
    with (folder / "entries.csv").open("rb") as file:
        import_file(operator, new_batch(operator, File(file)))
    first_book = project.books.earliest("level")
    for section in project.sections.filter(chapter="4", depth=1):  # To sign off, or to type again blind.
        mark_finished(operator, first_book, section)
    links = {(link.term.headword, link.term.tag): link.pk for link in project.links.select_related("term")}
    with (folder / "decisions.csv").open(encoding="utf-8") as table:
        answers = [
            Answer(link_id=links[row["headword"], row["tag"]], lemma=row["lemma"], tag=row["lemma_tag"])
            for row in csv.DictReader(table)
        ]
    propose(operator, answers)
    if reader.is_installed():
        with (folder / "page.pdf").open("rb") as file:
            upload(operator, first_book, [File(file, name="demo-page.pdf")], first_page=None)
    project.refresh_from_db()
    return project
