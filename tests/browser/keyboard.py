"""What a person does at the desk."""

from tests.site import wait_until

# A browser gives a page its autofocus at the first frame, which may come after the page has loaded.
FOCUSED = "() => !document.querySelector('[autofocus]') || new Promise(requestAnimationFrame)"


def open_desk(page, site):
    page.goto(f"{site.url}/projects/1/desk/")
    page.wait_for_selector("#desk[data-ready]")
    return page


def enter(page, *lines):
    for line in lines:
        page.keyboard.type(line)
        page.keyboard.press("Enter")


def press(page, *keys):
    page.wait_for_function(FOCUSED)
    for key in keys:
        page.keyboard.press(key)


def all_sent(page):
    wait_until(lambda: page.evaluate("Object.values(localStorage).every(item => JSON.parse(item).error)"))


def stored(site, *fields):
    """The lines of the A1 book's first section."""
    lines = "Line.objects.counted().filter(book__level='A1', section__code='4.1').in_printed_order()"
    return site.ask(f"{lines}.values_list(*{fields or ('text',)}, flat={not fields})")


def texts(page):
    return page.locator("#rows [data-slot=text]")
