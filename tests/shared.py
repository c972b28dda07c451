"""Third-party data, read in place from beside the checkout."""

import os
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("RLD_SHARED_DIR", Path(__file__).parents[2] / "shared"))
NOT_IN_A_CLONE = "is third-party data"


def shared(name):
    path = SHARED / name
    if not path.exists():
        pytest.skip(f"{name} {NOT_IN_A_CLONE} and is not in {SHARED}")
    return path
