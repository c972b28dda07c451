"""Several people do everything, in any order, and the application must hold what they meant.

RLD_WALKS=FIRST:LAST runs other seeds, such as 100:400 for a long run.
"""

import os

import pytest

from tests.any_order.walk import Walk

STEPS = 200
SEEDS = range(*map(int, os.environ.get("RLD_WALKS", "0:3").split(":")))


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_is_lost_and_no_preview_misleads(transactional_db, tmp_path, seed):
    walk = Walk(seed, tmp_path)
    try:
        for _ in range(STEPS):
            walk.step()
    finally:
        print(*walk.log[-40:], walk.done, sep="\n")
    assert walk.done.total() > STEPS / 2
