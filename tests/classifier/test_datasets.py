import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

from classifier.datasets import TooLittleData, select
from classifier.folds import split
from classifier.requirements import NEEDED, check
from tests.classifier.words import BOOKS, simulated


def test_a_to_b2_leaves_aside_absent_words_and_c_books():
    data = select(simulated(BOOKS | {"C1": 20}), "a-b2")
    assert Counter(data.gold) == BOOKS
    assert data.left_out == {}


def test_all_levels_takes_the_c_books_too():
    assert select(simulated(BOOKS | {"C1": 20, "C2": 20}), "all").levels == ["A1", "A2", "B1", "B2", "C1", "C2"]


def test_absent_words_count_as_c_and_large_levels_shrink_to_the_size_of_b1():
    assert Counter(select(simulated(), "a-b2-c").gold) == {"A1": 40, "A2": 30, "B1": 50, "B2": 50, "C": 50}


def test_without_b1_the_absent_words_shrink_to_the_largest_book():
    assert Counter(select(simulated({"A1": 40, "A2": 30}), "a-b2-c").gold) == {"A1": 40, "A2": 30, "C": 40}


def test_unusable_words_are_neither_trained_on_nor_counted_as_c():
    words = simulated().assign(usable=lambda words: words.index % 2 == 0)
    assert all(select(words, "a-b2-c").words.index % 2 == 0)


def test_models_are_not_shown_the_levels():
    assert "level" not in select(simulated()).words


def test_a_thin_level_is_left_out_and_named():
    data = select(simulated(BOOKS | {"A2": 3}))
    assert (data.levels, data.left_out) == (["A1", "B1", "B2"], {"A2": 3})


@pytest.mark.parametrize("counts", [{}, {"A1": 100, "A2": NEEDED - 1}])
def test_too_little_data_says_how_much_is_needed(counts):
    with pytest.raises(TooLittleData, match=f"needs {NEEDED} words") as refusal:
        select(simulated(counts), "a-b2")
    assert refusal.value.counts == dict.fromkeys(BOOKS, 0) | counts


def test_two_levels_are_enough():
    check({"A1": NEEDED, "B2": NEEDED})


def test_an_unknown_dataset_is_refused():
    with pytest.raises(ValueError, match="a-b2, a-b2-c, all"):
        select(simulated(), "b2")


def test_folds_keep_lemmas_together_and_levels_balanced():
    gold, lemmas = np.repeat(["A1", "B2"], [100, 200]), np.arange(300) // 2
    folds = split(gold, lemmas, 5, np.random.default_rng(0))
    assert sorted(np.concatenate([fold.test for fold in folds])) == list(range(300))
    for train, test in folds:
        assert not set(lemmas[train]) & set(lemmas[test])
        assert Counter(gold[test]) == {"A1": 20, "B2": 40}


def test_what_web_pages_import_loads_no_numerical_library():
    code = "import sys, classifier.requirements, rld_curation.language.families; assert 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
