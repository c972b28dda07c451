import os
import re
import resource
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from subprocess import PIPE
from urllib.error import HTTPError
from uuid import uuid4

import pytest

from rld_curation.projects.transaction import MAX_WRITERS
from tests.site import Site, Visitor, wait_until
from tests.system.conftest import fill_project

P = "/projects/1"
ROWS = 30_000
"""Enough for the writing to last while a test sees that it has begun, and kills the server."""


@pytest.fixture
def running(site):
    return site.fill_once(with_people).start()


def with_people(site):
    site.fill_once(fill_project).add_people(lead=3, reviewer=2, annotator=1)
    site.do_jobs()


def save(visitor, text):
    """As the desk does, it sends again when the server says that it is busy."""
    fields = {"operation": "add", "uid": uuid4(), "book": 1, "section": 2, "text": text}
    while True:
        try:
            return visitor.post(f"{P}/desk/save/", **fields)
        except HTTPError as error:
            if error.headers["X-Failure"] != "busy":
                raise
            time.sleep(1)


def start_import(site, lead, rows=ROWS):
    file = site.folder / "large.csv"
    file.write_text("level,section,entry,pos\n" + "\n".join(f"B2,9.1,mot{number},nom" for number in range(rows)))
    lead.upload(f"{P}/imports/", "file", file)
    wait_until(lambda: "Import this file" in lead.get(f"{P}/imports/2/"))
    return re.search(r"jobs/(\d+)/", lead.post(f"{P}/imports/2/apply/"))[1]


def imported(site):
    return site.ask("Line.objects.filter(section__code='9.1').count()")


def propose_all(site, count):
    file = site.folder / "decisions.csv"
    file.write_text("level,entry,pos,lemma\n" + "\n".join(f"A1,x{number}x,nom,serveur" for number in range(count)))
    site.rld("import_entries", "p", file)
    ids = site.ask("Decision.objects.values_list('pk', flat=True)")
    assert len(ids) == count
    return ids


def test_a_server_killed_during_an_import_leaves_nothing_half_applied(running):
    lead = Visitor(running.url, "lead")
    job = start_import(running, lead)
    wait_until(lambda: 'value="70"' in lead.get(f"{P}/jobs/{job}/"))  # It is writing the lines.
    time.sleep(0.3)
    running.kill()
    assert imported(running) == 0
    running.start()
    wait_until(lambda: "interrupted" in lead.get(f"{P}/imports/2/"))
    lead.post(f"{P}/jobs/{job}/again/")
    wait_until(lambda: "The file is imported" in lead.get(f"{P}/imports/2/"))
    assert imported(running) == ROWS


def test_people_save_and_a_backup_is_consistent_while_a_file_imports_and_a_model_trains(running, tmp_path):
    lead, people = Visitor(running.url, "lead"), [Visitor(running.url, name) for name in ("reviewer", "annotator")]
    start_import(running, lead, rows := 10_000)
    lead.post(f"{P}/runs/start/", dataset="a-b2", seed=0)

    def keep_typing(visitor):
        count = 0
        while "The file is imported" not in lead.get(f"{P}/imports/2/") or "<progress" in lead.get(f"{P}/runs/1/"):
            count += '"row"' in save(visitor, "tapé")
            time.sleep(0.2)  # Workers give way to the server, so typing without a pause would starve them.
        return count

    with ThreadPoolExecutor() as pool:
        typing = pool.map(keep_typing, people)
        running.rld("backup", tmp_path / "backup.zip")
        assert 0 < sum(typing) == running.ask("Line.objects.filter(text='tapé').count()")
    with Site(tmp_path / "copy") as copy:
        copy.migrated().rld("restore", tmp_path / "backup.zip")
        assert imported(copy) in (0, rows)
        assert copy.ask("Entry.objects.count() == sum(Link.objects.values_list('entry_count', flat=True))")


HOLD_THE_LOCK = """
import sys
from django.db import transaction
with transaction.atomic():
    Project.objects.select_for_update().get(pk=1)
    print("held", flush=True)
    sys.stdin.read()
"""


def test_saves_that_wait_for_a_long_write_hold_up_no_page(running):
    lead, waiting = Visitor(running.url, "lead"), 2 * MAX_WRITERS
    command = [*running.command, "shell", "-v0", "-c", HOLD_THE_LOCK]
    with (
        ThreadPoolExecutor(waiting) as pool,
        subprocess.Popen(command, env=running.env, stdin=PIPE, stdout=PIPE) as writer,
    ):
        writer.stdout.readline()
        saves = [pool.submit(save, lead, "patient") for _ in range(waiting)]
        time.sleep(1)
        assert all(lead.get(address) for address in ("/health", "/static/js/site.js", f"{P}/gold/"))
        assert not any(each.done() for each in saves)
    assert (
        sum('"row"' in each.result() for each in saves)
        == running.ask("Line.objects.filter(text='patient').count()")
        == waiting
    )


def test_a_killed_worker_leaves_a_failed_run_that_starts_again(running):
    lead = Visitor(running.url, "lead")
    lead.post(f"{P}/runs/start/", dataset="a-b2", seed=0)
    wait_until(lambda: "running" in lead.get(f"{P}/runs/1/"))
    os.kill(running.workers()[0], signal.SIGKILL)
    wait_until(lambda: "interrupted" in lead.get(f"{P}/runs/1/"))
    lead.post(f"{P}/jobs/{running.ask('Run.objects.get().job_id')}/again/")
    wait_until(lambda: "Majority" in lead.get(f"{P}/runs/1/"))
    assert running.ask("Prediction.objects.count() == Lexicon.objects.get().rows")


def test_cancelling_a_job_ends_its_process(running):
    lead = Visitor(running.url, "lead")
    lead.post(f"{P}/runs/start/", dataset="a-b2", seed=0)
    wait_until(lambda: "running" in lead.get(f"{P}/runs/1/"))
    lead.post(re.search(rf"{P}/jobs/\d+/cancel/", lead.get(f"{P}/runs/1/"))[0])
    wait_until(lambda: not running.workers())
    assert ("Cancelled" in lead.get(f"{P}/runs/1/"), running.ask("Prediction.objects.count()")) == (True, 0)


def test_a_server_killed_during_a_bulk_approval_approves_all_or_none(running):
    ids, reviewer = propose_all(running, 4000), Visitor(running.url, "reviewer")
    with ThreadPoolExecutor() as pool, suppress(OSError, HTTPException):
        approving = pool.submit(reviewer.post, f"{P}/review/approve/", decision=ids)
        time.sleep(0.3)
        running.kill()
        approving.result()
    counts = (
        "Decision.objects.approved()",
        "Link.objects.filter(state='linked')",
        "Event.objects.filter(verb='approved')",
    )
    assert running.ask(f"[each.count() for each in ({', '.join(counts)})]") in ([0] * 3, [4000] * 3)
    assert "Proposals" in Visitor(running.start().url, "reviewer").get(f"{P}/review/")


def test_two_reviewers_on_two_servers_leave_one_outcome(running, tmp_path):
    ids = propose_all(running, 25)
    with Site(tmp_path / "second", postgres="", **running.env) as second, ThreadPoolExecutor() as pool:
        lead, reviewer = Visitor(running.url, "lead"), Visitor(second.start().url, "reviewer")
        for pk in ids:
            rejecting = pool.submit(reviewer.post, f"{P}/review/reject/", only=pk, reason="non")
            lead.post(f"{P}/review/approve/", only=pk)
            rejecting.result()
    outcomes = running.ask("Decision.objects.order_by('pk').values_list('status', 'link__state')")
    assert all(outcome in (["approved", "linked"], ["rejected", "open"]) for outcome in outcomes)
    assert running.ask("Event.objects.filter(verb__in=['approved', 'rejected']).count()") == len(ids)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_full_disk_acknowledges_nothing_that_it_did_not_keep(tmp_path):
    with Site(tmp_path, postgres="") as site:
        lead, acknowledged = Visitor(site.fill_once(with_people).start().url, "lead"), []
        wait_until(lambda: "backup written" in site.log)
        # No file may grow past this size, which is how a full disk looks to the server.
        room = (site.data / "rld.sqlite3-wal").stat().st_size + 400_000
        resource.prlimit(site.server.pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
        with pytest.raises(HTTPError, match="507") as refusal:
            for number in range(2000):
                save(lead, f"plein {number}")
                acknowledged.append(f"plein {number}")
        assert "disk is full" in refusal.value.read().decode()
        with pytest.raises(HTTPError, match="503") as health:
            lead.get("/health")
        assert "disk full" in health.value.read().decode()
        resource.prlimit(site.server.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        save(lead, "plein, puis vidé")
        site.kill()
        kept = site.ask("Line.objects.filter(text__startswith='plein').order_by('pk').values_list('text', flat=True)")
        # The refused line may be there too: the outbox sends it again, which is harmless.
        assert set(kept) - {f"plein {number}"} == {
            *acknowledged,
            "plein, puis vidé",
        }
