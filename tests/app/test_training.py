import io
import zipfile

import pytest

from rld_curation.jobs import running
from rld_curation.jobs.models import Job
from rld_curation.projects.actions import change_settings
from rld_curation.refusal import Refusal
from rld_curation.training import actions, insights
from rld_curation.training.words import words_of
from tests.app.team import opened, records
from tests.lexicon import lexicon_file


@pytest.fixture
def run(demo):
    demo.post("start_run", dataset="a-b2", seed=1)
    demo.work("training")
    return demo.project.runs.get()


def test_too_little_data_says_how_much_is_needed(team):
    team.type("chat")
    assert "at least 15 gold words" in team.post("start_run", dataset="a-b2", seed=0).text
    assert not team.project.releases.exists()


def test_retraining_freezes_a_release_reports_and_grades_the_whole_lexicon(demo, run):
    assert {"majority", "first_occ", "most_freq", "tree", "svm", "boosting"} < set(run.report["models"])
    assert len(records(opened(demo.export("predictions")).active)) == run.release.lexicon.rows
    assert "Errors by category" in demo.get("run", run.pk).text
    assert {"models", "confusion", "ablation", "by_section"} < set(opened(demo.get("run_tables", run.pk)).sheetnames)
    assert rb"\toprule" in demo.get("run_tables", run.pk, export="tex").getvalue()
    assert demo.get("run_figure", run.pk, "confusion", "pdf").getvalue().startswith(b"%PDF")
    assert "schema.json" in zipfile.ZipFile(io.BytesIO(demo.get("run_model", run.pk).getvalue())).namelist()


def test_the_same_release_and_seed_give_the_same_result(demo, run):
    again = actions.retrain(demo.reviewer, "a-b2", seed=1)
    demo.work("training")
    again.refresh_from_db()
    assert (again.release, again.report) == (run.release, run.report)
    assert "Since the last run" in demo.get("run", again.pk).text


def test_the_home_page_says_when_gold_has_changed(demo, run):
    assert not demo.get("home").context["is_stale"]
    demo.post("approve", decision=[each.pk for each in demo.project.decisions.pending()])
    assert "has changed since this run" in demo.get("home").text


def test_a_cancelled_or_abandoned_run_can_be_started_again(demo):
    run = actions.retrain(demo.reviewer)
    demo.post("cancel_job", run.job_id)
    demo.work("training")
    assert "Cancelled" in demo.get("run", run.pk).text
    Job.objects.filter(pk=run.job_id).update(state="running")  # As a killed worker leaves it.
    run.job.stop_file.unlink()
    running.fail_abandoned(Job.objects.all())
    assert "interrupted" in demo.get("run", run.pk).text
    demo.post("restart_job", run.job_id)
    demo.work("training")
    assert demo.project.runs.latest_model() == run


def test_absent_means_c_only_once_the_books_are_complete(demo):
    with pytest.raises(Refusal, match="complete"):
        actions.retrain(demo.reviewer, "a-b2-c")
    change_settings(demo.lead, books_complete=True)
    demo.post("freeze", name="complete")
    demo.post("start_run", release=demo.project.releases.get().pk, dataset="a-b2-c", seed=0)
    demo.work("training")
    study = demo.project.runs.get()
    assert study.report["levels"][-1] == "C"
    assert "not reproduced" in demo.get("run", study.pk).text


def test_links_not_for_training_and_excluded_anomalies_are_not_learnt_from(demo):
    first, second, *_ = insights.anomalies(demo.project)
    place = {"book": demo.book().pk, "section": demo.section().pk}
    demo.post("settle_anomaly", add=f"{first.tag}:{first.lemma}", **place)
    demo.post("settle_anomaly", exclude=f"{second.tag}:{second.lemma}", **place)
    assert first not in insights.anomalies(demo.project)
    demo.decide("assis", "assis ADJ", "ADJ", for_training=False)
    words = words_of(actions.retrain(demo.reviewer).release)
    assert set(words[~words.usable].lemma) == {"assis", second.lemma}


def test_families_and_coverage(team, tmp_path):
    team.type("chat")
    team.type("virgule")
    tables = team.get("coverage").context["tables"]
    assert tables["sections"] == [{"name": "4.1 Lieux", "total": 2, "covered": 1, "share": 0.5}]
    extra = [("heureux", "9", "ADJ"), ("malheureux", "3", "ADJ")]
    team.confirm("switch_lexicon", team.load(lexicon_file(tmp_path, extra=extra)).pk)
    team.type("heureux", "ADJ")
    team.type("malheureux", "ADJ", "B1")
    assert insights.split_families(team.project) == [[("A1", "heureux"), ("B1", "malheureux")]]
