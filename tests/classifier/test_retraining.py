import json
import threading
import zipfile
from pathlib import Path

import numpy as np
import pytest
import skops.io

from classifier.requirements import NEEDED
from classifier.retraining import retrain
from tests.classifier.words import BOOKS, simulated, telling_vectors


def load(model_file):
    return skops.io.loads(model_file, trusted=skops.io.get_untrusted_types(data=model_file))


def test_the_report_is_plain_data_that_compares_every_model(retrained):
    report = retrained.report
    assert json.loads(json.dumps(report, allow_nan=False)) == report
    assert list(report["models"]) == ["majority", "first_occ", "most_freq", "tree", "svm", "boosting", "ordinal"]
    assert report["models"][report["best"]]["mae"] == min(model["mae"] for model in report["models"].values())
    assert report["counts"] == BOOKS
    assert np.sum(report["confusion"], axis=1).tolist() == list(BOOKS.values())
    assert sum(row["count"] for row in report["by_tag"]) == 200
    assert [point["size"] for point in report["learning_curve"]] == [18, 40, 80, 160]
    assert len(report["ablation"]) == 7


def test_every_word_is_graded_and_those_trained_on_are_also_graded_out_of_fold(retrained):
    words, predictions = simulated(), retrained.predictions
    assert predictions["lemma"].tolist() == words["lemma"].tolist()
    assert predictions["level"].isin(BOOKS).all()
    assert predictions["probability"].between(0, 1).all()
    assert predictions["held_out_level"].notna().equals(words["level"].notna())
    assert predictions["held_out_probability"].notna().equals(words["level"].notna())
    assert (predictions["held_out_level"] == words["level"]).sum() == np.trace(retrained.report["confusion"])


def test_the_same_seed_gives_the_same_result_whatever_the_index(retrained):
    again = retrain(simulated().set_axis([7] * 300))
    assert again.report == retrained.report
    assert again.predictions.equals(retrained.predictions)


def test_a_word_typed_in_the_wrong_book_is_among_the_most_surprising():
    words = simulated()
    commonest = words["freq_total"].idxmax()
    words.loc[commonest, "level"] = "B2"
    outcome = retrain(words)
    assert commonest in outcome.predictions["held_out_probability"].nsmallest(3).index
    assert words.loc[commonest, "lemma"] in [error["lemma"] for error in outcome.report["errors"][:3]]


def test_vectors_help_and_travel_in_the_model_file(retrained):
    words = simulated()
    outcome = retrain(words, vectors=telling_vectors(words))
    assert outcome.report["vectors"]
    assert outcome.report["models"]["ordinal"]["mae"] < retrained.report["models"]["ordinal"]["mae"] / 2
    assert load(outcome.model_file).predict(words).tolist() == outcome.predictions["level"].tolist()


def test_a_simple_rule_that_wins_grades_the_lexicon_with_probabilities_from_its_record():
    words = simulated({"A1": NEEDED, "B1": NEEDED, "B2": 2})
    words["freq_A1"] = (words["level"] == "A1") * 1e-6
    words[["freq_A2", "freq_B1"]] = [0.0, 5.0]
    outcome = retrain(words)
    assert (outcome.report["best"], outcome.report["left_out"]) == ("first_occ", {"B2": 2})
    assert outcome.predictions["probability"].tolist() == pytest.approx([16 / 17] * len(words))
    assert load(outcome.model_file).predict(words).tolist() == outcome.predictions["level"].tolist()


def test_progress_rises_to_one_on_the_calling_thread():
    calls = []
    retrain(simulated(), dataset="a-b2-c", progress=lambda fraction: calls.append((fraction, threading.get_ident())))
    fractions, threads = zip(*calls, strict=True)
    assert list(fractions) == sorted(fractions)
    assert (fractions[0], fractions[-1]) == (0, 1)
    assert set(threads) == {threading.get_ident()}


def test_an_exception_from_the_progress_callback_cancels_the_run():
    def cancel(fraction):
        if fraction > 0.05:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        retrain(simulated(), progress=cancel)


@pytest.mark.parametrize("name", ["ordinal", "ordinal-vectors", "first-occ"])
def test_a_model_file_of_the_first_format_predicts_as_it_did(name):
    """The first release trained these on `simulated()`. Never regenerate them."""
    with zipfile.ZipFile(Path(__file__).with_name("format-1-models.zip")) as archive:
        model, expected = load(archive.read(f"{name}.skops")), archive.read(f"{name}.txt").decode().split()
    assert model.predict(simulated()).tolist() == expected
