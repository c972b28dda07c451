"""Retrain's time and memory. The ratio is to a budget of 15 seconds. The levels are simulated."""

import os
import random
import subprocess
import time

import pandas as pd

from tests.site import Site, Visitor

from .common import DATA, P, Result, french_project, timed, wait_for_jobs, write_csv

APPROVE_ALL = """
from rld_curation.reconciliation.actions.reviewing import approve
approve(Member.objects.get(user__username="reviewer"), Decision.objects.values_list("pk", flat=True))
"""
WORDS = "from rld_curation.training.words import words_of"


def run(folder):
    result = Result()
    with french_project(Site(folder)) as site:
        site.rld("import_entries", "p", DATA / "fr-paper-scale-key.csv")
        site.ask("None", before=APPROVE_ALL)
        wait_for_jobs(site.start())
        reviewer = Visitor(site.url, "reviewer")

        def retrain():
            reviewer.post(f"{P}/runs/start/", dataset="a-b2", seed=0)
            while "<progress" in reviewer.get(f"{P}/runs/1/"):
                time.sleep(0.25)
            assert "Majority" in reviewer.get(f"{P}/runs/1/")

        seconds = timed(retrain)
        print(f"Retrain, from the click to the report: {seconds:.1f} s")
        result.ratio = 15 / seconds
        result.require(seconds < 15, "Retrain under 15 s")
        site.kill()

        words = pd.DataFrame(site.ask("words_of(Release.objects.get()).to_dict('list')", before=WORDS))

        choose = random.Random(0).choice
        rest = [{"level": choose(["B1", "B2"]), "entry": row.lemma, "pos": row.tag} for row in words.itertuples()]
        site.rld("import_entries", "p", write_csv(folder / "all.csv", rest))
        start = time.perf_counter()
        training = subprocess.Popen([*site.command, "train", "p"], env=site.env, stdout=subprocess.DEVNULL)
        _pid, status, usage = os.wait4(training.pid, 0)
        gigabytes = usage.ru_maxrss / 2**20
        print(f"every word of the lexicon in gold: {time.perf_counter() - start:.0f} s, {gigabytes:.1f} GB")
        result.require(status == 0 and gigabytes < 4, "under 4 GB with every word in gold")
    return result
