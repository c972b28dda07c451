import gc
import os

import pytest

from tests.shared import NOT_IN_A_CLONE, SHARED
from tests.site import Site, originals

# Every core has a worker already. The workers and the sites that they start inherit this.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(50_000)  # As `rld` does.

TURNS = {"browser": 0, "system": 1, "language": 3}
"""Long tests first and the shortest last, so that no worker ends alone. Other folders have turn 2."""


@pytest.fixture(scope="session", autouse=True)
def remove_originals():
    with originals:
        yield


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path / "site") as site:
        yield site


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: TURNS.get(item.path.parent.name, 2))


def pytest_sessionfinish(session):
    """In CI, where everything is installed, a skipped test is a failure, unless the third-party data is not there."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    skipped = reporter.stats.get("skipped", []) if reporter else []
    if os.environ.get("CI") and any(SHARED.exists() or NOT_IN_A_CLONE not in str(each.longrepr) for each in skipped):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
