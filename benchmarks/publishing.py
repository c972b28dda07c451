"""Making the real Spanish book's deposit, and searching its website."""

import statistics
import zipfile

from benchmarks.common import DATA, Result, timed
from tests.site import Site, chromium

TARGET_MS = 50
QUERIES = ("comieron", "árboles", "de la", "ción", "zzz")
# From the key to the list laid out, for each beginning of each query.
TYPING = """queries => queries.flatMap(query => [...query].map((_, last) => {
  const form = document.forms[0], start = performance.now();
  form.elements.q.value = query.slice(0, last + 1);
  form.dispatchEvent(new Event("input"));
  document.body.offsetHeight;
  return performance.now() - start;
}))"""


def run(folder):
    with Site(folder) as site:
        site.rld("new_project", "p", "--language", "es", "--lexicon", DATA / "ELELex.tsv")
        site.rld("import_entries", "p", DATA / "es-rld-lines.csv")
        site.rld("train", "p")
        site.rld("release", "p", "1.0")
        archive = folder / "deposit.zip"
        first, again = (timed(site.rld, "publish", "p", "1.0", archive) for _each in range(2))
    print(f"rld publish: {first:.1f} s, and {again:.1f} s once made; {archive.stat().st_size / 1e6:.1f} MB")
    zipfile.ZipFile(archive).extractall(folder / "deposit")
    with chromium() as browser:
        page = browser.new_page()
        opening = timed(page.goto, (folder / "deposit/site/index.html").as_uri())
        words, times = page.evaluate("deposit.words.length"), page.evaluate(TYPING, QUERIES)
    print(
        f"{words} words open in {opening:.2f} s. A search: {statistics.median(times):.0f} ms, at most {max(times):.0f}"
    )
    result = Result(ratio=TARGET_MS / max(times))
    result.require(words >= 15_000 and max(times) < TARGET_MS, "a search of 15,000 words takes under 50 ms")
    return result
