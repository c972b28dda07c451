"""Typing a section a second time, and comparing the two."""

from collections import Counter

from rld_curation.entries.actions import assignments, second_typing
from rld_curation.entries.models import Kept, Pair
from tests.any_order import model as meant
from tests.any_order.actor import Actor, act


class SecondTypingActs(Actor):
    @act(4)
    def assign_blind(self):
        place, by = (
            self.one(place for place in self.model.places if place not in self.model.typings),
            self.one(self.people),
        )
        book, section = self.where(place)
        second_typing.assign_second(self.team.lead, book, [section], by.user)
        self.model.typings[place] = meant.Typing(by.pk)
        self._restate(place, counted="first")
        return lambda: self._call_off(place)

    def _restate(self, place, **states):
        for line in self.model.places[place]:
            line.state = states.get(line.state, line.state)

    def _blind_places(self):
        return [place for place in self.model.places if self.model.blind_typist(place)]

    @act(2)
    def call_off(self):
        self._call_off(self.one(self._blind_places()))

    def _call_off(self, place):
        book, section = self.where(place)
        second_typing.assign_second(self.team.lead, book, [section], None)
        del self.model.typings[place]
        self._restate(place, first="counted", second="out")

    @act(3)
    def finish_both(self):
        model = self.model
        place = self.one(self._blind_places())
        typing, there = model.typings[place], {line.id: line for line in model.places[place]}
        firsts, seconds = ([line for line in there.values() if line.state == state] for state in ("first", "second"))
        other = self.one(each for each in self.people if each.pk != typing.typist)
        for by in (other, next(each for each in self.people if each.pk == typing.typist)):
            assignments.mark_finished(by, *self.where(place))
        stored = Pair.objects.current().filter(assignment__book__level=place[0], assignment__section=place[1])
        typing.pairs = {pair.pk: (there.get(pair.first_id), there.get(pair.second_id)) for pair in stored}
        paired = [line for pair in typing.pairs.values() for line in pair if line]
        assert Counter(paired) == Counter(line for line in firsts + seconds if line.is_present)
        self.adopt_order(place, firsts)
        for line in firsts + seconds:
            line.state = "counted" if line.is_deleted else line.state
        for first, second in typing.pairs.values():
            if first and second and first.text == second.text and len({first.page, second.page} - {None}) < 2:
                kept = second if second.page and not first.page else first
                first.state = second.state = "out"
                kept.state = "counted"
        return lambda: self._undo_comparison(place)

    @act(7)
    def settle(self):
        pk = self.one(
            Pair.objects.unsettled().filter(assignment__book__project=self.team.pk).values_list("pk", flat=True)
        )
        pair = next(typing.pairs[pk] for typing in self.model.typings.values() if pk in (typing.pairs or ()))
        kept = self.one(Kept)
        second_typing.settle(self.team.reviewer, pk, kept)
        for line, name in zip(pair, ("first", "second"), strict=True):
            if line:
                is_kept = kept in (name, "both")
                line.state, line.is_deleted = "counted" if is_kept else "out", line.is_deleted and not is_kept

    @act(2)
    def undo_a_comparison(self):
        compared = [place for place, each in self.model.typings.items() if each.pairs is not None]
        self._undo_comparison(self.one(place for place in compared if place in self.model.places))

    def _undo_comparison(self, place):
        book, section = self.where(place)
        second_typing.undo_comparison(self.team.reviewer, book, [section])
        typing, there = self.model.typings[place], self.model.places[place]
        self._restate(place, counted="first")
        for pair in typing.pairs.values():
            for line, state in zip(pair, ("first", "second"), strict=True):
                if line in there:
                    line.state = state
        typing.pairs = None
        self.adopt_order(place, [line for line in there if line.state == "first"])
