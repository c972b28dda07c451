"""Sites that the first release stored. Never regenerate these archives.

`format-1.zip` has a row in every table. `format-1-damaged.zip` has three projects in which that release's faults lost
decisions and lines, and a fourth whose history only looks like theirs.
"""

import json
import zipfile
from pathlib import Path

import pytest

from tests.site import Site, Visitor, wait_until
from tests.system.test_backups import SAMPLE, contents

DAMAGED = Path(__file__).with_name("format-1-damaged.zip")
on_one_worker = pytest.mark.xdist_group("upgraded")  # Which then upgrades that site once.


def lay_out(site, archive):
    """A data folder and a database as that release left them: restored, and not migrated."""
    code = f"""
from pathlib import Path
from rld_curation.workspace.restore import restore_backup
from rld_curation.workspace.site import prepare_folder
prepare_folder()
restore_backup(Path({str(archive)!r}))
"""
    site.rld("shell", "--no-imports", "-c", code)


def test_a_backup_opens_whole_even_in_a_site_that_has_been_started(site):
    site.migrated().start().kill()
    site.rld("restore", SAMPLE)
    stored = json.loads(zipfile.ZipFile(SAMPLE).read("manifest.json"))
    restored = json.loads(contents(site)["manifest.json"])
    grown = {name for name, table in stored["tables"].items() if restored["tables"][name]["rows"] != table["rows"]}
    assert (grown, restored["files"]) == ({"jobs.job"}, stored["files"])  # The candidates are ranked again.
    lead = Visitor(site.start().url, "lead")
    for address, text in (
        ("entries/?q=serveuse", "Boire et manger"),
        ("runs/1/", "Majority"),
        ("pages/1/", "scan"),
        ("gold/", "A1"),
    ):
        assert text in lead.get(f"/projects/1/{address}")
    assert "upgrade" not in lead.get("/projects/1/")
    wait_until(lambda: any(site.data.glob("backups/daily-*.zip")))
    assert "best" in site.rld("train", "Demo", "--json")


def test_a_backup_is_taken_before_migrating(site, tmp_path):
    lay_out(site, SAMPLE)
    funnel = site.rld("funnel", "Demo")
    (backup,) = (site.data / "backups").glob("before-upgrade-*.zip")
    with zipfile.ZipFile(backup) as taken, zipfile.ZipFile(SAMPLE) as sample:
        assert set(taken.namelist()) == set(sample.namelist())
    with Site(tmp_path / "other") as other:
        other.rld("restore", backup)
        assert other.rld("funnel", "Demo") == funnel


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("upgraded")) as site:
        lay_out(site, DAMAGED)
        site.lead = Visitor(site.start().url, "lead")
        yield site


def gold(site, project):
    links = f"Link.objects.in_gold().filter(project={project}).order_by('-level')"
    return dict(site.ask(f"{links}.values_list('lemma', 'level')"))


@on_one_worker
def test_lost_decisions_apply_again(upgraded):
    levels = gold(upgraded, 1)
    assert [levels[lemma] for lemma in ("serveur", "serveuse", "vacance", "cuisinier")] == ["A1", "B1", "A1", "A2"]
    assert "reverted by lead" in upgraded.lead.get("/projects/1/decisions/?show=reverted")
    assert "chat" in upgraded.lead.get("/projects/3/conflicts/")


@on_one_worker
def test_lost_lines_count_again_and_no_id_is_given_twice(upgraded):
    lines = "Line.objects.counted().filter(project=2).in_printed_order().values_list('book__level', 'text')"
    assert [" ".join(line) for line in upgraded.ask(lines)][:5] == [
        "A1 chat",
        "A1 lait",
        "A1 maison",
        "A2 zèbre",
        "A2 chat",
    ]
    added = upgraded.ask("Event.objects.filter(verb__in=['typed', 'imported']).values_list('line_id', flat=True)")
    assert len(added) == len(set(added))
    assert upgraded.ask("Mention.objects.filter(line__project=2).values_list('line__text', flat=True)") == ["table"]


@on_one_worker
def test_the_lead_is_shown_what_came_back_and_what_could_not(upgraded):
    assert sorted(
        map(tuple, upgraded.ask("UpgradeNote.objects.exclude(project=4).values_list('kind', 'subject')"))
    ) == [
        ("code_astray", "6.12"),
        ("decision_back", "serveuse NOM"),
        ("decision_kept", "vacances NOM"),
        ("decision_lost", "lunettes NOM"),
        ("line_back", "chat"),
        ("line_back", "lait"),
        ("line_back", "maison"),
        ("line_dropped", "chat"),
        ("no_lexicon", "chat"),
        ("own_sign_off", "B1 4.3"),
        ("unticked", "boulangrie NOM"),
    ]
    home = upgraded.lead.get("/projects/2/")
    assert ("See what the upgrade found" in home, "Reassign the blind typings" in home) == (True, True)
    assert "lunettes NOM" in upgraded.lead.get("/projects/1/upgrade/")


@on_one_worker
def test_releases_and_marks_are_as_they_were(upgraded):
    name, books = upgraded.ask("Release.objects.values_list('project_name', 'books').get(project=1)")
    assert (name, [book["level"] for book in books]) == ("decisions", ["A1", "A2", "B1"])
    assert upgraded.ask("Line.objects.filter(read_kind='open').order_by('pk').values_list('kind', flat=True)") == [
        "",
        "open",
    ]


@on_one_worker
def test_nothing_comes_back_that_a_person_removed_or_overruled(upgraded):
    assert gold(upgraded, 4) == {
        "ami": "A1",
        "boulangerie": "B1",
        "chat": "A2",
        "lait": "A2",
        "maison": "A1",
        "serveur": "A1",
        "table": "B1",
        "vacance": "A1",
    }
    assert upgraded.ask("Line.objects.counted().filter(project=4).count()") == 10
    assert upgraded.ask("Decision.objects.filter(project=4, link__term__key='amie', status='replaced').count()") == 0
    marks = "gold_grades(Release.objects.get(project=4).terms.all())['serveur', 'NOM']"
    assert upgraded.ask(marks, "from rld_curation.gold.standard import gold_grades") == ["A1", True]
