import numpy as np
import pytest

from classifier.baselines import FirstOccurrence, MostFrequent

WORDS = [[1, 9, 0, 0, 0, 0], [0, 0, 2, 0, 0, 7], [0, 0, 0, 0, 3, 0], [0, 0, 0, 0, 0, 0]]


@pytest.mark.parametrize(
    ("rule", "levels", "expected"),
    [
        (FirstOccurrence, "A1 A2 B1 B2", "A1 B1 B2 B2"),
        (FirstOccurrence, "A1 A2 B1 B2 C", "A1 B1 C C"),
        (MostFrequent, "A1 A2 B1 B2", "A2 B2 B2 B2"),
        (MostFrequent, "A1 A2 B1 B2 C1 C2", "A2 C2 C1 C2"),
    ],
)
def test_a_rule_is_capped_at_the_top_level_where_unseen_words_go_too(rule, levels, expected):
    gold = levels.split()
    fitted = rule(("A1", "A2", "B1", "B2", "C1", "C2")).fit(np.zeros((len(gold), 6)), gold)
    assert fitted.predict(WORDS).tolist() == expected.split()
