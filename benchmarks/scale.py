"""Every page and command on the simulated book and at ten times its size, then twenty people at once.

It runs on SQLite, and on the PostgreSQL server that DATABASE_URL names. The ratio is the smallest margin of any page.
"""

import re
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.error import HTTPError
from uuid import uuid4

from tests.site import POSTGRES, Site, Visitor

from .common import DATA, P, Result, book_times, french_project, timed, wait_for_jobs, write_csv

LIMITS = {1: 0.1, 10: 0.3}
DOWNLOADS = {"export_release", "run_tables", "run_model"}
FURNISH = f"""
import sys; sys.path.append({str(Path(__file__).parents[1])!r})
from django.db import connection
from django.test.utils import CaptureQueriesContext
from rld_curation.reconciliation.actions.proposing import withdraw
from rld_curation.reconciliation.actions.reviewing import approve
from tests.app.pages import furnish
from tests.app.team import Team

team = Team.__new__(Team)
team.pk = 1
team.lead, team.reviewer, team.annotator = Member.objects.order_by("-role")
proposals = list(Decision.objects.values_list("pk", flat=True))
approve(team.reviewer, proposals[::2])
withdraw(team.lead, proposals[1::4])
client, pages = team.client(), {{}}
for name, address in furnish(team).items():
    if client.get(address, SERVER_NAME="localhost").status_code == 200:
        with CaptureQueriesContext(connection) as queries:
            client.get(address, SERVER_NAME="localhost")
        pages[name] = address, len(queries)
"""


def run(folder):
    result, margins = Result(), []
    result.require(POSTGRES, "both databases: set DATABASE_URL to a PostgreSQL server")
    for database, postgres in {"SQLite": "", **({"PostgreSQL": POSTGRES} if POSTGRES else {})}.items():
        commands, queries = {}, {}
        for factor, limit in LIMITS.items():
            label = f"{database} × {factor}"
            with french_project(Site(folder / f"{database}{factor}", postgres), book=None) as site:
                commands[factor], pages = time_commands(site, factor)
                print(
                    f"{label} commands:", ", ".join(f"{name} {each:.1f} s" for name, each in commands[factor].items())
                )
                queries[factor] = {name: count for name, (_address, count) in pages.items()}
                wait_for_jobs(site.start())
                times = time_pages(site, pages)
                slowest = sorted(times, key=times.get, reverse=True)
                print(
                    f"{label}: {len(times)} pages, median {statistics.median(times.values()) * 1000:.0f} ms; slowest:",
                    ", ".join(f"{name} {times[name] * 1000:.0f}" for name in slowest[:12]),
                )
                margins.append(limit / times[slowest[0]])
                result.require(margins[-1] > 1, f"{label}: every page under {limit * 1000:.0f} ms")
                crowd(site, label, result)
                megabytes = (
                    int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{site.server.pid}/status").read_text())[1]) / 1024
                )
                print(f"{label}: the server's peak memory is {megabytes:.0f} MB")
                result.require(megabytes < 500, f"{label}: under 500 MB")
        for name, seconds in commands[10].items():
            result.require(seconds <= 10 * commands[1][name], f"{database}: {name} grows no faster than its input")
        for name, count in queries[10].items():
            result.require(count <= queries[1][name], f"{database}: {name} takes no more queries")
    result.ratio = min(margins)
    return result


def time_commands(site, factor):
    book = write_csv(site.folder / "book.csv", book_times(factor))
    times = {"import_entries": timed(site.rld, "import_entries", "p", book)}
    site.rld("import_entries", "p", DATA / "fr-paper-scale-key.csv")
    pages = site.ask("pages", before=FURNISH)
    for name, *arguments in (
        ("funnel", "p"),
        ("suggest", "p", book),
        ("train", "p"),
        ("export_sheet", "p", "workbook", "out.xlsx"),
        ("backup", "backup.zip"),
    ):
        times[name] = timed(site.rld, name, *arguments)
    with Site(site.folder / "copy", site.postgres) as copy:
        times["restore"] = timed(copy.rld, "restore", site.folder / "backup.zip")
    return times, pages


def time_pages(site, pages):
    """The median of five requests, after one that fills the server's caches. Downloads of whole files are not pages."""
    lead = Visitor(site.url, "lead")
    addresses = {name: address for name, (address, _count) in pages.items() if name not in DOWNLOADS}
    addresses |= {f"{name}?q": f"{addresses[name]}q=eu" for name in ("lines", "history", "gold", "predictions")}
    addresses |= {f"{name}?page": f"{addresses[name]}page=9999" for name in ("lines", "history")}
    return {name: statistics.median([timed(lead.get, each) for _ in range(6)][1:]) for name, each in addresses.items()}


def crowd(site, label, result):
    """Fourteen people type, three propose and three review, from the start of a training run to its end."""
    names = ["annotator"] * 17 + ["reviewer"] * 3
    site.add_people(**{f"{name}{number}": 1 + (name == "reviewer") for number, name in enumerate(names)})
    people = [Visitor(site.url, f"{name}{number}") for number, name in enumerate(names)]
    before = site.ask("Line.objects.count()")
    run = re.search(r"jobs/(\d+)/", people[-1].post(f"{P}/runs/start/", dataset="a-b2", seed=1))[1]
    state = {"training": True}

    def work(number):
        saves = errors = 0
        while state["training"]:
            try:
                saves += step(people[number], number)
            except HTTPError:
                errors += 1
            time.sleep(1)
        return saves, errors

    with ThreadPoolExecutor(len(people)) as pool:
        outcomes = pool.map(work, range(len(people)))
        deadline = time.monotonic() + 600
        while people[-1].get(f"{P}/jobs/{run}/") and time.monotonic() < deadline:
            time.sleep(1)
        state["training"] = False
        saves, errors = map(sum, zip(*outcomes, strict=True))
    lost = before + saves - site.ask("Line.objects.count()")
    print(f"{label}: {len(people)} people during a training run: {saves} saves, {errors} errors, {lost} lost")
    trained = site.ask(f"Job.objects.get(pk={run}).state") == "done"
    result.require(
        saves and trained and not errors and not lost, f"{label}: twenty people see no error and lose nothing"
    )


def step(person, number):
    """One thing that this person does. True if it saved a line."""
    if number < 14:
        fields = {"operation": "add", "uid": uuid4(), "book": number % 4 + 1, "section": number + 2, "pos": "NOM"}
        return '"row"' in person.post(f"{P}/desk/save/", text=f"mot {uuid4().hex[:6]}", **fields)
    if number < 17:
        if term := re.search(r'data-link="(\d+)"', person.get(f"{P}/conflicts/")):
            person.post(f"{P}/conflicts/{term[1]}/propose/", choice=":")
    elif ids := re.findall(r'name="decision" value="(\d+)"', person.get(f"{P}/review/")):
        person.post(f"{P}/review/approve/", decision=ids[:5])
    return False
