import csv
import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from rld_curation.language.typography import tidy
from tests.app.team import opened, records
from tests.browser.keyboard import all_sent, enter, open_desk, press
from tests.browser.settling import audit, propose_batch, propose_unsure, review_all
from tests.shared import shared
from tests.site import PASSWORD, log_in
from tests.system.test_upgrading import SAMPLE, lay_out

SLOW = 120_000


def create_account(page, link, name):
    page.goto(link)
    for field, value in (("username", name), ("password1", PASSWORD), ("password2", PASSWORD)):
        page.fill(f"[name={field}]", value)
    page.click("main button")
    return page


def upload(page, site, file):
    page.goto(f"{site.url}/projects/1/imports/")
    page.set_input_files("[name=file]", file)
    page.click("button:text-is('Preview')")
    page.wait_for_selector("#new", timeout=SLOW)


def confirm(page):
    page.click("text=Import this file", timeout=SLOW)
    page.wait_for_selector("text=The file is imported", timeout=SLOW)


def download_workbook(page, site):
    page.goto(f"{site.url}/projects/1/exports/")
    with page.expect_download() as download:
        page.click("text=Download the workbook")
    return download.value.path().read_bytes()


def test_two_people_do_the_job_on_the_real_flelex(site, new_page):
    flelex = shared("data/FleLex_TT.csv")
    lead = create_account(new_page(), re.search(r"account at (\S+)", site.start().log)[1], "lead")
    lead.click("text=New project")
    lead.fill("[name=name]", "Beacco")
    lead.click("text=Create the project")
    lead.click("text=Load the graded lexicon")
    lead.set_input_files("#upload-graded [name=file]", flelex)
    lead.click("#upload-graded button")
    lead.wait_for_selector("text=14,236 rows", timeout=SLOW)
    lead.click("text=Books and sections")
    lead.click("text=Add these books")
    lead.fill("#outline", "6 Notions spécifiques\n6.1 Métiers")
    lead.click("text=Add the sections")
    lead.click(".tabs >> text=People")
    lead.click("text=Make an invitation link")
    annotator = open_desk(create_account(new_page(), lead.input_value("input.link"), "annotator"), site)

    press(annotator, "Alt+1")
    enter(annotator, "serveuse")
    press(annotator, "Alt+9")
    enter(annotator, "Attention")
    all_sent(annotator)
    annotator.click("text=Conflicts")
    for left in ("2 in the queue", "1 in the queue"):
        annotator.wait_for_selector(f"text={left}")
        press(annotator, "1")
    annotator.wait_for_selector("text=No conflict is waiting")

    lead.click("nav >> text=Review")
    lead.wait_for_selector("text=Approve the ticked")
    press(lead, "Control+Enter")
    lead.wait_for_selector("text=Approved: 2")
    lead.click("nav >> text=Model")
    lead.click("button:text-is('Retrain')")
    expect(lead.get_by_role("alert")).to_contain_text("at least 15 gold words")
    more = site.folder / "more.csv"  # Enough other words to train on.
    rows = [row.split("\t") for row in flelex.read_text().splitlines()[3000:3200]]
    more.write_text(
        "level,entry,pos\n" + "\n".join(f"B{i % 2 + 1},{row[0]},{row[1][:3]}" for i, row in enumerate(rows))
    )
    upload(lead, site, more)
    confirm(lead)
    lead.click("nav >> text=Model")
    lead.click("button:text-is('Retrain')")
    lead.wait_for_selector("progress")
    lead.wait_for_selector("#models", timeout=SLOW)

    book = opened(download_workbook(lead, site), read_only=True)
    gold = {row["lemma"]: row for row in records(book["gold"])}
    assert [gold[lemma]["sources"] for lemma in ("serveur", "attention")] == ["serveuse (A1)", "Attention (A1)"]
    assert (gold["serveur"]["level"], gold["serveur"]["freq_total"]) == ("A1", 19.5651)
    assert [row["entry"] for row in records(book["entries"])][:2] == ["serveuse", "Attention"]
    assert {(row["proposed_by"], row["approved_by"]) for row in records(book["merges"])} == {("annotator", "lead")}
    assert len(records(book["predictions"])) == 14_236


def test_real_lists_import_whole_and_go_through_libreoffice(small, new_page):
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed")
    page = log_in(new_page(), small, "lead")
    expected = []
    for name, level, column, mapping in (
        ("fr-glossary-a1.csv", "B1", 1, {1: "entry", 2: "page"}),
        ("fr-exam-list.csv", "B2", 0, {}),
    ):
        with (file := shared(f"data/{name}")).open(encoding="utf-8-sig") as text:
            expected += [tidy(row[column]) for row in csv.reader(text)][1:]
        upload(page, small, file)
        for place, field in mapping.items():
            with page.expect_navigation():
                page.locator("[name=field]").nth(place).select_option(field)
        with page.expect_navigation():
            page.select_option("[name=level]", level)
        confirm(page)
    lines = "Line.objects.filter(book__level__gt='A2')"
    assert small.ask(f"{lines}.order_by('pk').values_list('text', flat=True)") == expected
    assert small.ask(f"{lines}.filter(entries=None).count()") == 0

    (small.folder / "book.xlsx").write_bytes(download_workbook(page, small))
    for format in ("ods", "xls"):
        profile = f"-env:UserInstallation=file://{small.folder}/office"
        command = ["soffice", profile, "--headless", "--convert-to", format, "book.xlsx"]
        subprocess.run(command, cwd=small.folder, check=True, capture_output=True, timeout=120)
        report = small.rld("import_entries", "small", f"book.{format}")
        assert report.startswith(f"0 new, 0 changed, {len(expected) + 4} unchanged")


def test_the_job_goes_on_in_a_site_of_the_first_release_with_a_real_list_and_flelex(site, new_page):
    lay_out(site, SAMPLE)
    home = f"{site.start().url}/projects/1"
    lead = log_in(new_page(), site, "lead")
    lead.goto(f"{home}/people/")
    lead.click("text=Make an invitation link")
    annotator = create_account(new_page(), lead.input_value("input.link"), "newcomer")
    lead.goto(f"{home}/lexicons/")
    lead.set_input_files("#upload-graded [name=file]", shared("data/FleLex_TT.csv"))
    lead.click("#upload-graded button")
    lead.click("text=Preview the switch", timeout=SLOW)
    lead.click("text=Use this one")
    lead.wait_for_selector("text=is now in use")

    upload(annotator, site, shared("data/fr-exam-list.csv"))
    annotator.select_option("[name=level]", "B1")
    confirm(annotator)
    site.wait_for_jobs()
    propose_batch(annotator, home)
    audit(lead, home)
    annotator.goto(f"{home}/conflicts/")
    for _ in range(5):
        card = annotator.get_attribute(".conflict", "data-link")
        press(annotator, "1")
        annotator.wait_for_selector(f"[data-link='{card}']", state="detached")

    review_all(lead, home)
    lead.click("nav >> text=Model")
    lead.click("button:text-is('Retrain')")
    lead.wait_for_selector("#models", timeout=SLOW)

    book = opened(download_workbook(lead, site), read_only=True)
    assert len(records(book["entries"])) > 566 + 1300
    assert sum(row["proposed_by"] == "newcomer" for row in records(book["merges"])) > 200
    assert len(records(book["predictions"])) == 14_236
    lead.goto(f"{home}/releases/compare/?old=1")
    expect(lead.locator("main")).to_contain_text("The lexicon changed")


def test_the_real_spanish_book_goes_from_import_to_a_model(site, new_page):
    site.migrated().rld("new_project", "p", "--language", "es", "--lexicon", shared("data/ELELex.tsv"))
    site.add_people(lead=3, annotator=1)
    home = f"{site.start().url}/projects/1"
    lead, annotator = (log_in(new_page(), site, name) for name in ("lead", "annotator"))
    upload(lead, site, shared("data/es-rld-lines.csv"))
    confirm(lead)
    site.wait_for_jobs()
    propose_batch(annotator, home)
    audit(lead, home)
    propose_unsure(annotator, home)
    review_all(lead, home)
    lead.click("nav >> text=Model")
    lead.click("button:text-is('Retrain')")
    lead.wait_for_selector("#models", timeout=SLOW)
    gold = {
        (row["lemma"], row["tag"]): row
        for row in records(opened(download_workbook(lead, site), read_only=True)["gold"])
    }
    assert (gold["alto", "ADJ"]["level"], gold["alto", "ADJ"]["basis"]) == ("A1", "combination")
    assert len(gold) > 2000
