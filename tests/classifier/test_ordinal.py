import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge
from sklearn.utils.estimator_checks import parametrize_with_checks

from classifier.baselines import FirstOccurrence, MostFrequent
from classifier.datasets import select
from classifier.models import contenders
from classifier.ordinal import OrdinalRidge, similarities
from tests.classifier.words import BOOKS, simulated, telling_vectors


@parametrize_with_checks([OrdinalRidge(), FirstOccurrence(), MostFrequent()])
def test_the_estimators_pass_scikit_learns_checks(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")
    check(estimator)


@pytest.mark.parametrize("has_vectors", [False, True])
def test_the_regression_is_scikit_learns_kernel_ridge(has_vectors):
    words = simulated({level: 3 * count for level, count in BOOKS.items()})  # The kernel spans several blocks.
    data, model = (
        select(words),
        contenders(words, "a-b2", 0, telling_vectors(words) if has_vectors else None)["ordinal"],
    )
    fitted = model.estimator.fit(model.read(data.words), data.gold)
    features = fitted._features(fitted.words_)
    kernel = similarities(features, features).astype(float)
    levels = {row.tobytes(): level for row, level in zip(model.read(data.words), data.gold, strict=True)}
    gold = np.array([levels[row.tobytes()] for row in fitted.words_])
    plain = KernelRidge(alpha=1, kernel="precomputed").fit(kernel, gold[:, None] > fitted.classes_[:-1])
    assert fitted.weights_ == pytest.approx(plain.dual_coef_, abs=1e-3)
