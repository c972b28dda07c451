from playwright.sync_api import expect

from tests.browser.keyboard import all_sent, enter, open_desk, press, stored, texts
from tests.site import Visitor, log_in

P = "/projects/1"
FIRST, SECOND = 3, 2  # The ids of sections 4.1 and 4.2.


def test_the_desk_follows_a_section_that_is_merged(desk, small):
    enter(desk, "chat")
    all_sent(desk)
    Visitor(small.url, "lead").post(f"{P}/sections/{FIRST}/merge/", target=SECOND)
    enter(desk, "chien")
    expect(desk.locator("#section-moved")).to_be_visible()
    expect(texts(desk)).to_have_text(["lait", "chat", "chien"])


def test_the_desk_is_told_that_a_blind_typing_is_called_off(small, new_page):
    lead, place = Visitor(small.url, "lead"), {"book": 1, "sections": SECOND, "second": "on"}
    lead.post(f"{P}/progress/assign/", person=small.ask("User.objects.get(username='annotator').pk"), **place)
    desk = open_desk(log_in(new_page(), small, "annotator"), small)
    expect(desk.locator("#blind")).to_be_visible()
    lead.post(f"{P}/progress/call-off/", **place)
    enter(desk, "lait")
    expect(desk.locator("#blind-over")).to_be_visible()
    expect(desk.locator("#blind")).to_be_hidden()
    expect(texts(desk)).to_have_text(["lait"])
    expect(desk.locator("#unsaved")).to_contain_text("lait")


def test_a_row_that_the_server_fails_on_is_set_aside_in_view(desk, small):
    desk.route(
        "**/save/",
        lambda route: route.fulfill(status=500) if "poison" in route.request.post_data else route.continue_(),
    )
    enter(desk, "poison", "chat")
    expect(desk.locator("#unsaved")).to_contain_text("poison")
    all_sent(desk)
    assert stored(small) == ["chat"]


def test_unticked_rows_stay_so_through_a_rejection_a_reload_and_an_approval(small, new_page):
    (file := small.folder / "absent.csv").write_text(
        "level,entry,lemma,decision\n" + "".join(f"A1,mot{n},,absent\n" for n in "abcd")
    )
    small.rld("import_entries", "small", file)
    page = log_in(new_page(), small, "lead")
    page.goto(f"{small.url}{P}/review/")
    press(page, "Space", "ArrowDown", "r")
    enter(page, "non")
    page.wait_for_selector("text=Rejected")
    page.wait_for_load_state()
    page.uncheck("tr:has-text('motc') [type=checkbox]")
    expect(page.locator("text=Left unticked by lead")).to_have_count(2)
    page.reload()
    press(page, "Control+Enter")
    page.wait_for_selector("text=Approved: 1")
    expect(page.locator("[name=decision]:not(:checked)")).to_have_count(2)


def test_a_form_keeps_its_input_through_a_refusal_and_an_expired_login(small, new_page):
    page = log_in(new_page(), small, "lead")
    page.goto(f"{small.url}{P}/releases/")
    for _ in range(2):
        page.fill("[name=name]", "v1")
        page.click("text=Freeze a release")
    expect(page.get_by_role("alert")).to_contain_text("already a release")
    expect(page.locator("[name=name]")).to_have_value("v1")

    page.goto(f"{small.url}{P}/settings/")
    page.fill("[name=guidelines]", "Long travail")
    page.context.clear_cookies(name="sessionid")
    page.click("button:text-is('Save')")
    log_in(page, small, "lead", then=f"{P}/settings/")
    expect(page.locator("[name=guidelines]")).to_have_value("Long travail")


def test_a_small_form_shows_its_error_beside_the_field(small, new_page):
    page = log_in(new_page(), small, "lead")
    page.goto(f"{small.url}{P}/lexicon/?q=chat")
    lemma = page.locator("[name=new_lemma]").first
    lemma.fill("x" * 201)
    lemma.press("Enter")
    expect(page.locator("[name=new_lemma] + .errorlist")).to_contain_text("200")
    expect(lemma).to_have_value("x" * 201)


def test_changing_a_choice_refreshes_the_preview_and_import_does_what_it_shows(small, new_page):
    (file := small.folder / "list.csv").write_text("mot,nature\nêtre,be-verb\nsuis,be-verb")
    page = log_in(new_page(), small, "lead")
    page.goto(f"{small.url}{P}/imports/")
    page.set_input_files("[name=file]", file)
    page.click("button:text-is('Preview')")
    page.select_option("[name=level]", "B1")
    page.select_option("[name=read_as]", "VER")
    page.click("text=Import this file")
    page.wait_for_selector("text=The file is imported")
    assert small.ask("Line.objects.filter(book__level='B1').values_list('pos', flat=True)") == ["VER", "VER"]
