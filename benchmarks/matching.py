"""The best answers for the simulated book's conflicts, against its key. The ratio is to a budget of 3 seconds."""

import csv
import io

from tests.site import Site

from .common import DATA, Result, french_project, read_csv

KEY = DATA / "fr-paper-scale-key.csv"


def run(folder):
    result = Result()
    with french_project(Site(folder)) as site:
        score(site, [f"{row['tag']}:{row['lemma']}" for row in read_csv(KEY)], result)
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
    result.ratio = 3 / seconds
