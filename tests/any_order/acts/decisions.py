"""Proposing, reviewing and auditing decisions."""

from rld_curation.gold.effects import review_page
from rld_curation.reconciliation.actions import auditing, proposing, reviewing
from rld_curation.reconciliation.actions.proposing import Answer
from rld_curation.reconciliation.models import Draw
from rld_curation.reconciliation.queue import conflicts
from tests.any_order import model as meant
from tests.any_order.actor import Actor, act, as_shown, difference


class DecisionActs(Actor):
    @act(14)
    def propose(self):
        model, by = self.model, self.one(self.people[1:])
        _level, line, word = self.one(model.entries())
        lemma, for_training = self.one(["", "", *sorted(model.rows())]), self.random.random() < 0.8
        entry = self.stored(line).entries.get(term__headword=word)
        link = entry.term.links.get(line=None)
        answer = Answer(link_id=link.pk, lemma=lemma, tag="NOM" if lemma else "", for_training=for_training)
        own = line if self.random.random() < 0.35 else None
        if own:
            proposing.propose_for_entry(by, entry, answer)
        else:
            proposing.propose(by, [answer])
        pk = self.team.project.decisions.latest("pk").pk
        decision = meant.Decision(pk, word, own, lemma, for_training, model.lexicon, list(model.corrections))
        model.decisions.append(decision)

        def withdraw():
            proposing.undo(by)
            decision.status = "withdrawn"

        return withdraw

    def _with_status(self, status):
        return [each for each in self.model.decisions if each.status == status]

    @act(8)
    def review_a_page(self):
        """The effects on the ticked rows, together, are what approving them does."""
        model, by = self.model, self.team.lead
        shown = list(self.team.project.decisions.to_review().order_by("pk"))
        chosen = None if self.random.random() < 0.3 else [each.pk for each in shown if self.random.random() < 0.7]
        ticked = [each for each in review_page(by, shown, chosen) if each.is_ticked]
        self.one(ticked)
        assert chosen or not any(each.needs_a_look for each in ticked)
        ids, gold = [each.decision.pk for each in ticked], model.gold()
        reviewing.approve(by, ids)
        approved = [each for each in model.decisions if each.id in ids]
        for decision in approved:
            model.approve(decision)
        assert as_shown(change for each in ticked for change in each.changes) == difference(gold, model.gold())
        return lambda: [self._revert(decision) for decision in approved]

    @act(4)
    def audit_the_sure_answers(self):
        model, project, judge = self.model, self.team.project, self.team.reviewer
        self.team.work()
        audit = auditing.propose_batch(self.team.annotator, conflicts(project))
        own = {line.id: line for line in model.lines}
        proposed = audit.decisions.values_list("pk", "link__term__headword", "link__line", "lemma", "for_training")
        batch = [
            meant.Decision(pk, word, own.get(line), lemma, for_training, model.lexicon, list(model.corrections))
            for pk, word, line, lemma, for_training in proposed
        ]
        model.decisions += batch
        gold = model.gold()
        auditing.draw(judge, audit.pk, seen_samples=0)
        while draws := Draw.objects.filter(sample__audit=audit, is_right=None):
            auditing.judge(judge, audit.pk, {each.pk: auditing.Verdict(is_right=True) for each in draws})
        unread = set(project.decisions.pending().values_list("pk", flat=True))
        for decision in batch:
            if decision.id not in unread:
                model.approve(decision)
        assert gold.keys() <= model.gold().keys()

    @act(2)
    def reject(self):
        decision = self.one(self._with_status("proposed"))
        reviewing.reject(self.team.lead, [decision.id], "non")
        decision.status = "rejected"

    @act(3)
    def revert(self):
        self._revert(self.one(self._with_status("approved")))

    def _revert(self, decision):
        reviewing.revert(self.team.reviewer, decision.id)
        self.model.revert(decision)
