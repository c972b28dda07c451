import json
import shutil
import zipfile
from pathlib import Path

from tests.site import Site, wait_until
from tests.system.conftest import DEMO

SAMPLE = Path(__file__).with_name("format-1.zip")
"""A small site as the first format stored it. Every later version must open it whole: never regenerate it."""


def contents(site):
    site.rld("backup", path := site.folder / "check.zip")
    with zipfile.ZipFile(path) as archive:
        return {
            name: [json.loads(line) for line in archive.open(name)] if name.endswith(".jsonl") else archive.read(name)
            for name in archive.namelist()
        }


def test_a_sqlite_site_restores_identically_into_the_database_under_test(site, tmp_path):
    with Site(tmp_path / "source", postgres="") as source:
        source.rld("restore", SAMPLE)
        before = contents(source)
        site.rld("restore", source.folder / "check.zip")
    assert contents(site) == before


def test_restore_refuses_to_overwrite(project):
    assert "already has data" in project.run("restore", SAMPLE).stderr
    assert project.ask("Project.objects.get().name") == "p"


def with_a_wrong_version_byte(data):
    place = data.index(b"PK\x01\x02") + 6
    return data[:place] + b"\xff" + data[place + 1 :]


def test_a_damaged_archive_is_refused_and_leaves_the_site_empty(site):
    data = SAMPLE.read_bytes()
    damaged = {
        "cut.zip": data[:-200],
        "overwritten.zip": data[:9000] + b"xxxx" + data[9004:],
        "version.zip": with_a_wrong_version_byte(data),
    }
    for name, content in damaged.items():
        (site.folder / name).write_bytes(content)
        assert "damaged" in site.run("restore", name).stderr, name
    site.rld("restore", SAMPLE)


def test_a_restored_site_gives_the_ids_that_the_original_would(project, tmp_path):
    project.rld("new_project", "gone", "--lexicon", DEMO / "lexicon.tsv")
    project.ask("Project.objects.filter(name='gone').delete()")
    project.rld("backup", backup := tmp_path / "backup.zip")
    with Site(tmp_path / "other") as other:
        other.migrated().rld("restore", backup)
        other.rld("new_project", "next", "--lexicon", DEMO / "lexicon.tsv")
        assert other.ask("Project.objects.get(name='next').pk") == 3


def test_a_daily_backup_is_restored_with_the_files_beside_it(project, tmp_path):
    project.start()
    (daily,) = wait_until(lambda: list(project.data.glob("backups/daily-*.zip")))
    with Site(tmp_path / "other") as other:
        assert "Copy that too" in other.migrated().run("restore", shutil.copy(daily, tmp_path)).stderr
        other.rld("restore", daily)
        assert other.rld("funnel", "p") == project.rld("funnel", "p")
