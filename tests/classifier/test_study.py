import json

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV

from classifier.datasets import frequency_columns
from classifier.paper import GRIDS, paper_model
from classifier.search import search
from classifier.study import design
from classifier.workers import Workers
from tests.classifier.words import simulated


def test_a_study_reports_the_lexique_models_and_grades_nothing(studied):
    report = studied.report
    assert json.loads(json.dumps(report, allow_nan=False)) == report
    assert list(report["models"])[-4:] == ["ordinal", "l1_tree", "l1_svm", "l1_boosting"]
    assert report["models"]["svm"]["params"].keys() == {"C", "gamma"}
    assert (studied.predictions, studied.model_file) == (None, None)


def test_a_study_scores_a_stratified_fifth_of_the_words_that_lexique_has(studied):
    assert studied.report["counts"] == {"A1": 30, "A2": 30, "B1": 50, "B2": 80}
    assert np.sum(studied.report["confusion"], axis=1).tolist() == [6, 6, 10, 16]


def test_the_search_chooses_what_grid_search_cv_chooses():
    words = simulated().sample(frac=1, random_state=0)
    data, holdout, folds = design(words, "a-b2", seed=3)
    frequencies, gold = data.words[frequency_columns(words)].to_numpy()[holdout.train], data.gold[holdout.train]
    for name, (choice, accuracy) in search(frequencies, gold, folds[:4], 3, Workers()).items():
        plain = GridSearchCV(paper_model(name, 3), GRIDS[name], cv=folds[:4]).fit(frequencies, gold)
        assert (choice, accuracy) == (plain.best_params_, pytest.approx(plain.best_score_))
