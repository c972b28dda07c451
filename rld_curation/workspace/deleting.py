"""Deleting a whole project, which is the one thing that erases work."""

from functools import partial

from django.core.files.storage import default_storage
from django.db import transaction

from rld_curation.language.typography import tidy
from rld_curation.projects.models import Member, Role
from rld_curation.projects.transaction import action
from rld_curation.publishing.models import Deposit
from rld_curation.refusal import Refusal
from rld_curation.scans.models import Page


@action(Role.LEAD, when_archived=True)
def delete_project(by: Member, name: str) -> None:
    project = by.project
    if not project.is_archived:
        raise Refusal("Archive the project before deleting it.")
    if tidy(name) != project.name:
        raise Refusal("That is not the project's name, so nothing was deleted.")
    files = [
        *project.lexicons.values_list("original", "parsed"),
        *project.batches.values_list("file"),
        *project.scans.values_list("file"),
        *project.runs.values_list("model_file", "features_file", "out_of_fold_file"),
        *Deposit.objects.filter(release__project=project).values_list("file"),
        *Page.objects.filter(scan__project=project).values_list("image"),
    ]
    project.delete()
    for file in (file for row in files for file in row if file):
        transaction.on_commit(partial(default_storage.delete, file), robust=True)
