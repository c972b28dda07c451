from playwright.sync_api import expect

from tests.browser.keyboard import all_sent, enter, press, stored, texts


def test_redo_brings_back_what_undo_took(desk, small):
    enter(desk, "chat", "chien")
    press(desk, "Control+z", "Control+Shift+z")
    expect(texts(desk)).to_have_text(["chat", "chien"])
    for command in ("undo", "undo", "redo"):
        desk.click(f"#{command}")
    all_sent(desk)
    assert stored(small) == ["chat"]


def test_undo_brings_back_cleared_text_before_it_touches_a_saved_line(desk):
    enter(desk, "chat")
    for clearing in (["Alt+x"], ["Backspace"] * 5, ["Control+a", "Delete"]):
        desk.fill("#text", "")
        desk.keyboard.type("chien")
        press(desk, *clearing, "Control+z")
        expect(desk.locator("#text")).to_have_value("chien")
    expect(texts(desk)).to_have_text(["chat"])


def look_at_another_book(desk):
    for level in ("A2", "A1"):
        desk.click(f".books a:text-is('{level}')")
        desk.wait_for_selector(f"#desk[data-ready] h1 .{level}")


def test_a_half_typed_line_or_correction_returns_after_a_look_at_another_book(desk, small):
    press(desk, "Alt+1")
    desk.fill("[name=page]", "30")
    desk.fill("#text", "la boulan")
    look_at_another_book(desk)
    enter(desk, "ger")
    all_sent(desk)
    press(desk, "ArrowUp")
    desk.keyboard.type("i")
    look_at_another_book(desk)
    desk.click("#undo")
    desk.click("#redo")
    enter(desk, "e")
    all_sent(desk)
    assert stored(small, "text", "pos", "page") == [["la boulangerie", "NOM", 30]]


def test_a_correction_that_opens_a_list_is_undone(desk, small):
    enter(desk, "lion, tigre")
    all_sent(desk)
    press(desk, "ArrowUp")
    enter(desk, ", etc.")
    expect(desk.locator("#rows li")).to_contain_text("open list")
    press(desk, "Control+z")
    all_sent(desk)
    assert stored(small, "text", "read_kind") == [["lion, tigre", "closed"]]


def test_the_field_takes_typing_after_a_dialog_is_closed_with_the_mouse(desk):
    for key, button in (
        ("F1", "#help button"),
        ("Alt+s", "#new-section [formnovalidate]"),
        ("Alt+t", "#pick .primary"),
    ):
        press(desk, key)
        desk.click(button)
        desk.wait_for_timeout(100)
        desk.keyboard.type("a")
    expect(desk.locator("#text")).to_have_value("aaa")


def test_every_command_has_a_control(desk):
    enter(desk, "chat", "lait")
    desk.click("#rows li:has-text('lait')")
    desk.click("#insert")
    enter(desk, "chien")
    desk.click("#cancel")
    desk.click("#remove")
    expect(texts(desk)).to_have_text(["chat", "chien"])
