import pytest
from playwright.sync_api import expect

from tests.browser.conftest import small_site
from tests.browser.keyboard import all_sent, open_desk, press
from tests.browser.layouts import AS_A_MAC, AS_FIREFOX, LAYOUTS, LINES, Keyboard
from tests.site import Site, log_in

BY_NAME = {layout.name: layout for layout in LAYOUTS}


@pytest.fixture(scope="module")
def shared_site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("keyboards")) as site:
        small_site(site).ask(
            "None",
            before="""
page = Scan.objects.create(project_id=1, book_id=1, name='s', page_count=1).pages.create(
    index=0, width=9, height=9, is_read=True, image='none.jpg')
for position in range(9):
    page.lines.create(
        position=position, text='x', role='entry', block=0, is_doubtful=False, left=0, top=0, width=5, height=5)
""",
        )
        yield site


@pytest.fixture
def sit_at(shared_site, new_page):
    def keyboard(name, script=""):
        page, layout = new_page(), BY_NAME[name]
        page.add_init_script(AS_A_MAC * layout.is_mac + script)
        return Keyboard(open_desk(log_in(page, shared_site, "annotator"), shared_site), layout)

    return keyboard


@pytest.mark.parametrize(
    ("name", "script"),
    [*((name, "") for name in BY_NAME), ("French Mac", AS_FIREFOX)],
    ids=lambda value: value[:16].strip(),
)
def test_every_sign_is_stored_as_typed_and_every_command_works(sit_at, name, script):
    keyboard = sit_at(name, script)
    page = keyboard.page
    keyboard.command("s")
    page.keyboard.type(f"{name} {len(script)}\n")
    expect(page.locator("#section-name")).to_contain_text(name)
    expect(page.locator("#text")).to_be_focused()
    keyboard.command("3")
    for line in [*LINES, "en trop"]:
        keyboard.type(line)
        press(page, "Enter")
    keyboard.command("x")
    all_sent(page)
    page.reload()
    expect(page.locator("#rows [data-slot=text]")).to_have_text(LINES)
    expect(page.locator("#rows .tag")).to_have_text(["ADJ"] * len(LINES))
    expect(page.locator("aside .keys")).to_contain_text("⌃ S" if keyboard.layout.is_mac else "Alt S")


def test_a_mac_that_hides_its_platform_still_types_with_option(sit_at):
    keyboard = sit_at("US Windows")
    keyboard.layout = BY_NAME["US Mac"]
    keyboard.type("garçon Noël")
    expect(keyboard.page.locator("#text")).to_have_value("garçon Noël")


def test_a_diaeresis_on_the_scan_page_undoes_nothing(sit_at, shared_site):
    keyboard = sit_at("US Mac")
    page = keyboard.page
    page.goto(f"{shared_site.url}/projects/1/pages/1/")
    press(page, "Enter")
    page.fill("#text", "")
    keyboard.type("Noël")
    press(page, "Enter")
    page.click("button:has-text('Dismiss')")
    expect(page.locator("#rows .state.dismissed")).to_have_count(1)
    keyboard.command("u")
    expect(page.locator("#left")).to_have_text("7")
    expect(page.locator("#rows [data-slot=text]").nth(1)).to_have_text("Noël")


@pytest.mark.parametrize("name", ["Swiss Windows", "Spanish Mac", "Canadian Windows", "French Windows"])
def test_a_slash_searches(sit_at, shared_site, name):
    keyboard = sit_at(name)
    keyboard.page.goto(f"{shared_site.url}/projects/1/entries/")
    keyboard.type("/")
    expect(keyboard.page.locator("[name=q]")).to_be_focused()
