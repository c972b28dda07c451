import json

import numpy as np


def test_a_study_reports_the_lexique_models_and_grades_nothing(studied):
    report = studied.report
    assert json.loads(json.dumps(report, allow_nan=False)) == report
    assert list(report["models"])[-4:] == ["ordinal", "l1_tree", "l1_svm", "l1_boosting"]
    assert report["models"]["svm"]["params"].keys() == {"C", "gamma"}
    assert (studied.predictions, studied.model_file) == (None, None)


def test_a_study_scores_a_stratified_fifth_of_the_words_that_lexique_has(studied):
    assert studied.report["counts"] == {"A1": 30, "A2": 30, "B1": 50, "B2": 80}
    assert np.sum(studied.report["confusion"], axis=1).tolist() == [6, 6, 10, 16]
