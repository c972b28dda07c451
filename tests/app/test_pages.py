from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext

from rld_curation.web.navigation import AREAS
from tests.app.pages import furnish
from tests.app.team import Team
from tests.shared import shared

TABS = [tab.view for _label, tabs in AREAS for tab in tabs]


def test_every_page_of_an_empty_project_opens(db):
    team = Team.empty()
    assert {team.get(name).status_code for name in TABS} == {200}


def test_filters_that_make_no_sense_are_ignored(demo):
    nonsense = dict.fromkeys(("book", "section", "person", "term", "line", "scan", "page", "level", "cause"), "9" * 30)
    assert {demo.get(name, q="\0'%", show="?", **nonsense).status_code for name in TABS} == {200}


def test_no_page_takes_more_queries_for_more_rows(demo):
    addresses, client = furnish(demo), demo.client()

    def queries():
        counts = {}
        for name, address in addresses.items():
            client.get(address)
            with CaptureQueriesContext(connection) as captured:
                client.get(address)
            counts[name] = len(captured)
        return counts

    before = queries()
    rows = [f"A1,4.{number % 30 + 1},mot {number},nom,,{'absent' * (number % 2)}" for number in range(400)]
    demo.import_("\n".join(["level,section,entry,pos,lemma,decision", *rows]), by=demo.annotator)
    demo.work()
    assert {name: count for name, count in queries().items() if count > before[name]} == {}


def test_a_project_in_spanish_works_through_every_page(db):
    team = Team.empty("es")
    team.load(shared("data/ELELex.tsv"))
    team.import_(shared("data/es-rld-words.csv").read_bytes())
    team.type("las casas", section="1.1")
    team.type("lápices", section="1.1", pos="")
    assert team.get("queue", link=team.link("casas").pk).context["options"][0]["row"].lemma == "casa"
    assert team.get("lookup", q="niñas").context["graded"]
    client = team.client()
    failing = {
        name for name, address in furnish(team).items() if client.get(address).status_code not in (200, 302, 405)
    }
    # The first two are not approved yet, and the import's lines are typed twice.
    assert failing == {"revert_audit", "revert_correction", "undo_batch"}


def test_error_pages_help(team):
    assert "lead can give you another role" in team.get("people", by=team.annotator).text
    assert "lead can invite you" in team.client().get("/projects/0/").text
    assert "is safe" in render_to_string("500.html")
