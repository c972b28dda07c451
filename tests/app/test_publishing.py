import json
from hashlib import sha256

import pytest
import yaml
from django.core.exceptions import PermissionDenied
from django.utils import translation

from rld_curation.entries.actions.structure import describe_book
from rld_curation.gold.releases import freeze
from rld_curation.projects.actions import change_settings, set_archived
from rld_curation.projects.citing import LICENCES
from rld_curation.projects.models import Role
from rld_curation.publishing import actions, markdown
from rld_curation.publishing.citation import licence_conflict
from rld_curation.reconciliation.actions import lexicon
from rld_curation.reconciliation.actions.proposing import comment
from rld_curation.reconciliation.actions.reviewing import approve
from rld_curation.refusal import Refusal, Stale
from rld_curation.training.actions import retrain
from tests.app.team import Team, opened
from tests.deposits import all_text, assert_valid, files_of, rows_of
from tests.shared import shared

CREATORS = "Martin, Camille 0000-0002-1825-0097\nÉquipe lexique"
PRINTED = ["Le chat dort", "un chien", "sous la pluie", "Lieux"]


@pytest.fixture
def team(team):
    for text in ("chat : Le chat dort.", "un chien, une maison", "serveuse", "virgule", "pomme de pin"):
        team.type(text)
    team.type("lait", level="A2", section="4.2", context="sous la pluie")
    team.decide("serveuse", "serveur NOM")
    comment(team.annotator, team.link("chat").term, "à revoir demain")
    change_settings(team.lead, creators=CREATORS, licence="CC-BY-NC-SA-4.0", doi="10.5281/zenodo.1")
    return team


def deposit(team, release):
    by = team.project.members.get(pk=team.reviewer.pk)
    with actions.publish(by, team.project.releases.get(pk=release.pk)).file.open() as file:
        return file.read()


def test_one_click_gives_a_valid_deposit(team, tmp_path):
    release = freeze(team.reviewer, "1.10")
    reply = team.post("publish", release.pk, by=team.reviewer)
    archive = b"".join(reply.streaming_content)
    assert_valid(archive, tmp_path)
    files = files_of(archive)
    assert {"datapackage.json", "CITATION.cff", "README.md", "gold.tsv", "site/index.html"} <= files.keys()
    assert {row["lemma"]: row["level"] for row in rows_of(files, "gold")} == {
        word.removesuffix(" NOM"): level for word, level in team.gold().items()
    }
    assert [(row["headword"], row["lemma"]) for row in rows_of(files, "links")] == [("serveuse", "serveur")]
    assert [row["headword"] for row in rows_of(files, "expressions")] == ["pomme de pin"]
    citation = yaml.safe_load(files["CITATION.cff"])
    assert (citation["version"], citation["doi"]) == ("1.10", "10.5281/zenodo.1")
    assert citation["authors"] == [
        {"family-names": "Martin", "given-names": "Camille", "orcid": "https://orcid.org/0000-0002-1825-0097"},
        {"name": "Équipe lexique"},
    ]
    sums = dict(reversed(line.split("  ")) for line in files.pop("SHA256SUMS").decode().splitlines())
    assert sums == {name: sha256(content).hexdigest() for name, content in files.items()}


def test_a_deposit_without_details_is_valid_and_the_page_says_what_it_lacks(team, tmp_path):
    change_settings(team.lead, creators="", licence="", doi="", name="词汇: [1]")
    release = freeze(team.reviewer, "v1")
    page = team.get("releases").text
    assert "No creators are named" in page and "No licence is chosen" in page
    assert_valid(deposit(team, release), tmp_path)


def test_by_default_it_holds_no_printed_text_no_name_and_nothing_undecided(team):
    text = all_text(files_of(deposit(team, freeze(team.reviewer, "v1"))))
    names = [each.user.username for each in (team.lead, team.reviewer, team.annotator)]
    assert [each for each in (*PRINTED, *names, "annotator", "à revoir", "virgule\t") if each in text] == []
    assert "4.1" in text


@pytest.mark.parametrize(
    "line",
    [
        "chien. Il mange sa soupe",
        "chien → Il mange sa soupe",
        "chien Il mange sa soupe.",
        "Le chien mange sa soupe.",
        "Le chien mange sa soupe chez Paul.",
    ],
)
def test_an_example_that_was_read_as_an_expression_is_not_public(team, line):
    team.type(line)
    team.type("Organisation des Nations unies, pommes de pin sèches.")
    for sheets in (team.export("workbook", public=True), team.export("entries", public=True)):
        text = str([list(sheet.values) for sheet in opened(sheets)])
        assert "sa soupe" not in text and "Nations unies" in text and "pin sèches" in text


def test_no_shape_of_section_lets_its_title_out(team):
    team.import_("level,section,section_title,entry,pos\nA1,5.1,Bêtes | SECRET,chat,nom\nA1,Z,SECRET,chien,nom")
    team.import_("level,section,entry,pos\nA1,Un SECRET,lait,nom")
    files = files_of(deposit(team, freeze(team.reviewer, "v1")))
    assert "SECRET" not in all_text(files)
    assert {row["section"][:1] for row in rows_of(files, "senses")} == {"4", "5", "Z", "§"}
    assert b"SECRET" not in team.export("entries", "csv", public=True)


def test_the_website_keeps_an_absent_entry_apart_from_the_row_spelt_like_it(team):
    line = team.type("lait")
    approve(team.reviewer, [team.propose_for(line, "lait").pk])
    script = files_of(deposit(team, freeze(team.reviewer, "v1")))["site/words.js"].decode()
    words = json.loads(script.partition("=")[2].rstrip(";\n"))["words"]
    assert [(word["level"], "frequencies" in word) for word in words if word["lemma"] == "lait"] == [
        ("A2", True),
        ("A1", False),
    ]


def test_a_deposit_goes_on_saying_what_it_lacks(team):
    change_settings(team.lead, licence="")
    deposit(team, freeze(team.reviewer, "v1"))
    change_settings(team.lead, licence="CC-BY-NC-SA-4.0")
    page = team.get("releases").text
    assert "No licence is chosen" in page and "have changed since" in page


def test_a_page_that_did_not_announce_printed_text_makes_no_deposit_with_it(team):
    release = freeze(team.reviewer, "v1")
    team.post("publication", has_rights="on", rights_statement="Agreed.")
    assert "has just changed" in team.post("publish", release.pk).text
    assert "with-printed-text.zip" in team.post("publish", release.pk, printed_text="")["Content-Disposition"]


def test_rights_can_be_withdrawn_in_an_archived_project(team):
    change_settings(team.lead, rights_statement="Agreed.")
    set_archived(team.lead, True)
    team.post("publication", rights_statement="Agreed.")
    assert team.project.rights_statement == ""


def test_printed_text_is_added_while_the_lead_states_the_rights(team, tmp_path):
    release = freeze(team.reviewer, "v1")
    plain = deposit(team, release)
    change_settings(team.lead, rights_statement="The publisher agreed in writing.")
    assert_valid(archive := deposit(team, release), tmp_path)
    text, sheets = all_text(files_of(archive)), opened(team.export("workbook", public=True))
    assert all(each in text for each in (*PRINTED, "agreed in writing")) and "annotator" not in text
    public = str([list(sheet.values) for sheet in sheets])
    assert "Le chat dort" in public and "agreed in writing" in public and "annotator" not in public
    change_settings(team.lead, rights_statement="")
    assert b"".join(team.get("deposit", release.pk).streaming_content) == plain


def test_rights_withdrawn_while_it_is_made_leave_no_deposit(team):
    release = freeze(team.reviewer, "v1")
    change_settings(team.lead, rights_statement="Agreed.")
    by = team.project.members.select_related("project").get(pk=team.reviewer.pk)
    change_settings(team.lead, rights_statement="")
    with pytest.raises(Stale):
        actions.publish(by, release)
    assert not release.deposits.exists()


def test_the_release_alone_rebuilds_the_same_bytes(team):
    describe_book(team.lead, team.book(), seen={"authors": ""}, wanted={"authors": "Anonyme"})
    release = freeze(team.reviewer, "v1")
    first = deposit(team, release)
    team.correct(team.project.lines.get(text="lait"), text="chat")
    team.decide("virgule")
    lexicon.propose_correction(team.annotator, "serveur", "NOM", "lait", "NOM")
    lexicon.approve_correction(team.reviewer, team.project.corrections.get().pk)
    describe_book(team.lead, team.book(), seen={"authors": "Anonyme"}, wanted={"authors": "Autre"})
    change_settings(team.lead, name="Autre", creators="Autre", licence="CC0-1.0", guidelines="Autres règles")
    freeze(team.reviewer, "v2")
    assert deposit(team, release) == first
    release.deposits.all().delete()
    with translation.override("fr"):
        assert deposit(team, release) == first


def test_details_that_were_blank_are_taken_when_the_deposit_is_made_and_never_after(team):
    change_settings(team.lead, doi="")
    release = freeze(team.reviewer, "v1")
    describe_book(team.lead, team.book(), seen={"isbn": ""}, wanted={"isbn": "978-0-306-40615-7"})
    change_settings(team.lead, doi="10.5281/zenodo.2")
    first = deposit(team, release)
    readme = files_of(first)["README.md"].decode()
    assert "zenodo.2" in readme and "ISBN 978-0-306-40615-7" in readme
    change_settings(team.lead, doi="10.5281/zenodo.3")
    assert deposit(team, release) == first


def test_changes_are_since_the_last_release_that_a_person_named(team):
    freeze(team.reviewer, "v1")
    team.type("lait")
    freeze(team.reviewer, "2026-05-04 #2")
    files = files_of(deposit(team, freeze(team.reviewer, "v2")))
    assert rows_of(files, "changes") == [
        {"lemma": "lait", "tag": "NOM", "before": "A2", "after": "A1", "change": "moved"}
    ]
    assert "“v1”" in files["README.md"].decode() and "| moved in level | 1 |" in files["README.md"].decode()


def test_predictions_come_from_a_run_on_the_same_gold(demo, tmp_path):
    early = freeze(demo.reviewer, "early")
    before = deposit(demo, early)
    run = retrain(demo.reviewer)
    named = freeze(demo.reviewer, "1.0")
    with pytest.raises(Refusal, match="being trained"):
        deposit(demo, named)
    demo.work()
    run.refresh_from_db()
    demo.type("chat", section=demo.project.sections.last().code)
    assert_valid(archive := deposit(demo, named), tmp_path)
    files = files_of(archive)
    assert len(rows_of(files, "predictions")) == run.predictions.count()
    assert f"{run.best['accuracy']:.3f}" in files["README.md"].decode()
    assert "simulated" in json.loads(files["datapackage.json"])["description"]
    assert deposit(demo, early) == before and "predictions.tsv" not in files_of(before)
    assert "trained after this deposit" in demo.get("releases").text


def test_a_reviewer_makes_it_even_when_archived_and_a_reader_downloads_it(team):
    release, reader = freeze(team.reviewer, "v1"), team.join(Role.READER)
    assert "no deposit yet" in team.get("deposit", release.pk, by=reader).text
    with pytest.raises(PermissionDenied):
        actions.publish(team.annotator, release)
    set_archived(team.lead, True)
    made = deposit(team, release)
    assert b"".join(team.get("deposit", release.pk, by=reader).streaming_content) == made


@pytest.mark.parametrize("licence", LICENCES)
def test_a_licence_that_the_lexicon_forbids_is_pointed_out(team, licence):
    graded = team.project.lexicons.get()
    graded.name = "FleLex_TT.csv"
    assert ("conflicts" in licence_conflict(licence, graded)) == (licence != "CC-BY-NC-SA-4.0")


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("rights_statement", "Non"),
        ("creators", "Anne Roy, Paul Blanc, Luc Noir"),
        ("doi", "zenodo.12"),
        ("creators", "Martin, Camille 0000-0002-1825-0098"),
        ("creators", "0000-0002-1825-0097"),
    ],
)
def test_a_wrong_detail_is_refused_beside_its_field(team, field, value):
    assert list(team.post("publication", **{field: value}).context["form"].errors) == [field]
    assert (team.project.doi, team.project.creators) == ("10.5281/zenodo.1", CREATORS)


def test_a_doi_may_be_pasted_as_its_address_and_an_isbn_is_checked(team):
    page = team.post("publication", doi="https://doi.org/10.5281/zenodo.7", licence="CC0-1.0").text
    assert team.project.doi == "10.5281/zenodo.7" and "require CC BY-NC-SA" in page
    assert "not an ISBN" in team.post("book", team.book().pk, isbn="978-0-306-40615-8").text


def test_text_stays_text_in_the_datasheet():
    assert markdown.paragraph("- <b>a</b> [x](y) | _z_ freq_A1") == r"\- \<b\>a\</b\> \[x\](y) \| \_z\_ freq_A1"


def test_the_real_spanish_book_gives_a_valid_deposit_without_its_lines(db, tmp_path):
    team = Team.empty("es")
    team.load(shared("data/ELELex.tsv"))
    team.import_(shared("data/es-rld-lines.csv").read_bytes())
    assert_valid(archive := deposit(team, freeze(team.reviewer, "1.0")), tmp_path)
    files, project = files_of(archive), team.project
    text, headwords = all_text(files), "\n".join(project.terms.values_list("headword", flat=True))
    printed = {
        *project.lines.values_list("text", flat=True),
        *project.lines.values_list("entries__note", flat=True),
        *project.sections.values_list("title", flat=True),
    }
    phrases = [each for each in printed if each and " " in each and each not in headwords]
    assert len(phrases) > 1500 and [each for each in phrases if each in text] == []
