import pytest

from classifier.retraining import retrain
from classifier.study import study
from tests.classifier.words import simulated


@pytest.fixture(scope="session")
def retrained():
    return retrain(simulated())


@pytest.fixture(scope="session")
def studied():
    """A study with Lexique, which lacks the first ten A1 words."""
    words = simulated()
    return study(words.assign(l1=words["freq_total"].where(words.index >= 10)), dataset="a-b2", seed=0)
