"""What a run says of itself, and what a researcher can add to it and take from it."""

import io

import pandas as pd
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from sklearn.tree import DecisionTreeClassifier

from classifier.trials import score
from rld_curation.gold.releases import freeze
from rld_curation.gold.standard import gold_levels
from rld_curation.projects.actions import change_settings
from rld_curation.refusal import Refusal
from rld_curation.training import actions
from rld_curation.training.feature_sheets import read_features, values_for
from rld_curation.training.themes import themes_of


def trained(team, **options):
    run = actions.retrain(team.reviewer, **options)
    team.work("training")
    return team.project.runs.get(pk=run.pk)


def downloaded(team, name, run):
    content = team.get(name, run.pk, export="csv").getvalue()
    return pd.read_csv(io.BytesIO(content), keep_default_na=False, na_values=[""], dtype={"theme": str})


def test_new_themes_lead_the_report_and_the_home_page(demo):
    run = trained(demo)
    on_new_themes = run.report["models"][run.report["best"]]["new_themes"]
    for page in (demo.get("run", run.pk).text, demo.get("home").text):
        assert f"{on_new_themes['accuracy']:.3f}" in page.partition("Accuracy on new themes")[2][:50]
        assert "Always answering the commonest level" in page
    assert "B2 means B2 or above" in demo.get("run", run.pk).text
    assert all(each.low <= each.level <= each.high for each in run.predictions.all())


def test_books_without_sections_cannot_tell(demo):
    trained(demo)
    demo.project.lines.update(section=demo.project.lines.first().section)
    page = demo.get("run", trained(demo).pk).text
    assert "too few themes" in page and "Since the last run" not in page
    assert "Accuracy on new themes" not in demo.get("home").text


def test_a_large_chapter_counts_as_its_sections(team):
    rows = {"chat": "4.1", "chien": "6.1", "maison": "6.1", "table": "6.2", "école": "6.3", "serveur": "0"}
    team.import_("level,section,entry,pos\n" + "".join(f"A1,{code},{word},nom\n" for word, code in rows.items()))
    team.type("chat", level="B1", section="6.2")
    themes = {lemma: theme for (lemma, _tag), theme in themes_of(freeze(team.reviewer, "v1")).items()}
    assert themes == {"chat": "4", "chien": "6.1", "maison": "6.1", "table": "6.2", "école": "6.3"}


def test_the_downloads_give_a_notebook_the_same_folds(demo):
    run = trained(demo, seed=3)
    tree = run.report["models"]["tree"]
    estimator = DecisionTreeClassifier(random_state=3, **tree["params"])
    scores = score(estimator, downloaded(demo, "run_words", run), seed=3)
    answers = downloaded(demo, "run_out_of_fold", run).query("protocol == 'new_themes'")
    assert scores["accuracy"] == tree["accuracy"]
    assert scores["new_themes"]["accuracy"] == (answers["tree"] == answers["level"]).mean()
    assert set(answers["fold"]) == {1, 2, 3, 4, 5}


def test_a_run_with_extra_features_is_compared_with_one_without(demo):
    assert "two finished runs" in demo.get("compare_runs").text
    plain, gold = trained(demo), gold_levels(demo.project.links.all())
    rows = "".join(f"{lemma};{tag};-{int(level, 16) % 14},5;x\n" for (lemma, tag), level in gold.items())
    sheet = SimpleUploadedFile("âges.csv", f"Mes mesures\n\nLemme;Nature;Âge;Note\n{rows}".encode("cp1252"))
    demo.post("start_run", dataset="all", seed=0, features=sheet)
    demo.work("training")
    context = demo.get("compare_runs").context
    old, new = context["runs"]
    assert (old, list(new.report["extra_features"])) == (plain, ["age"])
    difference = context["comparison"].differences["mae"]
    assert difference["mean"] == pytest.approx(new.best["mae"] - old.best["mae"])
    assert difference["high"] < 0


def test_runs_with_different_levels_get_no_paired_test(demo):
    change_settings(demo.lead, books_complete=True)
    trained(demo)
    trained(demo, dataset="a-b2-c")
    assert "cannot be compared" in demo.get("compare_runs").text


def test_a_value_without_a_tag_is_for_every_tag():
    features = read_features(b"lemma,tag,n\nferme,,1\nferme,adj,-2\nchat,,NA\n", "fr")
    assert values_for(features["n"], [("ferme", "NOM"), ("ferme", "ADJ"), ("chat", "NOM")]) == [1, -2, None]


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("terme,n\nchat,1", "header “lemma”"),
        ("lemma,gloss\nchat,cat", "columns of numbers"),
        ("lemma,n\nchat,1\nchien,2\nlait,deux", "Row 4 has “deux”"),
        ("lemma,n\nchat,1\nChat,2", "Row 3 .* second value"),
        ("lemma,Freq,freq\nchat,1,2", "Two columns are named"),
        ('lemma,n\nchat,"12,345"\nchien,987', "decimals or thousands"),
        ("lemma,n\nzzz,1", "no word of the gold standard"),
    ],
)
def test_a_bad_sheet_of_features_starts_nothing(demo, sheet, message):
    with pytest.raises(Refusal, match=message):
        actions.retrain(demo.reviewer, features=sheet.encode())
    assert not demo.project.runs.exists()
