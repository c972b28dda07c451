import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge

from classifier.datasets import select, split
from classifier.features import describer_for, similarities
from classifier.ordinal import OrdinalRidge, grade_fold
from classifier.ridge import Ridge
from tests.classifier.words import BOOKS, simulated, telling_vectors


@pytest.fixture(params=["without vectors", "with vectors"])
def problem(request):
    """Large enough for the kernel to span several blocks."""
    words = simulated({level: 3 * count for level, count in BOOKS.items()})
    data = select(words)
    describer = describer_for(words, telling_vectors(words) if request.param == "with vectors" else None)
    return describer.transform(data.words), data.gold, split(data.gold, data.lemmas, 5, np.random.default_rng(0))[0]


def test_the_regression_is_scikit_learns_kernel_ridge(problem):
    words, gold, _ = problem
    targets = (gold == "B2")[:, None].astype(float)
    kernel = np.vstack([block for _, block in similarities(words, words)]).astype(float)
    plain = KernelRidge(alpha=1, kernel="precomputed").fit(kernel, targets)
    assert Ridge(words, targets, 1).weights == pytest.approx(plain.dual_coef_, abs=1e-3)


def test_the_shortcut_gives_what_a_model_fitted_on_the_training_fold_gives(problem):
    words, gold, fold = problem
    levels, probabilities = grade_fold(OrdinalRidge().solve(words, gold), words, gold, fold)
    plain = OrdinalRidge().fit(words[fold.train], gold[fold.train])
    assert probabilities == pytest.approx(plain.predict_proba(words[fold.test]), abs=2e-3)
    assert levels.tolist() == plain.predict(words[fold.test]).tolist()


def test_the_levels_of_the_scored_fold_have_no_effect_on_its_predictions(problem):
    words, gold, fold = problem
    altered = gold.copy()
    altered[fold.test] = "A1"
    first, second = (grade_fold(OrdinalRidge().solve(words, each), words, each, fold)[1] for each in (gold, altered))
    assert np.array_equal(first, second)
