import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import f1_score

from classifier.evaluation import accuracy_and_mae, calibration_error, held_out, scores
from classifier.folds import Fold
from classifier.ordinal import OrdinalRidge

LEVELS = ["A1", "A2", "B1", "B2"]
GOLD, PREDICTED = np.random.default_rng(0).choice(LEVELS, (2, 400))


def test_errors_are_counted_in_cefr_levels_even_across_one_that_is_left_out():
    assert accuracy_and_mae(np.array(["A1", "C"]), np.array(["B1", "C"])) == {"accuracy": 0.5, "mae": 1.0}


def test_f1_is_that_of_scikit_learn():
    result = scores(GOLD, PREDICTED[None], np.arange(400), LEVELS)
    assert list(result["f1"].values()) == pytest.approx(f1_score(GOLD, PREDICTED, average=None))
    assert result["macro_f1"] == pytest.approx(f1_score(GOLD, PREDICTED, average="macro"))


def test_the_levels_of_the_scored_words_have_no_effect_on_their_predictions():
    inputs, fold = np.random.default_rng(0).normal(size=(400, 3)), Fold(np.arange(300), np.arange(300, 400))
    altered = np.concatenate([GOLD[:300], ["A1"] * 100])
    first, second = (held_out(OrdinalRidge(), inputs, gold, [fold], is_calibrated=True)[0] for gold in (GOLD, altered))
    assert np.array_equal(first.probabilities, second.probabilities)


def test_the_interval_is_students_and_repeats_do_not_narrow_it():
    result = scores(GOLD, np.tile(PREDICTED, (3, 1)), np.arange(400), LEVELS)
    accuracy = result["accuracy"]
    margin = stats.t.ppf(0.975, 399) * np.sqrt(accuracy * (1 - accuracy) / 399)
    assert result["accuracy_interval"] == pytest.approx([accuracy - margin, accuracy + margin])


def test_calibration_error_is_the_gap_between_confidence_and_accuracy():
    assert calibration_error(np.full(4, 1.0), np.array([True, True, True, False])) == pytest.approx(0.25)
