import pytest

from tests.app.team import Team


@pytest.fixture
def team(db, tmp_path):
    return Team.with_books(tmp_path)


@pytest.fixture
def demo(db):
    return Team.on_demo()
