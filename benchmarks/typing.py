"""Keystrokes to type whole sections at the desk, against typing each word and Enter.

The typist watches the completions: Tab if the first is right, arrows and Tab where that is shorter than finishing
the word, else the next letter. They do not use the tick list. The ratio is that of the worse real list.
"""

import os
import random
import re

from rld_curation.language.tags import parse_pos
from tests.browser.keyboard import all_sent
from tests.site import Site, chromium, log_in

from .common import BOOK, DATA, Keyboard, P, Result, french_project, read_csv, write_csv

TARGET = 1.5
SECTIONS = 12
"""Of each book, the same for all four, so that each book weighs what it does in the whole."""
REAL_LISTS = {"fr-exam-list.csv": "entry", "fr-glossary-a1.csv": "法语词条"}
REAL_LINES = 200


def run(folder):
    rows = read_csv(BOOK)
    seed = int(os.environ.get("SEED", random.randrange(10**6)))
    codes = list(dict.fromkeys(row["section"] for row in rows))
    chosen = sorted(random.Random(seed).sample(codes, SECTIONS), key=codes.index)
    result, ours, plain, typed = Result(), 0, 0, 0
    with french_project(Site(folder), book=None) as site, chromium() as browser:
        page = log_in(browser.new_page(), site.start(), "lead")
        set_up(page, site, codes)
        for book, level in enumerate(("A1", "A2", "B1", "B2"), 1):
            lines = [row for code in chosen for row in rows if (row["level"], row["section"]) == (level, code)]
            page.goto(f"{site.url}{P}/desk/?book={book}")
            page.wait_for_selector("#desk[data-ready]")
            keys, moves = replay(page, lines)
            baseline = moves + sum(len(row["entry"]) + 1 for row in lines)
            print(f"{level}: {len(lines)} lines, {keys} keystrokes against {baseline}")
            ours, plain, typed = ours + keys, plain + baseline, typed + len(lines)
            stored = site.ask(
                f"Line.objects.filter(book={book}).order_by('pk').values_list('section__code', 'text', 'pos')"
            )
            result.require(
                stored == [[row["section"], row["entry"], parse_pos(row["pos"])] for row in lines],
                f"exactly the lines of {level}",
            )
            rest = [row for row in rows if row["level"] == level and row["section"] not in chosen]
            site.rld("import_entries", "p", write_csv(folder / "rest.csv", rest))
    print(f"simulated book, seed {seed}: {ours / typed:.2f} keystrokes a line against {plain / typed:.2f}")
    result.require(plain / ours >= TARGET, f"{TARGET} times fewer keystrokes on the simulated book")
    result.ratio = min(real_list(folder / name, name, column, seed) for name, column in REAL_LISTS.items())
    return result


def real_list(folder, name, column, seed):
    """A run of lines of a real list, typed into an empty book with no part of speech."""
    entries = [" ".join(row[column].split()) for row in read_csv(DATA / name) if row[column].strip()]
    start = random.Random(seed).randrange(len(entries) - REAL_LINES)
    lines = [{"section": "4.1", "pos": "", "entry": entry} for entry in entries[start : start + REAL_LINES]]
    with french_project(Site(folder), book=None) as site, chromium() as browser:
        page = log_in(browser.new_page(), site.start(), "lead")
        set_up(page, site, ["4.1"])
        page.goto(f"{site.url}{P}/desk/?book=1")
        page.wait_for_selector("#desk[data-ready]")
        keys, moves = replay(page, lines)
    plain = moves + sum(len(line["entry"]) + 1 for line in lines)
    print(f"{name}, from row {start}: {keys / REAL_LINES:.2f} keystrokes a line against {plain / REAL_LINES:.2f}")
    return plain / keys


def set_up(page, site, codes):
    page.goto(f"{site.url}{P}/structure/")
    page.click("text=Add these books")
    page.fill("#outline", "\n".join(codes))
    page.click("text=Add the sections")


def replay(page, lines):
    """The keystrokes in all, and those of them that changed section or POS."""
    keyboard, moves, section = Keyboard(page), 0, None
    tags = page.eval_on_selector_all("[name=pos] option", "options => options.map(option => option.value)")
    for row in lines:
        before = keyboard.count
        if row["section"] != section:
            # Working through a book, the next section is one Page Down away.
            keyboard.click(page.locator("#tree span", has_text=re.compile(f"^{re.escape(section := row['section'])}$")))
        if page.input_value("[name=pos]") != (tag := parse_pos(row["pos"])):
            keyboard.press(f"Alt+{tags.index(tag)}")
        moves += keyboard.count - before
        type_word(page, keyboard, row["entry"])
    all_sent(page)
    return keyboard.count, moves


def type_word(page, keyboard, word):
    for done, letter in enumerate(word, 1):
        keyboard.type(letter)
        offered = page.locator("#completions li").all_text_contents()
        if word in offered and offered.index(word) < min(2, len(word) - done):
            for _ in range(offered.index(word)):
                keyboard.press("ArrowDown")
            keyboard.press("Tab")
            return
    keyboard.press("Enter")
