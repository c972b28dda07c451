from playwright.sync_api import expect

from tests.browser.keyboard import all_sent, enter, press
from tests.site import log_in


def test_conflicts_are_resolved_and_reviewed_by_key(desk, small, new_page):
    press(desk, "Alt+1")
    enter(desk, "boulangrie", "serveuse", "Attention")
    all_sent(desk)
    desk.click("text=Conflicts")
    headword = desk.locator("h1 span")

    def on(word, *keys):
        expect(headword).to_have_text(word)
        press(desk, *keys)

    on("Attention", "d")
    on("serveuse", "a")
    on("boulangrie", "u")
    on("serveuse", "c")
    enter(desk, "au féminin")
    expect(desk.locator(".comment")).to_contain_text("au féminin")
    press(desk, "s")
    desk.keyboard.type("cuisi")
    desk.wait_for_selector("#found .option")
    press(desk, "ArrowDown", "Enter")
    on("boulangrie", "f", "Enter")
    on("Attention", "1")
    desk.wait_for_selector("text=No conflict is waiting")

    lead = log_in(new_page(), small, "lead")
    lead.goto(f"{small.url}/projects/1/review/")
    expect(lead.locator("[name=decision]").first).to_be_focused()
    press(lead, "ArrowDown", "r")
    enter(lead, "C'est serveur")
    lead.wait_for_selector("text=returned to its author")
    expect(lead.locator("[name=decision]")).to_be_focused()
    press(lead, "a")
    lead.wait_for_selector("text=Approved: 1")
    assert small.ask("Decision.objects.order_by('pk').values_list('lemma', 'status')") == [
        ["", "withdrawn"],
        ["cuisinier", "rejected"],
        ["attention", "approved"],
    ]
