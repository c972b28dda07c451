"""Giving a level to a word that the books lack, and approving it."""

from collections.abc import Collection

from rld_curation.language.levels import LEVELS
from rld_curation.projects.models import Member, Role
from rld_curation.projects.transaction import action
from rld_curation.projects.verbs import Verb
from rld_curation.reconciliation.expert_levels import ExpertLevels
from rld_curation.reconciliation.models import ExpertLevel
from rld_curation.refusal import Refusal, Stale

from . import word_proposals


@action(Role.ANNOTATOR)
def propose_level(by: Member, lemma: str, tag: str, level: str) -> ExpertLevel | None:
    """It takes the place of one's own that is waiting. None if the word has this level, waiting or in force."""
    row, levels = word_proposals.required_row(by, lemma, tag), ExpertLevels(by.project)
    if level not in LEVELS:
        raise Refusal("Choose a level from A1 to C2.")
    if row.word in levels.printed:
        raise Refusal("The books print “%(lemma)s”, so its level is theirs.", lemma=row.lemma)
    waiting = levels.waiting.get(row.word, [])
    if former := [each.pk for each in waiting if each.proposed_by_id == by.user_id and each.level != level]:
        word_proposals.withdraw(by, ExpertLevel, former)
    if any(each and each.level == level for each in (*waiting, levels.in_force.get(row.word))):
        return None
    proposal = by.project.expertlevels.create(lemma=row.lemma, tag=row.tag, level=level, proposed_by=by.user)
    word_proposals.record_proposals(by, Verb.LEVEL_PROPOSED, [proposal])
    return proposal


@action(Role.REVIEWER)
def approve(by: Member, ids: Collection[int], seen: Collection[int] = ()) -> int:
    """`seen` are the approved levels that the reviewer was shown. No other is superseded."""
    levels = ExpertLevels(by.project)
    for word, waiting in levels.waiting.items():
        ticked = [each for each in waiting if each.pk in ids and each.may_be_approved_by(by)]
        if len({each.level for each in ticked}) > 1:
            raise Refusal("Two levels are ticked for “%(lemma)s”. Approve one, and reject the other.", lemma=word[0])
        if ticked and (latest := levels.latest.get(word)) and latest.pk not in seen:
            raise Stale(
                "“%(lemma)s” has just been given the level %(level)s. Approve again to replace it.",
                lemma=word[0],
                level=latest.level,
            )
    return word_proposals.approve(by, ExpertLevel, ids)
