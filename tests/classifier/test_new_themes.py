"""Scores on whole themes held out, ranges, and what a paper's reviewer asks for."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import cohen_kappa_score
from sklearn.tree import DecisionTreeClassifier

from classifier.datasets import select
from classifier.folds import split_by_theme
from classifier.levels import distance, ranks
from classifier.ranges import Ranges
from classifier.retraining import retrain
from classifier.trials import score
from classifier.uncertainty import paired
from classifier.vectors import Vectors
from tests.classifier.words import simulated


def themed(count=10):
    words = simulated()
    return words.assign(theme=[f"t{place % count}" for place in range(len(words))])


@pytest.fixture(scope="module")
def outcome():
    return retrain(themed())


@pytest.mark.parametrize("seed", range(5))
def test_no_theme_and_no_lemma_is_on_both_sides_of_a_fold(seed):
    random, words = np.random.default_rng(seed), simulated(seed=seed)
    words["theme"] = random.choice([*"abcdefgh", None, ""], len(words))
    words["lemma"] = random.choice(words["lemma"], len(words))
    data = select(words)
    folds = split_by_theme(data)
    assert sorted(np.concatenate([fold.test for fold in folds])) == list(range(len(data.gold)))
    for train, test in folds:
        assert not set(data.themes.iloc[train].dropna()) & set(data.themes.iloc[test].dropna())
        assert not set(data.lemmas[train]) & set(data.lemmas[test])


@pytest.mark.parametrize(
    "words",
    [
        simulated(),
        themed(4),
        themed().assign(theme=lambda words: words["theme"].where(words.index % 3 == 0, "most")),
        themed().assign(theme=lambda words: words["theme"].where(words["level"] != "A1", "all of A1")),
    ],
    ids=["no themes", "four", "one has most words", "one has a whole level"],
)
def test_too_few_themes_give_no_figure(words):
    report = retrain(words).report
    assert report["themes"] == 0
    assert {model["new_themes"] for model in report["models"].values()} == {None}


def test_a_model_that_only_knows_a_words_neighbours_is_found_out():
    random, words = np.random.default_rng(0), simulated(dict.fromkeys(["A1", "A2", "B1", "B2"], 100), absent=0)
    theme = np.arange(len(words)) // 10
    words = words.assign(theme=theme, **{name: random.random(len(words)) for name in words.filter(like="freq_")})
    matrix = random.normal(size=(40, 64))[theme] + random.normal(0, 0.2, (len(words), 64))
    vectors = Vectors(words["lemma"].to_numpy(dtype=str), matrix.astype(np.float32), random.permutation(len(words)))
    ordinal = retrain(words, vectors=vectors).report["models"]["ordinal"]
    assert ordinal["accuracy"] > 0.9
    assert ordinal["new_themes"]["accuracy"] < 0.45


def test_the_reports_figures_can_be_recomputed_from_the_held_out_answers(outcome):
    answers, report = outcome.out_of_fold, outcome.report
    assert answers.groupby(["protocol", "repeat"]).size().tolist() == [200] * 6
    by_theme = answers[answers["protocol"] == "new_themes"]
    assert by_theme.groupby("theme")["fold"].nunique().tolist() == [1] * 10
    for name, scores in report["models"].items():
        gold, predicted = ranks(by_theme["level"]), ranks(by_theme[name])
        assert scores["new_themes"]["accuracy"] == np.mean(gold == predicted)
        assert scores["new_themes"]["within_one"] == np.mean(abs(gold - predicted) <= 1)
        assert scores["new_themes"]["kappa"] == pytest.approx(cohen_kappa_score(gold, predicted, weights="quadratic"))
    best, majority = (report["models"][name]["new_themes"]["mae"] for name in (report["best"], "majority"))
    difference = report["differences"]["majority"]["mae"]
    assert difference["mean"] == pytest.approx(best - majority)
    assert difference["high"] < 0 and difference["p"] < 0.01


def test_with_a_word_to_a_group_the_paired_test_is_students():
    gold, first, second = np.random.default_rng(0).choice(["A1", "A2", "B1"], (3, 50))
    expected = stats.ttest_rel(distance(gold, first), distance(gold, second))
    found = paired(gold, first, second, groups=range(50))["mae"]
    assert [found["p"], found["low"], found["high"]] == pytest.approx(
        [expected.pvalue, *expected.confidence_interval()]
    )


@pytest.mark.parametrize("seed", range(5))
def test_ranges_hold_the_answer_and_four_in_five_of_other_words(seed):
    random = np.random.default_rng(seed)
    probabilities = random.dirichlet(np.ones(5), 4000)
    gold = random.multinomial(1, random.dirichlet(np.ones(5), 4000) / 2 + probabilities / 2).argmax(axis=1)
    answers, (seen, unseen) = probabilities.argmax(axis=1), np.split(np.arange(4000), 2)
    ranges = Ranges().fit(probabilities[seen], answers[seen], gold[seen])
    low, high = ranges.predict(probabilities[unseen], answers[unseen])
    assert all(low <= answers[unseen]) and all(answers[unseen] <= high)
    assert np.mean((low <= gold[unseen]) & (gold[unseen] <= high)) == pytest.approx(0.8, abs=0.04)


def test_a_doubtful_word_has_a_wide_range_even_if_most_answers_are_right():
    sure, first = np.tile([0.96, 0.02, 0.01, 0.01], (100, 1)), np.zeros(100, dtype=int)
    ranges = Ranges().fit(sure, first, gold=first)
    low, high = ranges.predict(np.array([sure[0], [0.22, 0.27, 0.26, 0.25]]), np.array([0, 1]))
    assert (low.tolist(), high.tolist()) == ([0, 1], [0, 2])


def test_an_extra_column_is_learnt_from_and_the_ablation_shows_it(outcome):
    words = themed()
    telling = pd.Series(-ranks(words["level"].fillna("C1"))).where(words.index % 10 > 0)
    report = retrain(words.assign(extra_age=telling)).report
    without = {row["without"]: row["mae"] for row in report["by_group"]}
    assert without["nothing"] == report["models"]["ordinal"]["new_themes"]["mae"] < 0.6 * without["extra"]
    assert without["extra"] == pytest.approx(outcome.report["models"]["ordinal"]["new_themes"]["mae"], abs=0.02)


def test_any_estimator_is_scored_on_the_runs_folds(outcome):
    tree = outcome.report["models"]["tree"]
    scores = score(DecisionTreeClassifier(random_state=0, **tree["params"]), themed())
    assert scores | {"params": tree["params"]} == tree
