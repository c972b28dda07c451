import csv
import time
from dataclasses import dataclass, field

from tests.shared import SHARED
from tests.site import wait_until

DATA = SHARED / "data"
BOOK = DATA / "fr-paper-scale.csv"
P = "/projects/1"


@dataclass
class Result:
    ratio: float = 0
    failures: list[str] = field(default_factory=list)

    def require(self, condition, target):
        if not condition:
            self.failures.append(target)


def read_csv(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


def book_times(factor):
    """The simulated book, then copies in chapters of their own. In those, one line in six is a new term."""
    rows = read_csv(BOOK)
    copies = []
    for copy in range(1, factor):
        for place, row in enumerate(rows):
            chapter = f"{copy}{row['chapter']}"
            entry = f"{row['entry']} {rows[(place + copy) % len(rows)]['entry']}" if place % 6 == 0 else row["entry"]
            copies.append(row | {"chapter": chapter, "section": f"{copy}{row['section']}", "entry": entry})
    return rows + copies


def french_project(site, book=BOOK):
    site.rld("new_project", "p", "--lexicon", DATA / "FleLex_TT.csv", "--l1", DATA / "Lexique383.txt.gz")
    if book:
        site.rld("import_entries", "p", book)
    site.add_people(lead=3, reviewer=2, annotator=1)
    return site


def wait_for_jobs(site):
    while site.ask("Job.objects.filter(state__in=['waiting', 'running']).count()"):
        time.sleep(0.5)
    wait_until(lambda: any(site.data.glob("backups/daily-*.zip")))


def timed(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


class Keyboard:
    """Counts what it presses. A chord counts each of its keys."""

    def __init__(self, page):
        self.page, self.count = page, 0

    def press(self, chord):
        self.count += chord.count("+") + 1
        self.page.keyboard.press(chord)

    def type(self, text):
        self.count += len(text)
        self.page.keyboard.type(text)

    def click(self, locator):
        self.count += 1
        locator.click()
