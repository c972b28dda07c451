"""Typing, correcting, deleting and restoring lines."""

from uuid import uuid4

from rld_curation.entries.actions import lines
from rld_curation.entries.actions.lines import Edit
from rld_curation.entries.printed import Printed
from rld_curation.exchange import undoing
from rld_curation.workbench.changes import Replace, change_lines
from tests.any_order import model as meant
from tests.any_order.actor import Actor, act


class LineActs(Actor):
    @act(22)
    def type(self):
        by, place = self.one(self.people), self.one([*self.model.places, *self.model.typings, *self.model.typings])
        typist = self.model.blind_typist(place)
        by = next((each for each in self.people if each.pk == typist and self.random.random() < 0.7), by)
        (book, section), place = self.where(place), self.model.current(place)
        above = self.one([None, *self.model.desk(place, by.pk)]) if self.random.random() < 0.3 else None
        copied = [line.text for line in self.model.places[place] if line.state == "first"]
        text, page = self.one(meant.TEXTS + copied * 4), self.one([None, None, 30, 31])
        printed = Printed(book_id=book.pk, section_id=section.pk, text=text, pos="NOM", page=page)
        pk = lines.type_line(by, uuid4(), printed, above and self.stored(above).uid)
        self.model.add(place, line := meant.Line(pk, text, page, self.model.state_for(place, by.pk)), above)
        return lambda: self._delete(by, line)

    @act(6)
    def correct(self):
        by, line = self.on_a_desk()
        before = line.text, line.page
        self._correct(by, line, self.one(meant.TEXTS), self.one([line.page, 32]))
        return lambda: self._correct(by, line, *before)

    def _correct(self, by, line, text, page):
        lines.correct_lines(by, {line.id: Edit.of(self.stored(line), text=text, page=page)})
        line.text, line.page = text, page
        line.past.add((self.model.place_of(line), text))

    @act(4)
    def delete(self):
        by, line = self.on_a_desk()
        self._delete(by, line)
        return lambda: self._restore(by, line)

    def _delete(self, by, line):
        lines.delete_lines(by, [line.id])
        line.is_deleted = True

    @act(3)
    def restore(self):
        self._restore(self.one(self.people), self.one(line for line in self.model.lines if not line.is_present))

    def _restore(self, by, line):
        lines.restore_lines(by, [line.id])
        line.is_deleted = False
        if line.state == "out":
            line.state = self.model.state_for(self.model.place_of(line), by.pk)

    @act(3)
    def replace_everywhere(self):
        model, by = self.model, self.team.lead
        old, new = self.random.sample(["chat", "chien", "lait", "virgule"], 2)
        found = [line for line in model.lines if line.is_present and line.state == "counted" and line.text == old]
        self.one(found)
        ids, change = [line.id for line in found], Replace({old: new}, whole_words=True)

        def in_model():
            for line in found:
                line.text = new
                line.past.add((model.place_of(line), new))

        def undo():
            undoing.undo(by, self.team.project.batches.filter(is_edit=True).latest("pk"))
            for line in found:
                line.text = old

        selected = self.team.project.lines.filter(pk__in=ids)
        self.previewed(by, lambda by: change_lines(by, selected, change), in_model, at_once=True)
        return undo
