import stat

from tests.site import Site, Visitor, wait_until
from tests.system.conftest import DEMO


def open_to_others(folder):
    return {path.name for path in [folder, *folder.iterdir()] if stat.S_IMODE(path.stat().st_mode) & 0o077}


def test_a_folder_that_exists_already_is_made_private(site):
    site.data.mkdir(mode=0o755)
    site.rld("new_project", "p", "--lexicon", DEMO / "lexicon.tsv")
    assert open_to_others(site.start().data) == set()


def test_in_a_folder_that_holds_other_things_only_the_sites_own_are_closed(site):
    for path in [site.migrated().data, *site.data.iterdir()]:
        path.chmod(0o755)
    (site.data / "notes.txt").touch(mode=0o644)
    site.rld("new_project", "p", "--lexicon", DEMO / "lexicon.tsv")
    assert open_to_others(site.start().data) == {"data", "notes.txt"}


def test_jobs_run_with_a_relative_data_folder(tmp_path):
    with Site(tmp_path, RLD_DATA_DIR="data") as site:
        site.migrated().rld("new_project", "p", "--lexicon", DEMO / "lexicon.tsv")
        site.add_people(lead=3)
        lead = Visitor(site.start().url, "lead")
        lead.upload("/projects/1/imports/", "file", DEMO / "entries.csv")
        assert wait_until(lambda: "Import this file" in lead.get("/projects/1/imports/1/"), 60)


def test_commands_that_create_nothing_create_no_site_and_replace_no_backup(project):
    good = project.folder / "good.zip"
    assert "projects 1, lines 566" in project.rld("backup", good)
    before = good.read_bytes()
    project.env["RLD_DATA_DIR"] = str(mistyped := project.folder / "dtaa")
    for command in (["backup", good], ["funnel", "p"], ["changepassword", "lead"], ["restore", "missing.zip"]):
        result = project.run(*command)
        assert (result.returncode, len(result.stderr.splitlines())) == (1, 1), result.stderr
    assert (good.read_bytes() == before, mistyped.exists()) == (True, False)
