from playwright.sync_api import expect

from tests.browser.keyboard import all_sent, enter, press, stored, texts


def test_a_section_is_typed_without_the_mouse(desk, small):
    press(desk, "Alt+1", "Alt+p")
    desk.keyboard.type("12")
    press(desk, "Enter")
    desk.keyboard.type("maison")
    press(desk, "Tab")
    desk.keyboard.type("eco")
    press(desk, "Tab")
    enter(desk, "jar")  # Enter saves what was typed, not the completion.
    desk.keyboard.type("table")
    press(desk, "Alt+l", "Alt+c")
    enter(desk, "à table !")
    press(desk, "Alt+2")
    enter(desk, "manger", "en trop")
    press(desk, "Alt+x", "Alt+x", "Control+z")
    press(desk, "ArrowUp", "ArrowUp", "ArrowUp")
    enter(desk, "din")
    press(desk, *["ArrowUp"] * 4, "Alt+i")
    enter(desk, "chaise")
    all_sent(desk)
    assert stored(small, "text", "pos", "page", "context", "read_kind") == [
        ["maison", "NOM", 12, "", "closed"],
        ["chaise", "NOM", 12, "", "closed"],
        ["école", "NOM", 12, "", "closed"],
        ["jardin", "NOM", 12, "", "closed"],
        ["table", "NOM", 12, "à table !", "open"],
        ["manger", "VER", 12, "", "closed"],
    ]
    expect(texts(desk)).to_have_text(["maison", "chaise", "école", "jardin", "table", "manger"])


def test_a_typo_and_a_duplicate_are_flagged_and_fixed_with_one_key(desk):
    press(desk, "Alt+1")
    enter(desk, "boulangrie", "chat", "chat")
    expect(desk.locator(".flag:visible")).to_have_count(2)
    press(desk, "F2", "F2")
    expect(texts(desk)).to_have_text(["boulangerie", "chat"])
    expect(desk.locator("#rows .state")).to_have_text(["exact", "exact"])


def test_sections_are_changed_created_and_finished_by_key(desk, small):
    press(desk, "Control+Enter")
    expect(texts(desk)).to_have_text(["lait"])
    press(desk, "Alt+s")
    enter(desk, "5.1 Pronoms")
    expect(desk.locator("#section-name")).to_have_text("5.1 Pronoms")
    expect(desk.locator("#text")).to_be_focused()
    press(desk, "F1")
    expect(desk.locator("#help")).to_be_visible()
    assert small.ask("Assignment.objects.values_list('section__code', 'is_finished')") == [["4.1", True]]


def test_lines_are_ticked_from_another_book_or_pasted(desk, small):
    press(desk, "Alt+t")
    expect(desk.locator("#pick li")).to_have_count(3)
    press(desk, "Space", "ArrowDown", "ArrowDown", "Space", "Enter")
    expect(texts(desk)).to_have_text(["chat", "grand"])
    desk.context.grant_permissions(["clipboard-write"])
    desk.evaluate("navigator.clipboard.writeText('bébé, enfant\\nle jardin')")
    press(desk, "Control+v")
    expect(desk.locator("#pick li").first).to_contain_text("bébé · enfant")
    press(desk, "Enter")
    expect(texts(desk)).to_have_count(4)
    all_sent(desk)
    assert stored(small, "text", "pos") == [["chat", "NOM"], ["grand", "ADJ"], ["bébé, enfant", ""], ["le jardin", ""]]


def test_azerty_digits_and_dead_keys(desk):
    keyboard = desk.context.new_cdp_session(desk)
    keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "é", "code": "Digit2", "modifiers": 1})
    expect(desk.locator("[name=pos]")).to_have_value("VER")
    keyboard.send("Input.imeSetComposition", {"text": "^", "selectionStart": 1, "selectionEnd": 1})
    keyboard.send("Input.insertText", {"text": "ê"})
    press(desk, "Tab")
    expect(texts(desk)).to_have_text(["être"])


def test_leaving_a_section_saves_what_is_in_the_form_or_stays(desk, small):
    desk.fill("[name=page]", "p12")
    desk.fill("#text", "perdu")
    press(desk, "Control+Enter", "PageDown")
    expect(desk.locator("#section-name")).to_have_text("4.1")
    desk.fill("[name=page]", "12")
    press(desk, "Enter", "ArrowUp", "Alt+3", "PageDown")
    expect(desk.locator("#section-name")).to_have_text("4.2")
    all_sent(desk)
    assert stored(small, "text", "pos", "page") == [["perdu", "ADJ", 12]]
