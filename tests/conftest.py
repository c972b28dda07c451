import os

import pytest

from tests.shared import NOT_IN_A_CLONE, SHARED
from tests.site import Site


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path / "site") as site:
        yield site


def pytest_sessionfinish(session):
    """In CI, where everything is installed, a skipped test is a failure, unless the third-party data is not there."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    skipped = reporter.stats.get("skipped", []) if reporter else []
    if os.environ.get("CI") and any(SHARED.exists() or NOT_IN_A_CLONE not in str(each.longrepr) for each in skipped):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
