"""Floors under the accuracy on the Instituto Cervantes's levels."""

import os
from pathlib import Path

import numpy as np
import pytest

from classifier.retraining import retrain
from classifier.vectors import read_vectors
from tests.classifier.words import spanish


@pytest.fixture(scope="module")
def words():
    return spanish()


@pytest.fixture(scope="module")
def report(words):
    return retrain(words, dataset="a-b2").report


@pytest.mark.parametrize(
    ("model", "accuracy"),
    [("majority", 0.39), ("first_occ", 0.27), ("most_freq", 0.42), ("tree", 0.49), ("svm", 0.49), ("boosting", 0.49)],
)
def test_the_baselines_and_the_papers_models_score_as_expected(report, model, accuracy):
    assert report["models"][model]["accuracy"] == pytest.approx(accuracy, abs=0.012)


def test_the_ordinal_model_is_best_and_calibrated_without_vectors(report):
    assert report["best"] == "ordinal"
    assert report["models"]["ordinal"]["mae"] <= 0.64
    assert report["calibration"] < 0.05


def test_word_vectors_double_the_papers_gain_over_majority(words):
    if not (folder := os.environ.get("RLD_TEST_VECTORS")):
        pytest.skip("RLD_TEST_VECTORS does not name the folder of spaCy's es_core_news_md")
    vectors = read_vectors(Path(folder), words["lemma"])
    ordinal = retrain(words, dataset="a-b2", vectors=vectors).report["models"]["ordinal"]
    assert ordinal["new_themes"]["accuracy"] >= 0.52
    assert ordinal["accuracy"] >= 0.585
    assert ordinal["mae"] <= 0.545


def test_the_headline_and_the_ranges_hold_on_chapters_that_the_run_never_saw(words):
    is_hidden = (words["theme"] % 2 == 0) & words["level"].isin(["A1", "A2", "B1", "B2"])
    outcome = retrain(words.assign(level=words["level"].mask(is_hidden)), dataset="a-b2")
    truth, predicted = words["level"][is_hidden], outcome.predictions[is_hidden]
    low, high = outcome.report["models"][outcome.report["best"]]["new_themes"]["accuracy_interval"]
    assert low < (predicted["level"] == truth).mean() < high
    assert 0.75 < truth.between(predicted["low"], predicted["high"]).mean() < 0.92


def gain_over_majority(words):
    models = retrain(words).report["models"]
    return max(model["accuracy"] for model in models.values()) - models["majority"]["accuracy"]


def test_shuffled_levels_score_no_better_than_majority_unless_they_leak(words):
    gold = words[words["level"].isin(["A1", "A2", "B1", "B2"])]
    shuffled = gold.assign(level=np.random.default_rng(0).permutation(gold["level"].tolist()))
    assert gain_over_majority(shuffled) <= 0.01
    leaking = shuffled.assign(docs_leak=100 * (shuffled["level"] == "A1"))  # Only the ordinal model reads it.
    assert gain_over_majority(leaking) > 0.1
