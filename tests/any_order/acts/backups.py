"""Replacing the site with its own backup."""

from django.core.management import call_command

from rld_curation.workspace.backup import write_backup
from rld_curation.workspace.restore import restore_backup
from tests.any_order.actor import Actor, act


class BackupActs(Actor):
    @act(0.7)
    def back_up_and_restore(self):
        before = self.seen()
        write_backup(path := self.folder / "backup.zip", pooled=self.random.random() < 0.5)
        call_command("flush", interactive=False, inhibit_post_migrate=True)
        restore_backup(path)
        assert self.seen() == before
