"""The Predictions and Surprises pages, and their exports."""

import pytest
from django.core.files.base import ContentFile

from rld_curation.entries.actions.lines import delete_lines
from rld_curation.gold.releases import freeze
from rld_curation.projects.actions import change_settings
from rld_curation.reconciliation.actions.expert_levels import approve, propose_level
from rld_curation.reconciliation.actions.lexicon import approve_correction, propose_correction
from rld_curation.scans.models import Page
from rld_curation.training.actions import retrain
from rld_curation.training.insights import anomalies
from tests.app.team import opened, records
from tests.lexicon import lexicon_file

FIELDS = ("lemma", "level", "probability", "gold_level", "held_out_level", "held_out_probability")
PREDICTED = [
    ("chat", "A1", 0.3, "A1", "B1", 0.1),
    ("chien", "A2", 0.9, "A1", "A2", 0.2),
    ("lait", "A1", 0.9, "A1", "A1", 0.8),
    ("jardin", "A2", 0.6, "", "", None),
    ("zèbre", "B2", 0.4, "", "", None),
]


@pytest.fixture
def run(team):
    for text in ("chat", "chien", "lait"):
        team.type(text)
    report = {"levels": ["A1", "A2", "B1", "B2"]}
    run = team.project.runs.create(
        release=freeze(team.reviewer, "v1"), kind="retrain", dataset="a-b2", seed=0, is_done=True, report=report
    )
    for values in PREDICTED:
        run.predictions.create(tag="NOM", low="A1", high="B2", **dict(zip(FIELDS, values, strict=True)))
    return run


def listed(team, view, **query):
    rows = team.get(view, by=team.annotator, **query).context["rows"]
    return [(each.word[0], each.gold_level) for each, _entries in rows]


def exported(team, view, **query):
    return records(opened(team.get(view, export="xlsx", **query)).active)


def move(team, text, level):
    team.correct(team.project.lines.get(text=text), book_id=team.book(level).pk)


def test_the_least_certain_are_the_words_that_have_no_level(team, run):
    assert listed(team, "predictions", sort="uncertain") == [("zèbre", ""), ("jardin", "")]
    assert [row["lemma"] for row in exported(team, "predictions", sort="uncertain")] == ["zèbre", "jardin"]
    proposal = propose_level(team.annotator, "zèbre", "NOM", "B1")
    assert "waiting for review" in team.get("predictions", sort="uncertain").text
    approve(team.reviewer, [proposal.pk])
    team.type("jardin")
    assert listed(team, "predictions", sort="uncertain") == []
    assert "in force" in team.get("predictions", q="zebre").text


def test_the_level_in_the_books_is_todays(team, run):
    move(team, "chat", "B2")
    delete_lines(team.annotator, [team.project.lines.get(text="chien").pk])
    team.type("jardin", level="A2")
    today = {"chat": "B2", "chien": "", "lait": "A1", "jardin": "A2", "zèbre": ""}
    assert dict(listed(team, "predictions")) == today
    rows = records(opened(team.export("predictions")).active)
    assert {row["lemma"]: row["gold_level"] or "" for row in rows} == today


def test_the_export_has_the_range_and_says_which_level_is_open(team, run):
    first, *_others, last = exported(team, "predictions")
    assert list(first) == ["lemma", "tag", "level", "probability", "gold_level", "low", "high", "or_above"]
    assert (first["or_above"], last["or_above"], last["low"], last["high"]) == ("no", "yes", "A1", "B2")


def test_predictions_follow_a_correction_and_outlive_a_switch(team, run, tmp_path):
    propose_correction(team.annotator, "zèbre", "NOM", "okapi", "NOM")
    approve_correction(team.reviewer, team.project.corrections.get().pk)
    assert listed(team, "predictions", q="okapi") == [("okapi", "")]
    team.confirm("switch_lexicon", team.load(lexicon_file(tmp_path, "other.tsv", without=["jardin", "chat"])).pk)
    assert listed(team, "predictions", sort="uncertain") == [("okapi", "")]
    assert "no longer in the lexicon" in team.get("predictions", q="jardin").text
    assert listed(team, "surprises") == [("chien", "A1")]


def test_a_surprise_is_marked_once_moved_and_leaves_once_the_model_agrees(team, run):
    assert listed(team, "surprises") == [("chat", "A1"), ("chien", "A1")]
    move(team, "chat", "A2")
    assert "was A1" in team.get("surprises").text
    rows = [(row["lemma"], row["gold_level"], row["held_out_probability"]) for row in exported(team, "surprises")]
    assert rows == [("chien", "A1", 0.2), ("chat", "A2", None)]
    move(team, "chat", "B1")
    delete_lines(team.annotator, [team.project.lines.get(text="chien").pk])
    assert "The model agrees with the books" in team.get("surprises").text


@pytest.mark.parametrize("view", ["predictions", "surprises"])
def test_a_word_links_to_its_line_and_its_scan(team, run, view):
    line, scan = team.project.lines.get(text="chat"), team.project.scans.create(book=team.book(), page_count=1)
    page = Page.objects.create(scan=scan, index=0, width=9, height=9, is_read=True, image=ContentFile(b"x", "x.jpg"))
    box = {"left": 0, "top": 0, "width": 5, "height": 5}
    page.lines.create(position=0, text="chat", role="entry", block=0, is_doubtful=False, line=line, **box)
    text = team.get(view, by=team.annotator).text
    assert f'href="{team.url("line", line.pk)}"' in text
    assert f'href="{team.url("scan_page", page.pk)}"' in text


@pytest.mark.parametrize("trained_as", ["C", "C1"])
def test_c_is_the_right_answer_for_a_c1_word(team, run, trained_as):
    team.project.books.filter(level="A1").update(level="C1")
    team.project.links.update(level="C1")
    run.predictions.filter(lemma="chat").update(gold_level=trained_as, held_out_level="C")
    assert "chat" not in dict(listed(team, "surprises"))


def test_after_a_run_with_level_c_it_is_a_filter_and_surprises_are_printed_words(demo):
    change_settings(demo.lead, books_complete=True)
    demo.correct(demo.project.lines.get(text="avoir"), book_id=demo.book("B2").pk)
    retrain(demo.reviewer, "a-b2-c")
    demo.work("training")
    assert '<option value="C" selected>' in demo.get("predictions", level="C").text
    assert {row["level"] for row in exported(demo, "predictions", level="C")} == {"C"}
    assert all(row["gold_level"] not in (None, row["held_out_level"]) for row in exported(demo, "surprises"))
    assert ("avoir", "B2") in listed(demo, "surprises")[:5]


def test_the_next_run_learns_from_an_expert_level_and_does_not_call_it_printed(demo):
    row = anomalies(demo.project)[0]
    approve(demo.reviewer, [propose_level(demo.annotator, *row.word, "B2").pk])
    run = retrain(demo.reviewer)
    demo.work("training")
    assert run.predictions.get(lemma=row.lemma, tag=row.tag).held_out_level
    assert (row.lemma, "") in listed(demo, "predictions", q=row.lemma)
    assert row.word not in [(each["lemma"], each["tag"]) for each in exported(demo, "surprises")]
