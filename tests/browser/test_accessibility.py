from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from rld_curation.web.navigation import AREAS
from tests.site import PASSWORD, Site, log_in

pytestmark = pytest.mark.xdist_group("accessibility")  # One worker furnishes the demo, once.

DETAILS = ["line", "section", "run", "compare_runs", "audit", "batch", "compare", "switch_lexicon", "scan", "scan_page"]
DETAILS += ["book", "reading", "members", "revert", "approve_correction", "near_duplicates", "lexicon_tags"]


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """A running demo, and the address of each of its pages."""
    with Site(tmp_path_factory.mktemp("demo")) as site:
        furnishing = f"""
import sys; sys.path.append({str(Path(__file__).parents[2])!r})
from tests.app.pages import furnish
from tests.app.team import Team

team = Team.on_demo()
addresses = furnish(team)
team.lead.user.username = "lead"
team.lead.user.set_password({PASSWORD!r})
team.lead.user.save()
"""
        addresses = site.migrated().ask("addresses", before=furnishing)
        names = [*(tab.view for _label, tabs in AREAS for tab in tabs), *DETAILS]
        yield site.start(), ["/", "/profile/", "/accounts/", "/projects/new/", *(addresses[name] for name in names)]


@pytest.mark.parametrize(("scheme", "width", "locale"), [("light", 1440, "en"), ("dark", 390, "fr")])
def test_every_page_fits_its_window_and_has_no_serious_finding(demo, new_page, scheme, width, locale):
    site, addresses = demo
    page = new_page(color_scheme=scheme, viewport={"width": width, "height": 768}, locale=locale, bypass_csp=True)
    log_in(page, site, "lead")
    findings = []
    for address in addresses:
        assert page.goto(site.url + address).ok, address
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            findings.append((address, "too wide"))
        for each in Axe().run(page).response["violations"]:
            if each["impact"] in ("serious", "critical"):
                findings.append((address, each["id"], each["nodes"][0]["html"]))
    assert findings == []
