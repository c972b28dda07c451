import json
import zipfile
from pathlib import Path

import pytest

from rld_curation.workspace import site as upkeep
from tests.site import Site, Visitor, wait_until

SAMPLE = Path(__file__).with_name("format-1.zip")
"""A small site as the first format stored it. Every later version must open it whole: never regenerate it."""


def contents(site):
    site.rld("backup", path := site.folder / "check.zip")
    with zipfile.ZipFile(path) as archive:
        return {
            name: [json.loads(line) for line in archive.open(name)] if name.endswith(".jsonl") else archive.read(name)
            for name in archive.namelist()
        }


def test_the_stored_sample_of_the_first_format_opens_whole(site):
    site.rld("restore", SAMPLE)
    stored = json.loads(zipfile.ZipFile(SAMPLE).read("manifest.json"))
    restored = json.loads(contents(site)["manifest.json"])
    assert all(
        table["rows"] and restored["tables"][name]["rows"] == table["rows"] for name, table in stored["tables"].items()
    )
    assert restored["files"] == stored["files"]
    lead = Visitor(site.start().url, "lead")
    for address, text in (
        ("entries/?q=serveuse", "Boire et manger"),
        ("runs/1/", "Majority"),
        ("pages/1/", "scan"),
        ("gold/", "A1"),
    ):
        assert text in lead.get(f"/projects/1/{address}")
    wait_until(lambda: any(site.data.glob("backups/daily-*.zip")))
    assert "best" in site.rld("train", "Demo", "--json")


def test_a_sqlite_site_restores_identically_into_the_database_under_test(site, tmp_path):
    with Site(tmp_path / "source", postgres="") as source:
        source.rld("restore", SAMPLE)
        before = contents(source)
        site.rld("restore", source.folder / "check.zip")
    assert contents(site) == before


def test_restore_refuses_to_overwrite(project):
    assert "already has data" in project.run("restore", SAMPLE).stderr
    assert project.ask("Project.objects.get().name") == "p"


@pytest.mark.parametrize("damage", [lambda data: data[:-200], lambda data: data[:9000] + b"xxxx" + data[9004:]])
def test_a_damaged_archive_is_refused_and_leaves_the_site_empty(site, damage):
    (site.folder / "damaged.zip").write_bytes(damage(SAMPLE.read_bytes()))
    assert "damaged" in site.run("restore", "damaged.zip").stderr
    site.rld("restore", SAMPLE)


def test_a_backup_is_taken_before_migrating(project, tmp_path):
    project.rld("migrate", "training", "zero")
    funnel = project.rld("funnel", "p")
    (backup,) = (project.data / "backups").glob("before-upgrade-*.zip")
    with Site(tmp_path / "other") as other:
        other.rld("restore", backup)
        assert other.rld("funnel", "p") == funnel


def test_daily_backups_are_taken_once_and_the_oldest_dropped(transactional_db, settings, tmp_path):
    settings.BACKUP_DIR = tmp_path
    for day in range(10, 30):
        (tmp_path / f"daily-2000-01-{day}.zip").touch()
    upkeep.back_up_daily()
    upkeep.back_up_daily()
    kept = sorted(tmp_path.iterdir())
    assert (len(kept), kept[0].name) == (upkeep.DAILY_BACKUPS_KEPT, "daily-2000-01-17.zip")
    assert zipfile.ZipFile(kept[-1]).testzip() is None
