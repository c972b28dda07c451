import csv
import json
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from tests.shared import shared
from tests.system.conftest import DEMO


def test_a_refusal_is_one_message_and_changes_nothing(project):
    (project.folder / "bad.csv").write_text("level,entry\nZ9,chat")
    before = project.rld("funnel", "p", "--json")
    for arguments, cause in [
        (("funnel", "other"), "no project named"),
        (("new_project", "p", "--lexicon", DEMO / "lexicon.tsv"), "already"),
        (("new_project", "q", "--lexicon", "bad.csv"), "not a graded lexicon"),
        (("new_project", "q", "--lexicon", DEMO / "lexicon.tsv", "--vectors", "bad.csv"), "No vectors"),
        (("import_entries", "p", "missing.csv"), "No such file"),
        (("import_entries", "p", "bad.csv"), "row 2"),
        (("export_sheet", "p", "gold", "gold.pdf"), "XLSX, CSV or TSV"),
        (("export_sheet", "p", "predictions", "p.csv"), "Train a model first"),
        (("train", "p", "--dataset", "a-b2-c"), "complete"),
        (("read_scan", "p", "bad.csv"), "PDF"),
        (("backup", "missing/backup.zip"), "No such file"),
    ]:
        result = project.run(*arguments)
        assert result.returncode and cause in result.stderr and "Traceback" not in result.stderr, arguments
    assert project.rld("funnel", "p", "--json") == before
    assert project.ask("Project.objects.count()") == 1


def test_the_funnel_and_the_sheets_agree(project):
    funnel = json.loads(project.rld("funnel", "p", "--json"))
    assert list(funnel) == ["entries", "distinct", "exact", "linked", "with_l1"]
    project.rld("export_sheet", "p", "gold", "gold.CSV")
    with (project.folder / "gold.CSV").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert (len(rows), list(rows[0])[:3]) == (funnel["linked"], ["lemma", "tag", "level"])


def test_suggest_meets_its_targets_on_the_labelled_cases(site):
    cases = shared("cases/matching.tsv")
    site.migrated().rld(
        "new_project", "p", "--lexicon", shared("data/FleLex_TT.csv"), "--l1", shared("data/Lexique383.txt.gz")
    )
    scorer = [sys.executable, shared("score_matching.py"), cases]
    score = subprocess.run(scorer, input=site.rld("suggest", "p", cases), text=True, capture_output=True)
    assert score.returncode == 0, score.stdout


def test_train_gives_the_expected_figures_on_expert_levels(site):
    site.migrated().rld("new_project", "es", "--language", "es", "--lexicon", shared("data/ELELex.tsv"))
    site.rld("import_entries", "es", shared("data/es-rld-words.csv"))
    result = json.loads(site.rld("train", "es", "--dataset", "a-b2", "--json"))
    accuracy = {name: scores["accuracy"] for name, scores in result["models"].items()}
    expected = {"majority": 0.39, "first_occ": 0.27, "most_freq": 0.42, "tree": 0.49, "svm": 0.49, "boosting": 0.49}
    assert {name: accuracy[name] for name in expected} == pytest.approx(expected, abs=0.012)
    assert result["models"][result["best"]]["mae"] <= 0.64
    assert result["models"]["ordinal"]["new_themes"]["accuracy"] == pytest.approx(0.484, abs=0.015)


def test_a_data_folder_that_cannot_be_made_is_explained(site):
    site.data.touch()
    assert "The data folder cannot be used" in site.run("new_project", "p", "--lexicon", DEMO / "lexicon.tsv").stderr


def test_the_development_mode_shows_djangos_error_pages_to_this_machine_only(site):
    assert "this machine only" in site.migrated().run("serve", "--dev", "--host", "0.0.0.0").stderr
    with pytest.raises(HTTPError, match="404") as missing:
        urlopen(f"{site.start('--dev').url}/nowhere/")
    assert "URLconf" in missing.value.read().decode()


@pytest.mark.parametrize(("language", "lexicon"), [("fr", "FleLex_TT.csv"), ("es", "ELELex.tsv")])
def test_suggest_reads_hard_lines_as_they_are_meant(site, language, lexicon):
    lexique = ["--l1", shared("data/Lexique383.txt.gz")] if language == "fr" else []
    site.migrated().rld("new_project", "p", "--language", language, "--lexicon", shared(f"data/{lexicon}"), *lexique)
    cases = shared(f"cases/reading-{language}.tsv")
    scorer = [sys.executable, shared("score_reading.py"), cases]
    score = subprocess.run(scorer, input=site.rld("suggest", "p", cases), text=True, capture_output=True)
    assert score.returncode == 0, score.stdout


def test_an_import_maps_values_leaves_out_problems_and_can_be_a_dry_run(project):
    (file := project.folder / "list.csv").write_text("level,entry,pos\nA1,zut,be-verb\nN/A,flûte,nom")
    options = ["import_entries", "p", file, "--value", "pos:be-verb=VER", "--skip-problems"]
    for more in (["--dry-run"], []):
        result = project.run(*options, *more)
        assert result.stdout.startswith("1 new") and "row 3" in result.stderr
    assert project.ask("Batch.objects.count()") == 2
