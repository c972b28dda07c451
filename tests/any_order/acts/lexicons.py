"""Switching and correcting the lexicon."""

from rld_curation.entries.actions import readings
from rld_curation.gold.effects import switch_lexicon
from rld_curation.reconciliation.actions import lexicon
from tests.any_order import model as meant
from tests.any_order.actor import Actor, act


class LexiconActs(Actor):
    @act(4)
    def switch(self):
        before = self.model.lexicon
        self._switch("b" if before == "a" else "a")
        return lambda: self._switch(before, at_once=True)

    def _switch(self, name, *, at_once=False):
        self.previewed(
            self.team.lead,
            lambda by: switch_lexicon(by, self.lexicons[name]),
            lambda: self.model.change_lexicon(name, self.model.corrections),
            at_once=at_once,
        )

    @act(3)
    def correct_the_lexicon(self):
        old, new = change = self.one(each for each in meant.CORRECTIONS if each not in self.model.corrections)
        lexicon.propose_correction(self.team.annotator, old, "NOM", new, "NOM")
        pk = self.team.project.corrections.first().pk

        def in_model():
            self.corrections[change] = pk
            self.model.change_lexicon(self.model.lexicon, [*self.model.corrections, change])

        self.previewed(self.team.reviewer, lambda by: lexicon.approve_correction(by, pk), in_model)
        return lambda: self._revert_correction(change, at_once=True)

    @act(2)
    def revert_a_correction(self):
        self._revert_correction(self.one(self.model.corrections))

    def _revert_correction(self, change, *, at_once=False):
        model, pk = self.model, self.corrections[change]
        self.previewed(
            self.team.lead,
            lambda by: lexicon.revert_correction(by, pk),
            lambda: model.change_lexicon(model.lexicon, [each for each in model.corrections if each != change]),
            at_once=at_once,
        )

    @act(2)
    def read_again(self):
        self.one(self.model.held)
        self.previewed(self.team.lead, readings.read_again, lambda: self.model.held.clear())
