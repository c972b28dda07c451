"""Saves of one line, against Label Studio's saves of one annotation, both with the simulated book loaded."""

import json
import os
import random
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from uuid import uuid4

from tests.shared import SHARED
from tests.site import Site, Visitor

from .common import BOOK, P, Result, french_project, read_csv, timed, wait_for_jobs

CLIENTS = 10


def run(folder):
    theirs = label_studio()
    rows = random.Random(0).sample(read_csv(BOOK), 660)
    with french_project(Site(folder, postgres="")) as site:
        wait_for_jobs(site.start())
        visitors = [Visitor(site.url, "annotator") for _ in range(CLIENTS)]

        def save(number):
            row = rows[number]
            text = row["entry"] + "s" * (number % 4 == 0)  # Some are new terms, for which the matcher runs.
            fields = {"operation": "add", "uid": uuid4(), "book": number % 4 + 1, "section": number % 90 + 2}
            assert '"row"' in visitors[number % CLIENTS].post(f"{P}/desk/save/", text=text, pos=row["pos"], **fields)

        median = statistics.median(timed(save, number) for number in range(60))
        with ThreadPoolExecutor(CLIENTS) as pool:
            rate = 600 / timed(lambda: list(pool.map(save, range(60, 660))))
        stored = site.ask("Event.objects.filter(verb='typed').count()")
    print(f"a save: {median * 1000:.1f} ms against {theirs['save_median_s'] * 1000:.0f} ms")
    print(f"{CLIENTS} clients: {rate:.1f} saves a second against {theirs['ten_clients_saves_per_s']:.1f}")
    result = Result(rate / theirs["ten_clients_saves_per_s"])
    result.require(stored == len(rows), "no save fails")
    result.require(median <= theirs["save_median_s"] / 2, "half of Label Studio's time for a save")
    result.require(result.ratio >= 5, "5 times its saves a second")
    return result


def label_studio():
    """Installed on first use into .bench/, unless LABEL_STUDIO_ENV names an environment that has it."""
    environment = Path(os.environ.get("LABEL_STUDIO_ENV", ".bench/label-studio")).absolute()
    if not (environment / "bin/label-studio").exists():
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
        install = [environment / "bin/pip", "install", "--quiet"]
        subprocess.run([*install, "label-studio"], check=True)
        # The version that it pins fails on Python 3.14.
        subprocess.run([*install, "--upgrade", "--no-warn-conflicts", "django-environ"], check=True)
    script = [environment / "bin/python", SHARED / "label_studio_saves.py"]
    return json.loads(subprocess.run(script, check=True, capture_output=True, text=True, timeout=900).stdout)
