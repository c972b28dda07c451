from playwright.sync_api import expect

from tests.browser.keyboard import all_sent, enter, open_desk, press, stored
from tests.site import log_in


def test_200_entries_at_full_speed_survive_a_killed_server(desk, small):
    words = [f"mot {number}" for number in range(200)]
    enter(desk, *words[:60])
    small.kill()
    enter(desk, *words[60:120])
    expect(desk.locator("#offline")).to_be_visible()
    small.start()
    enter(desk, *words[120:160])
    small.kill()
    small.start()
    enter(desk, *words[160:])
    all_sent(desk)
    assert stored(small) == words


def test_rows_typed_after_the_login_expired_wait_for_their_own_account(desk, small):
    small.ask("Session.objects.all().delete()")
    enter(desk, "chat", "chien", "lait")
    expect(desk.locator("#logged-out")).to_be_visible()
    other_tab = desk.context.new_page()
    open_desk(log_in(other_tab, small, "lead"), small)
    desk.wait_for_timeout(1500)
    desk.close()
    assert stored(small) == []
    all_sent(log_in(other_tab, small, "annotator"))
    assert stored(small, "text", "typed_by__username") == [[word, "annotator"] for word in ("chat", "chien", "lait")]


def test_a_lost_reply_and_a_reload_give_one_entry(desk, small):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    desk.route("**/desk/save/", lose_the_reply)
    enter(desk, "chat", "chien")
    expect(desk.locator("#offline")).to_be_visible()
    open_desk(desk, small)
    expect(desk.locator("#rows [data-slot=text]")).to_have_text(["chat", "chien"])
    desk.unroute_all(behavior="ignoreErrors")
    all_sent(desk)
    assert stored(small) == ["chat", "chien"]


def test_the_second_of_two_tabs_sees_the_others_change_and_keeps_its_text(desk, small):
    enter(desk, "assis")
    all_sent(desk)
    second = open_desk(desk.context.new_page(), small)
    for page in (desk, second):
        press(page, "ArrowUp")
    enter(desk, "e")
    all_sent(desk)
    enter(second, "es")
    expect(second.locator("#unsaved q")).to_have_text("assises")
    expect(second.locator("#rows [data-slot=text]")).to_have_text(["assise"])
    second.click("[data-slot=retry]")
    all_sent(second)
    assert stored(small) == ["assises"]
