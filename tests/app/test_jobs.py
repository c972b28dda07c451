from datetime import timedelta

import pytest
from django.utils import timezone, translation
from django.utils.module_loading import import_string

from rld_curation.jobs import running
from rld_curation.jobs.kinds import KINDS
from rld_curation.jobs.models import Job


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_names_a_function(kind):
    assert callable(import_string(KINDS[kind].function))


def test_old_jobs_are_forgotten_unless_they_are_unfinished_or_belong_to_a_file(team):
    batch = team.import_("level,entry\nA1,chat")
    batch.job = running.start(team.lead, "preview import", batch=batch.pk)
    team.work()
    waiting = running.start(team.lead, "suggest")
    Job.objects.update(created_at=timezone.now() - timedelta(days=2))
    running.prune()
    assert list(Job.objects.filter(kind="suggest")) == [waiting]
    assert Job.objects.filter(pk=batch.job.pk).exists()


@pytest.mark.parametrize(("is_stopped", "state"), [(True, "cancelled"), (False, "failed")])
def test_a_job_that_its_worker_never_claimed_leaves_the_queue(team, is_stopped, state):
    job = running.start(team.lead, "suggest")
    if is_stopped:  # The cancellation could not write to the database.
        job.stop_file.touch()
    running.settle_unclaimed(job, exit_code=1)
    assert Job.objects.get(pk=job.pk).state == state


def test_a_jobs_error_is_in_the_language_of_whoever_reads_it(team):
    job = running.start(team.lead, "suggest")
    running.settle_unclaimed(job, exit_code=1)
    job.refresh_from_db()
    with translation.override("fr"):
        assert "interrompu" in job.error
    with translation.override("en"):
        assert "interrupted" in job.error
