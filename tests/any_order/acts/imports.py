"""Importing files, and undoing imports."""

from django.core.files.base import ContentFile

from rld_curation.exchange import importing, undoing
from rld_curation.refusal import Refusal
from tests.any_order import model as meant
from tests.any_order.actor import Actor, act, difference


class ImportActs(Actor):
    @act(7)
    def import_a_list(self):
        """Of new lines, and of lines that are there already."""
        model, by, rows = self.model, self.one(self.people), {}
        wanted = [(self.one(model.places), self.one(meant.TEXTS)) for _ in range(3)]
        wanted += [
            (model.place_of(line), line.text) for line in model.lines if line.batch and self.random.random() < 0.3
        ]
        for place, text in wanted:
            like = [line for line in model.lines if (place, text) in {(model.current(p), t) for p, t in line.past}]
            if not like:
                rows[place, text] = None
            elif len(like) == 1 and like[0].text == text and like[0] in model.desk(place, by.pk):
                rows[place, text] = like[0]
        content = "".join(f'{place[0]},{model.codes[place[1]]},"{text}",NOM\n' for place, text in rows)
        known = {line.id for line in model.lines}

        def in_model(batch):
            ids = iter(sorted(set(self.team.project.lines.values_list("pk", flat=True)) - known))
            for (place, text), there in rows.items():
                if there:
                    batch.shared.append(there)
                    continue
                line = meant.Line(next(ids), text, None, model.state_for(place, by.pk), batch=batch)
                line.as_imported = place, text, None
                model.add(place, line)

        batch = self._import(by, f"level,section,entry,pos\n{content}", in_model)
        if not any(model.blind_typist(place) for place, _text in rows):
            return lambda: self._undo_import(by, batch, at_once=True)
        return None

    @act(4)
    def import_moved_lines(self):
        """An export in which some rows were given another book or section."""
        model, by = self.model, self.team.lead
        shown = self.team.project.lines.visible_to(by.user).in_printed_order().values_list("pk", flat=True)
        exported = dict(zip(shown, self.sheet("entries"), strict=True))
        chosen = [line for line in model.lines if line.id in exported and self.random.random() < 0.3][:4]
        moves = {line: place for line in chosen if (place := self.one(model.places)) != model.place_of(line)}
        self.one(moves)
        content = "".join(
            f'{exported[line.id]["id"]},{level},{model.codes[section]},"{line.text}"\n'
            for line, (level, section) in moves.items()
        )

        def in_model(batch):
            for line, place in moves.items():
                batch.moves[line] = model.place_of(line), place
                batch.shared.append(line)
                model.move(line, place)

        batch = self._import(by, f"id,level,section,entry\n{content}", in_model)
        if not any(
            line in pair for each in model.typings.values() for pair in (each.pairs or {}).values() for line in moves
        ):
            return lambda: self._undo_import(by, batch, at_once=True)
        return None

    def _import(self, by, content, in_model):
        before, gold = self.seen(), self.model.gold()
        importing.start(by, stored := importing.new_batch(by, ContentFile(content.encode(), name="file.csv")))
        self.team.work()
        stored.refresh_from_db()
        assert self.seen() == before
        if stored.job.error or stored.summary["problems"]:
            raise Refusal("%(why)s", why=stored.job.error or stored.summary["problems"])
        shown = {
            each["lemma"]: tuple(tuple(each[side].values()) for side in ("before", "after"))
            for each in stored.summary["gold"]["changes"]
        }
        importing.start(by, stored, apply=True)
        self.team.work()
        self.model.batches.append(batch := meant.Batch(stored.pk))
        in_model(batch)
        assert shown == difference(gold, self.model.gold())
        return batch

    @act(6)
    def undo_an_import(self):
        self._undo_import(self.team.lead, self.one(each for each in self.model.batches if each.is_in_force))

    def _undo_import(self, by, batch, *, at_once=False):
        model = self.model

        def in_model():
            batch.is_in_force = False
            for line, (origin, target) in batch.moves.items():
                origin, target, here = model.current(origin), model.current(target), model.place_of(line)
                back = tuple(old if old != new else now for old, new, now in zip(origin, target, here, strict=True))
                moved = batch.moves[line][0][1] != batch.moves[line][1][1]
                is_as_left = (origin[0] == target[0] or here[0] == target[0]) and (not moved or here[1] == target[1])
                if line.is_present and is_as_left and back != here:
                    model.move(line, back)
            for place, there in model.places.items():
                self.adopt_order(place, [line for line in there if line not in batch.moves])
            for line in [line for line in model.lines if line.batch is batch]:
                heir = next((each for each in model.batches if each.is_in_force and line in each.shared), None)
                place, text, page = line.as_imported
                is_untouched = (model.current(place), text, page) == (model.place_of(line), line.text, line.page)
                if heir:
                    line.batch = heir
                elif line.state == "counted" and (is_untouched or line.is_deleted):
                    line.state = "out"

        stored = self.team.project.batches.get(pk=batch.id)
        self.previewed(by, lambda by: undoing.undo(by, stored), in_model, at_once=at_once)
