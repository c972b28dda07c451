import pandas as pd
import pytest

from classifier.baselines import FirstOccurrence, MostFrequent

WORDS = pd.DataFrame(
    [[1, 9, 0, 0, 0, 0, 99], [0, 0, 2, 0, 0, 7, 99], [0, 0, 0, 0, 3, 0, 99], [0, 0, 0, 0, 0, 0, 0]],
    columns=[f"freq_{level}" for level in ("A1", "A2", "B1", "B2", "C1", "C2", "total")],
)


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
    assert rule().fit(WORDS, levels.split()).predict(WORDS).tolist() == expected.split()
