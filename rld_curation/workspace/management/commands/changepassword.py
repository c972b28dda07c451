from django.contrib.auth.management.commands import changepassword

from rld_curation.workspace.management.base import SiteCommand


class Command(SiteCommand, changepassword.Command):
    """Django's command, on a site that exists and is up to date."""
