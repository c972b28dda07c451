from playwright.sync_api import expect

from tests.browser.keyboard import all_sent, enter, press
from tests.ocr import printing
from tests.ocr.vocabulary import INVENTORY
from tests.site import log_in


def test_a_page_is_read_then_checked_by_key(small, new_page):
    printing.inventory(INVENTORY).image.save(file := small.folder / "page.png")
    page = log_in(new_page(), small, "annotator")
    page.goto(f"{small.url}/projects/1/scans/")
    page.set_input_files("[name=file]", file)
    page.fill("[name=first_page]", "30")
    page.click("text=Upload and read")
    page.click("a:text-is('Check')", timeout=120_000)
    expect(page.locator("#paper [aria-current]")).to_have_count(1)
    accepted = "Line.objects.counted().filter(page=30).order_by('pk').values_list('text', flat=True)"
    assert small.ask(accepted) == []

    new_section = page.locator("[name=section] option[value]:not([value=''])", has_text="Le corps")
    expect(new_section).to_have_count(0)
    while page.input_value("[name=role]") != "entry":
        press(page, "Enter")
    expect(new_section).to_have_count(1)
    press(page, "Alt+x", "Alt+u", "Control+a")
    enter(page, "ma correction")
    while page.inner_text("#left") != "0":
        press(page, "Enter" if page.is_visible("#rows [aria-current] .flag") else "PageDown")
    all_sent(page)
    expect(page.locator("#done")).to_be_visible()
    assert small.ask(accepted) == page.locator("#rows .entry [data-slot=text]").all_inner_texts()
    assert small.ask(accepted)[0] == "ma correction"

    page.click("#rows .entry")
    press(page, "Control+a")
    enter(page, "une autre")
    press(page, "Alt+u")
    all_sent(page)
    assert small.ask(accepted)[0] == "ma correction"

    filed = "Line.objects.counted().filter(page=30).order_by('pk').values_list('text', 'pos')"
    before = small.ask(filed)
    press(page, "Alt+3")
    all_sent(page)
    assert small.ask(filed) != before
    press(page, "Alt+u")
    all_sent(page)
    assert small.ask(filed) == before

    press(page, "F2", "F2", "F2", "F2", "Enter")
    all_sent(page)
    assert small.ask(filed) == before[1:]

    with_example = page.locator("#rows .entry:has(+ .context)").first
    examples = "Line.objects.counted().exclude(context='').order_by('text').values_list('text', 'context')"
    before = small.ask(examples)
    with_example.click()
    press(page, "Alt+x", "Alt+u")
    all_sent(page)
    assert small.ask(examples) == before != []
