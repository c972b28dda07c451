import errno
import zipfile
from pathlib import Path

import pytest

from rld_curation.accounts.models import User
from rld_curation.workspace import backup, daily_backups
from rld_curation.workspace.daily_backups import back_up_daily, dailies
from tests.app.team import Team


@pytest.fixture
def team(transactional_db, settings, tmp_path, monkeypatch):
    settings.BACKUP_DIR = tmp_path / "backups"
    settings.BACKUP_DIR.mkdir()
    monkeypatch.setattr(daily_backups, "health", daily_backups.Health())
    team = Team.with_books(tmp_path)
    User.objects.filter(pk=team.lead.user_id).update(is_superuser=True)
    return team


def days_go_by(count):
    for day in range(count):
        back_up_daily()
        today = dailies()[-1]
        today.rename(today.with_name(f"daily-2000-01-{day + 10}.zip"))


def test_the_oldest_are_dropped_and_an_unchanged_file_is_stored_once(team, settings):
    days_go_by(16)
    (settings.BACKUP_DIR / "daily-2000-02-01.zip.partial").touch()
    (settings.BACKUP_DIR / "files" / "of-no-backup").touch()
    back_up_daily()
    assert (len(dailies()), dailies()[0].name) == (daily_backups.KEPT, "daily-2000-01-13.zip")
    others = [path for path in settings.BACKUP_DIR.rglob("*") if path.is_file() and path not in dailies()]
    assert len(others) == 2  # The lexicon, as uploaded and as parsed.
    assert not any(name.startswith("files/") for name in zipfile.ZipFile(dailies()[-1]).namelist())


def disk_with_room_for(count, monkeypatch):
    def sync(path):
        if len(dailies()) >= count:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(backup, "sync", sync)


def test_on_a_full_disk_the_oldest_make_room(team, monkeypatch):
    days_go_by(5)
    disk_with_room_for(4, monkeypatch)
    back_up_daily()
    assert [path.name[6:10] == "2000" for path in dailies()] == [True, True, True, False]


def test_a_failure_keeps_the_latest_and_shows_to_the_administrator_until_it_is_over(team, monkeypatch):
    days_go_by(3)
    with monkeypatch.context() as patch:
        disk_with_room_for(0, patch)
        back_up_daily()
    page = team.get("home").text
    assert (len(dailies()), "backup failed" in page, "disk is full" in page) == (2, True, True)
    assert "backup failed" not in team.get("home", by=team.reviewer).text
    back_up_daily()
    assert "backup failed" not in team.get("home").text


def test_a_lost_file_is_named_and_stops_nothing(team):
    lost = team.project.lexicons.get().original
    Path(lost.path).unlink()
    back_up_daily()
    assert (len(dailies()), lost.name in team.get("home").text) == (1, True)


def test_a_file_removed_during_the_backup_is_no_loss(team, monkeypatch):
    write_tables, lexicon = backup._write_tables, team.project.lexicons.get()

    def and_remove_a_file(archive):
        written = write_tables(archive)
        lexicon.original.delete()
        return written

    monkeypatch.setattr(backup, "_write_tables", and_remove_a_file)
    back_up_daily()
    assert (len(dailies()), daily_backups.health) == (1, daily_backups.Health())
