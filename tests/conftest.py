import os

import pytest

from tests.site import Site


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path / "site") as site:
        yield site


def pytest_sessionfinish(session):
    """In CI, where everything is installed, a skipped test is a failure."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
