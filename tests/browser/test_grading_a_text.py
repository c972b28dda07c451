from playwright.sync_api import expect

from tests.site import log_in


def test_choosing_a_reading_updates_the_counts_and_the_download(small, new_page):
    page = log_in(new_page(), small, "annotator", "/projects/1/text/")
    page.fill("[name=text]", "lait, chat,\navec Chien")
    page.click("text=Grade the text")
    expect(page.locator("#above")).to_have_text("1")

    page.click(".graded >> text=Chien")
    page.click("#readings button:has-text('chien')")
    expect(page.locator("#above")).to_have_text("2")
    with page.expect_download() as download:
        page.click("button:text('TSV')")
    assert "Chien\tchien\tNOM\tA2\tbooks" in download.value.path().read_text()

    page.select_option("[name=level]", "A2")
    expect(page.locator(".graded [data-level]")).to_have_count(0)
    page.press(".graded", "ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator("#readings")).to_contain_text("lait")
