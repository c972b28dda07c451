"""Key presses and clicks to resolve and review the simulated book's conflicts, against one for each of the two.

The annotator follows the key, and the reviewer ticks each proposal that starts unticked.
"""

import csv
import io

from rld_curation.language.tags import parse_pos
from tests.site import Site, chromium, log_in

from .common import DATA, Keyboard, P, Result, french_project, read_csv, wait_for_jobs

KEY = DATA / "fr-paper-scale-key.csv"


def run(folder):
    key = {(row["entry"], parse_pos(row["pos"])): f"{row['tag']}:{row['lemma']}" for row in read_csv(KEY)}
    result = Result()
    with french_project(Site(folder)) as site, chromium() as browser:
        score(site, list(key.values()), result)
        wait_for_jobs(site.start())
        terms = site.ask("Link.objects.values_list('pk', 'term__headword', 'term__tag')")
        # An exact match that looks wrong is not in the key: it is confirmed.
        answers = {str(pk): key.get((headword, tag), f"{tag}:{headword}") for pk, headword, tag in terms}
        annotator, reviewer = (Keyboard(log_in(browser.new_page(), site, name)) for name in ("annotator", "reviewer"))
        annotator.page.goto(f"{site.url}{P}/")
        propose(annotator, answers)
        reviewer.page.goto(f"{site.url}{P}/")
        review(reviewer)
        links = site.ask("Link.objects.filter(state__in=['linked', 'absent']).values_list('pk', 'lemma_tag', 'lemma')")
        result.require(
            len(links) >= len(key) and all(answers[str(pk)] == f"{tag}:{lemma}" for pk, tag, lemma in links),
            "every decision as in the key",
        )
    print(f"simulated book: {annotator.count} to propose and {reviewer.count} to review, against {2 * len(key)}")
    result.ratio = 2 * len(key) / (annotator.count + reviewer.count)
    result.require(result.ratio >= 4, "4 times fewer key presses and clicks")
    return result


def score(site, expected, result):
    answers = list(csv.DictReader(io.StringIO(site.rld("suggest", "p", KEY)), delimiter="\t"))
    marks = [
        (f"{each['tag']}:{each['lemma']}" == right, each["sure"] == "yes")
        for each, right in zip(answers, expected, strict=True)
    ]
    right, sure = (sum(column) / len(marks) for column in zip(*marks, strict=True))
    examining = """
import time
from rld_curation.lexicons.loaded import matcher_for
matcher, terms = matcher_for(Project.objects.get()), list(Term.objects.filter(links__state='open'))
start = time.perf_counter()
for term in terms:
    matcher.candidates(term.headword, term.tag)
"""
    seconds = site.ask("time.perf_counter() - start", before=examining)
    print(
        f"suggestions: {right:.1%} right, {sure:.1%} sure, {marks.count((False, True))} sure and wrong, {seconds:.2f} s"
    )
    result.require(right >= 0.98 and sure >= 0.8 and (False, True) not in marks and seconds < 3, "the suggestions")


def submit(keyboard, chord):
    with keyboard.page.expect_navigation():
        keyboard.press(chord)


def propose(keyboard, answers):
    page = keyboard.page
    keyboard.click(page.locator("text=Resolve conflicts"))
    page.wait_for_load_state()
    submit(keyboard, "b")
    while boxes := page.eval_on_selector_all("[name=answer]", "boxes => boxes.map(box => box.value)"):
        for place, box in enumerate(boxes):
            term, answer = box.split(":", 1)
            if answers[term] != answer:
                keyboard.click(page.locator("[name=answer]").nth(place))
        submit(keyboard, "Control+Enter")
    submit(keyboard, "b")
    while page.is_visible(".conflict"):
        term = page.get_attribute(".conflict", "data-link")
        options = page.eval_on_selector_all(".option", "options => options.map(option => option.value)")
        if answers[term] in options:
            keyboard.press(str(options.index(answers[term]) + 1))
        else:
            keyboard.press("s")
            keyboard.type(answers[term].split(":")[1])
            keyboard.click(page.locator(f'#found [value="{answers[term]}"]'))
        page.wait_for_selector(f"[data-link='{term}']", state="detached")
        page.wait_for_selector("#card:not(.htmx-settling)")


def review(keyboard):
    page = keyboard.page
    with page.expect_navigation():
        keyboard.click(page.locator("text=Review proposals"))
    while page.locator("[name=decision]").count():
        while (unticked := page.locator("[name=decision]:not(:checked)")).count():
            keyboard.click(unticked.first)
        submit(keyboard, "Control+Enter")
