"""Rows that two people must read to settle a book through its pages, against two for each term that is not exact.

The script finds every sampled answer right, and takes the best candidate of the others.
"""

import statistics

from tests.browser import settling
from tests.site import Site, Visitor, chromium, log_in

from .common import DATA, P, Result, book_times, french_project, timed, wait_for_jobs, write_csv

PAGES = [
    "conflicts/sure/",
    "conflicts/page/",
    "audits/1/",
    "review/",
    "entries/",
    *(f"entries/counts/?part={part}" for part in ("state", "cause", "lines")),
    "entries/near-duplicates/",
]
LARGE_BATCH = """
import time
from rld_curation.reconciliation.actions import auditing
from rld_curation.reconciliation.queue import conflicts
annotator, reviewer = (Member.objects.get(user__username=name) for name in ("annotator", "reviewer"))
audit = auditing.propose_batch(annotator, conflicts(annotator.project))
auditing.draw(reviewer, audit.pk, seen_samples=0)
verdicts = {draw.pk: auditing.Verdict(is_right=True) for draw in Draw.objects.all()}
start = time.perf_counter()
auditing.judge(reviewer, audit.pk, verdicts)
"""


def run(folder):
    result = Result()
    with spanish_project(Site(folder / "es")) as real, french_project(Site(folder / "fr")) as simulated:
        ratios = [settle(real, "the real Spanish book", result), settle(simulated, "the simulated book", result)]
    result.ratio = min(ratios)
    result.require(result.ratio >= 5, "5 times fewer rows read")
    with french_project(Site(folder / "large"), write_csv(folder / "large.csv", book_times(10) + names(5000))) as site:
        wait_for_jobs(site.start())
        seconds, size = site.ask("[time.perf_counter() - start, Sample.objects.get().approved]", before=LARGE_BATCH)
        print(f"approving a batch of {size}: {seconds:.1f} s")
        result.require(seconds < 3, "a batch of 6,000 approved in under 3 s")
        time_pages(site, "ten times the simulated book", 300, result)
    return result


def names(count):
    """Invented names, which are sure to be absent."""
    words = ("Z" + "".join("bakelimonu"[int(digit)] for digit in f"{number:05}") + "ville" for number in range(count))
    return [row | {"entry": word, "pos": "nom"} for row, word in zip(book_times(1), words, strict=False)]


def spanish_project(site):
    site.rld("new_project", "p", "--language", "es", "--lexicon", DATA / "ELELex.tsv")
    site.rld("import_entries", "p", DATA / "es-rld-lines.csv")
    site.add_people(lead=3, reviewer=2, annotator=1)
    return site


def settle(site, name, result):
    wait_for_jobs(site.start())
    home = site.url + P
    terms, words = site.ask("[Link.objects.printed().filter(is_exact=False).count(), Link.objects.undecided().count()]")
    with chromium() as browser:
        annotator, reviewer = (log_in(browser.new_page(), site, each) for each in ("annotator", "reviewer"))
        rows = {"batch": settling.propose_batch(annotator, home), "sample": settling.audit(reviewer, home)}
        time_pages(site, name, 100, result)
        rows |= {"unsure": settling.propose_unsure(annotator, home), "review": settling.review_all(reviewer, home)}
    result.require(site.ask("Link.objects.undecided().count()") == 0, f"{name} settled")
    site.kill()
    ratio = 2 * terms / sum(rows.values())
    print(
        f"{name}: {terms} terms not exact, of which {words} need a decision; rows read {rows}; {ratio:.1f} times fewer"
    )
    return ratio


def time_pages(site, name, limit, result):
    annotator, reviewer = Visitor(site.url, "annotator"), Visitor(site.url, "reviewer")
    visitors = {page: annotator if page.startswith("conflicts") else reviewer for page in PAGES}
    times = {
        page: round(1000 * statistics.median(timed(visitor.get, f"{P}/{page}") for _ in range(5)))
        for page, visitor in visitors.items()
    }
    print(f"{name}, in ms: {times}")
    result.require(max(times.values()) < limit, f"pages under {limit} ms on {name}")
