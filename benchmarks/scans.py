"""Lines read wrong on scans and photos, and keystrokes to check the real page against typing its lines.

The page has headings and a few lines that its transcription leaves out. They cost keys here and none when typing.
"""

from rapidfuzz import fuzz, process

from rld_curation.language.lexicon import read_graded_lexicon
from rld_curation.language.lexique import read_lexique
from rld_curation.language.matcher import Matcher
from tests.browser.keyboard import all_sent
from tests.ocr.samples import comparable, compare, missed
from tests.site import Site, chromium, log_in

from .common import DATA, Keyboard, P, Result, french_project, timed

SCAN = DATA / "fr-scan.jpg"


def run(folder):
    result = Result()
    measure_reading(result)
    printed = (DATA / "fr-scan-lines.txt").read_text(encoding="utf-8").splitlines()
    with french_project(Site(folder), book=None) as site, chromium() as browser:
        seconds = timed(site.rld, "read_scan", "p", SCAN)
        print(f"rld read_scan: {seconds:.1f} s")
        result.require(seconds < 10, "a page in under 10 s")
        page = log_in(browser.new_page(), site.start(), "lead")
        page.goto(f"{site.url}{P}/structure/")
        page.click("text=Add these books")
        page.goto(f"{site.url}{P}/scans/")
        page.set_input_files("[name=file]", SCAN)
        page.click("text=Upload and read")
        page.click("a:text-is('Check')", timeout=120_000)
        keys = check(page, printed)
        result.require(
            not missed(printed, site.ask("Line.objects.counted().values_list('text', flat=True)")), "a correct result"
        )
    typing = sum(len(line) + 1 for line in printed)
    print(f"{keys} keystrokes against {typing}")
    result.ratio = typing / keys
    result.require(result.ratio >= 5, "5 times fewer keystrokes")
    return result


def measure_reading(result):
    lexicon = read_graded_lexicon((DATA / "FleLex_TT.csv").read_bytes())
    pages = compare(Matcher("fr", lexicon, read_lexique((DATA / "Lexique383.txt.gz").read_bytes())).frequency)
    for page in pages:
        print("{name}: {wrong} of {lines} wrong, {flagged:.0%} of lines flagged, {seconds:.1f} s".format(**page))
        allowed = 0.07 if "photo" in page["name"] else 0.05
        result.require(page["wrong"] <= allowed * page["lines"], f"at most {allowed:.0%} wrong on {page['name']}")
    wrong, flagged = sum(page["wrong"] for page in pages), sum(page["wrong"] * page["wrong_flagged"] for page in pages)
    print(f"{flagged:.0f} of the {wrong} wrong lines are flagged")
    result.require(flagged >= 0.9 * wrong, "90% of wrong lines flagged")


def check(page, printed):
    """Accept each block that is right, and else go line by line, retyping a wrong line whole."""
    keyboard, right = Keyboard(page), {comparable(line): line for line in printed}
    page.wait_for_selector("#rows [aria-current]")
    lines = page.evaluate("JSON.parse(document.getElementById('scan-state').textContent).scan_lines")

    def correction(line):
        text = comparable(line["text"])
        if text in right:
            return right[text] if line["role"] != "entry" else None
        near = process.extractOne(
            text, missed(printed, [each["text"] for each in lines]), scorer=fuzz.ratio, score_cutoff=70
        )
        return right[near[0]] if near else None

    while page.inner_text("#left") != "0":
        place = page.evaluate("[...document.querySelectorAll('#rows li')].findIndex(row => row.ariaCurrent)")
        line = lines[place]
        if text := correction(line):
            while page.input_value("[name=role]") != "entry":
                keyboard.press("F2")
            if comparable(text) != comparable(line["text"]):
                keyboard.press("Control+a")
                keyboard.type(text)
        is_clear = not (line["doubtful"] or line["new"]) and not any(
            correction(each) for each in lines[place + 1 :] if each["block"] == line["block"]
        )
        keyboard.press("PageDown" if is_clear else "Enter")
    all_sent(page)
    return keyboard.count
