"""Batches of sure answers, approved on a sample."""

import random
from functools import cache

import pytest

from rld_curation.entries.actions.lines import delete_lines
from rld_curation.gold.releases import freeze
from rld_curation.projects.actions import change_settings
from rld_curation.reconciliation import sampling
from rld_curation.reconciliation.actions import auditing, proposing, reviewing
from rld_curation.reconciliation.actions.auditing import Verdict
from rld_curation.reconciliation.models import Draw
from rld_curation.reconciliation.queue import conflicts, sure
from rld_curation.refusal import Refusal
from tests.app.team import opened, records

NAMES = [f"Z{first}{second}ville" for first in "aeiouy" for second in "bcdfgklmnp"]


@pytest.fixture
def audit(team):
    """60 absent names and three plurals, of which one would lower a level."""
    change_settings(team.lead, error_percent=10)
    team.type("maison", level="B1")
    team.import_("level,entry,pos\n" + "".join(f"A1,{word},nom\n" for word in (*NAMES, "maisons", "chats", "tables")))
    team.work()
    team.post("sure", by=team.annotator)
    return team.project.audits.get()


def drawn(team, audit, **options):
    auditing.draw(team.reviewer, audit.pk, seen_samples=audit.samples.count(), **options)
    return list(audit.samples.last().draws.all())


def all_right(team, audit, draws):
    return auditing.judge(team.reviewer, audit.pk, {each.pk: Verdict(is_right=True) for each in draws})


def test_a_clean_sample_approves_the_batch_but_for_what_lowers_a_level(team, audit):
    draws = drawn(team, audit)
    page = team.get("audit", audit.pk, by=team.reviewer).text
    assert page.count('value="right"') == len(draws) < 30 and "checked" not in page
    all_right(team, audit, draws[1:])
    assert team.gold() == {"maison NOM": "B1"}
    team.post("judge_sample", audit.pk, by=team.reviewer, **{f"choice-{draws[0].pk}": "right"})
    assert team.gold() == {"maison NOM": "B1", "chat NOM": "A1", "table NOM": "A1"}
    assert [each.lemma for each in team.project.decisions.to_review()] == ["maison"]
    reviews = [row["review"] for sheet in ("absent", "merges") for row in records(opened(team.export(sheet))[sheet])]
    assert (reviews.count("read"), len(reviews)) == (len(draws), 62)

    (sample,) = freeze(team.reviewer, "v1").quality["samples"]
    assert (sample["population"], sample["judged"], sample["errors"]) == (62, len(draws), 0)
    assert 0 < sample["bound"] < 0.1
    assert "with 95% confidence" in team.get("releases").text


def test_a_level_that_has_come_into_gold_since_is_not_lowered_unread(team, audit):
    draws = drawn(team, audit)
    team.type("chat", level="B2")
    all_right(team, audit, draws)
    if more := Draw.objects.filter(is_right=None):
        all_right(team, audit, more)
    assert (team.gold()["chat NOM"], team.project.audits.get().status) == ("B2", "approved")


def test_a_batch_that_has_shrunk_is_sampled_further_before_it_passes(team, audit):
    draws = drawn(team, audit)
    gone = team.project.lines.filter(entries__link__in=[each.decision.link_id for each in draws[:15]])
    delete_lines(team.annotator, list(gone.values_list("pk", flat=True)))
    assert all_right(team, audit, draws).status == "sampled"
    assert all_right(team, audit, Draw.objects.filter(is_right=None)).status == "approved"
    assert audit.samples.get().bound < 0.1


def test_an_error_that_a_second_judge_reports_late_still_counts(team, audit):
    all_right(team, audit, draws := drawn(team, audit))
    assert auditing.judge(team.lead, audit.pk, {draws[0].pk: Verdict(is_right=False)}).status == "reverted"
    assert not audit.decisions.approved()
    assert (audit.samples.get().bound, len(sure(conflicts(team.project)))) == (None, 62)


def test_nobody_chooses_redraws_or_goes_round_the_sample(team, audit):
    held = audit.decisions.held().first()
    draws = drawn(team, audit)
    for attempt in (
        lambda: drawn(team, audit),
        lambda: auditing.withdraw(team.annotator, audit.pk),
        lambda: auditing.revert(team.reviewer, audit.pk),
        lambda: proposing.withdraw(team.annotator, [held.pk]),
        lambda: reviewing.approve(team.reviewer, [held.pk]),
    ):
        with pytest.raises(Refusal):
            attempt()
    assert list(audit.samples.get().draws.all()) == draws


def test_its_author_cannot_audit_a_batch(team, audit):
    auditing.withdraw(team.annotator, audit.pk)
    own = auditing.propose_batch(team.reviewer, conflicts(team.project))
    with pytest.raises(Refusal, match="own batch"):
        drawn(team, own)


@pytest.mark.parametrize("read_causes", [False, True])
def test_an_error_fails_the_batch_and_what_follows_is_stricter(team, audit, read_causes):
    draws = drawn(team, audit)
    wrong = next(each for each in draws if each.decision.cause == "proper_noun")
    auditing.judge(team.reviewer, audit.pk, {wrong.pk: Verdict(is_right=False, instead=("jardin", "NOM"))})
    assert not audit.decisions.approved()
    assert team.project.decisions.to_review().get(amends=wrong.decision).lemma == "jardin"
    assert "Sample it all afresh" in team.get("audit", audit.pk, by=team.reviewer).text
    second = drawn(team, audit, read_causes=read_causes)
    assert len(second) == 2 if read_causes else len(second) > len(draws)
    assert audit.decisions.to_review().count() == (60 if read_causes else 1)
    assert all_right(team, audit, second).status == "approved"


def test_a_batch_is_reverted_whole_and_its_next_sample_is_no_easier(team, audit):
    all_right(team, audit, drawn(team, audit))
    reviewing.approve(team.reviewer, [team.project.decisions.to_review().get().pk])
    team.confirm("revert_audit", audit.pk, by=team.reviewer)
    assert (team.gold(), len(team.queued())) == ({"maison NOM": "B1"}, 63)
    drawn(team, again := auditing.propose_batch(team.annotator, conflicts(team.project)))
    assert again.samples.get().round == 2


def passes(chance, population, errors):
    """Whether a batch gets through, if it is sampled afresh after each failure, less the errors found."""
    answers = [True] * errors + [False] * (population - errors)
    for round in range(1, 6):
        if sum(answers) < 0.02 * len(answers):
            return False  # It has become a good batch.
        size = sampling.sample_size(len(answers), 0.02, sampling.risk_of_round(0.95, round))
        if not any(chance.sample(answers, size)):
            return True
        answers.remove(True)
    return False


@pytest.mark.parametrize(("population", "errors"), [(300, 6), (1000, 20), (1000, 23), (6000, 120), (6000, 125)])
def test_a_batch_with_planted_errors_passes_less_often_than_the_stated_risk(population, errors, monkeypatch):
    monkeypatch.setattr(sampling, "sample_size", cache(sampling.sample_size))
    chance = random.Random(0)
    assert 0.01 < sum(passes(chance, population, errors) for _ in range(4000)) / 4000 < 0.05
