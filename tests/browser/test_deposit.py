"""The README's commands take the demo to a deposit, whose website works from a folder."""

import zipfile

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.deposits import assert_valid, files_of, rows_of
from tests.site import Site, log_in

pytestmark = pytest.mark.xdist_group("deposit")  # One worker makes it, once.


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("published")) as site:
        site.migrated().rld("demo")
        site.rld("train", "Demo")
        site.rld("release", "Demo", "<i>1.0")
        site.rld("publish", "Demo", "<i>1.0", archive := site.folder / "demo.zip")
        assert_valid(archive.read_bytes(), site.folder / "deposit")
        yield site


@pytest.fixture
def visit(published, new_page):
    def visit(address="", **options):
        page = new_page(offline=True, **options)
        page.goto((published.folder / "deposit/site/index.html").as_uri() + address)
        return page

    return visit


@pytest.fixture
def tables(published):
    files = files_of((published.folder / "demo.zip").read_bytes())
    return {name: rows_of(files, name) for name in ("gold", "senses", "predictions")}


def listed(page):
    return page.locator("#results [lang]").all_inner_texts()


def test_any_form_leads_to_a_words_page_and_back(visit, tables):
    page = visit(locale="en")
    expect(page.locator(".brand")).to_have_text("Demo <i>1.0")
    page.get_by_role("searchbox").press_sequentially("MANGEAIENT")
    assert listed(page) == ["manger"]
    page.get_by_role("link", name="manger").click()
    gold, prediction = (
        next(row for row in tables[name] if row["lemma"] == "manger") for name in ("gold", "predictions")
    )
    page.reload()
    expect(page.locator("[data-slot=level]")).to_have_text(gold["level"])
    expect(page.locator("[data-slot=prediction] .level")).to_contain_text(prediction["level"])
    expect(page.locator(".frequencies li")).to_have_count(6)
    expect(page.locator("[data-slot=senses] li")).to_have_count(
        sum(row["lemma"] == "manger" for row in tables["senses"])
    )
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("MANGEAIENT")


@pytest.mark.parametrize(
    ("query", "word"), [("pommes de terre", "pomme de terre"), ("les écoles", "école"), ("l’ecole", "école")]
)
def test_a_search_may_inflect_an_expression_or_start_with_an_article(visit, query, word):
    page = visit()
    page.get_by_role("searchbox").fill(query)
    assert listed(page)[0] == word


def test_a_theme_lists_its_words_at_their_level_there(visit, tables):
    page, section = visit(locale="en"), tables["senses"][0]["section"]
    page.get_by_label("Theme").select_option(section)
    page.locator("label.A1").click()
    expected = {row["lemma"] for row in tables["senses"] if (row["section"], row["level"]) == (section, "A1")}
    assert expected and set(listed(page)) & {row["lemma"] for row in tables["gold"]} == expected


@pytest.mark.parametrize("address", ["", "#word=manger"])
def test_it_fits_a_phone_and_keeps_its_place_in_either_language(visit, address):
    page = visit(address, locale="fr", viewport={"width": 390, "height": 800})
    expect(page.locator("footer")).to_contain_text("Pour citer")
    assert not page.evaluate("document.documentElement.scrollWidth > innerWidth")
    assert [each["id"] for each in Axe().run(page).response["violations"]] == []
    page.get_by_role("link", name="English").click()
    expect(page.locator("footer")).to_contain_text("Cite as")
    expect(page.locator("#word")).to_be_visible(visible=bool(address))


def test_one_click_makes_and_downloads_a_deposit(published, new_page):
    published.add_people(reviewer=2)
    page = log_in(new_page(locale="en"), published.start(), "reviewer")
    page.goto(f"{published.url}/projects/1/releases/")
    page.get_by_label("Name").fill("2.0")
    page.get_by_role("button", name="Freeze a release").click()
    page.once("dialog", lambda warning: warning.accept())
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("button", name="Make the deposit").first.click(timeout=120_000)
    assert download.value.suggested_filename == "demo-2-0.zip"
    assert "predictions.tsv" in zipfile.ZipFile(download.value.path()).namelist()
