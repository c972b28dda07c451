import pytest
from django.conf import settings

DEMO = settings.ASSETS_DIR / "fixtures" / "demo"


@pytest.fixture
def project(site):
    """A site, not yet running, with the demo's books in a project named p."""
    site.fill_once(_fill)
    return site


def _fill(site):
    site.rld("new_project", "p", "--lexicon", DEMO / "lexicon.tsv")
    site.rld("import_entries", "p", DEMO / "entries.csv")
