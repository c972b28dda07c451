"""Third-party data, read in place from beside the checkout."""

import os
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("RLD_SHARED_DIR", Path(__file__).parents[2] / "shared"))


def shared(name):
    path = SHARED / name
    if not path.exists():
        pytest.skip(f"{name} is third-party data and is not in {SHARED}")
    return path
