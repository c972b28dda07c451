"""Settling a book through its pages. Each step gives the number of rows that it was shown."""

from tests.browser.keyboard import press

ROWS = "tbody[data-rows] > tr"


def send(page):
    with page.expect_navigation():
        press(page, "Control+Enter")


def propose_batch(page, home):
    page.goto(f"{home}/conflicts/sure/")
    shown = page.locator(ROWS).count()
    send(page)
    return shown


def audit(page, home):
    """Every answer is found right."""
    page.goto(f"{home}/audits/")
    page.click("tbody a")
    page.wait_for_selector("text=Draw the sample")
    send(page)
    shown = 0
    while count := page.locator(ROWS).count():
        page.locator("[type=radio]").first.focus()
        press(page, *"1" * count)
        send(page)
        shown += count
    page.wait_for_selector("text=the batch is approved")
    return shown


def propose_unsure(page, home):
    """The best candidate is taken."""
    page.goto(f"{home}/conflicts/page/")
    shown = 0
    while count := page.locator(ROWS).count():
        send(page)
        shown += count
    return shown


def review_all(page, home):
    page.goto(f"{home}/review/")
    shown = 0
    while count := page.locator(ROWS).count():
        if page.locator("[name=decision]:not(:checked)").count():
            with page.expect_response("**/ticks/"):
                page.check("[data-tick-all]")
            page.wait_for_selector(".htmx-request", state="detached")
        send(page)
        if page.locator("[name=fingerprint]").count():
            count += page.locator("[name=decision]").count()
            page.click("button:text-is('Approve')")
        page.wait_for_selector("text=Approved:")
        shown += count
    return shown
