import pytest
from django.conf import settings

DEMO = settings.ASSETS_DIR / "fixtures" / "demo"


@pytest.fixture
def project(site):
    """A site, not yet running, with the demo's books in a project named p."""
    return site.fill_once(fill_project)


def fill_project(site):
    site.migrated().rld("new_project", "p", "--lexicon", DEMO / "lexicon.tsv")
    site.rld("import_entries", "p", DEMO / "entries.csv")
