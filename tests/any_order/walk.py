"""A team that acts at random. Each act is done in the application and, unless it is refused, in the model."""

import random
from collections import Counter
from uuid import uuid4

from django.core.exceptions import PermissionDenied
from django.core.files.base import ContentFile
from django.core.management import call_command

from rld_curation.entries.actions import assignments, lines, readings, second_typing, structure
from rld_curation.entries.actions.lines import Edit
from rld_curation.entries.models import Kept, Pair
from rld_curation.entries.outline import parse_outline
from rld_curation.entries.printed import Printed
from rld_curation.exchange import importing, undoing
from rld_curation.gold import previews
from rld_curation.gold.effects import review_page, switch_lexicon
from rld_curation.projects.models import Role
from rld_curation.reconciliation.actions import auditing, lexicon, proposing, reviewing
from rld_curation.reconciliation.actions.proposing import Answer
from rld_curation.reconciliation.models import Draw
from rld_curation.reconciliation.queue import conflicts
from rld_curation.refusal import Refusal
from rld_curation.scans import checking
from rld_curation.workbench.changes import Replace, change_lines
from rld_curation.workspace.backup import write_backup
from rld_curation.workspace.restore import restore_backup
from tests.any_order import model as meant
from tests.any_order.observer import Observer
from tests.app.team import Team

ACTS = {}


class NothingToDo(Exception):
    pass


def act(weight):
    """An act may return a function that undoes it."""

    def register(method):
        ACTS[method.__name__] = weight
        return method

    return register


class Walk(Observer):
    def __init__(self, seed, folder):
        self.random, self.folder = random.Random(seed), folder
        team = Team.empty()
        people = [team.lead, team.reviewer, team.annotator, team.join(Role.ANNOTATOR)]
        self.lexicons = {name: team.load(self._lexicon_file(name)) for name in meant.LEXICONS}
        self.books = {level: structure.add_book(team.lead, level) for level in ("A1", "B1")}
        sections = structure.add_sections(team.lead, parse_outline("4.1\n4.2\n4.3\n5.1\n5.2"))
        self.sections = {each.pk: each for each in sections.values() if each.depth}
        model = meant.Model(list(self.books), {pk: each.code for pk, each in self.sections.items()})
        super().__init__(team, people, model)
        self.corrections, self.scanned, self.open_previews = {}, {}, []
        self.done, self.log = Counter(), []

    def _lexicon_file(self, name):
        path = self.folder / f"{name}.tsv"
        rows = "".join(f"{word}\tNOM\t30\t30\n" for word in sorted(meant.LEXICONS[name]))
        path.write_text(f"word\ttag\tfreq_A1\tfreq_total\n{rows}")
        return path

    def step(self):
        name = self.random.choices(list(ACTS), list(ACTS.values()))[0]
        before = self.seen()
        self.log.append(name)
        try:
            undo = getattr(self, name)()
        except NothingToDo:
            self.log.pop()
            return
        except (Refusal, PermissionDenied) as refusal:
            self.log.append(f"  refused: {refusal}")
            assert self.seen() == before
            return
        self.done[name] += 1
        self.check()
        if undo and self.random.random() < 0.25:
            self.log.append("  undone")
            undo()
            self.done["undone"] += 1
            self.check()
            assert self.seen() == before

    # Choices

    def one(self, items):
        if not (items := list(items)):
            raise NothingToDo
        return self.random.choice(items)

    def stored(self, line):
        return self.team.project.lines.get(pk=line.id)

    def where(self, place):
        return self.books[place[0]], self.sections[place[1]]

    def on_a_desk(self):
        by = self.one(self.people)
        return by, self.one(line for place in self.model.places for line in self.model.desk(place, by.pk))

    def adopt_order(self, place, *kept_in_order):
        """Where no order was meant, take the application's, if it keeps the order within each of these groups."""
        stored = self.team.project.lines.filter(book__level=place[0], section=place[1]).in_printed_order()
        ranks = {pk: rank for rank, pk in enumerate(stored.values_list("pk", flat=True))}
        for group in kept_in_order:
            assert [line.id for line in group] == sorted((line.id for line in group), key=ranks.get)
        self.model.places[place].sort(key=lambda line: ranks[line.id])

    def previewed(self, by, action, in_model, *, at_once=False):
        """Preview an action. Confirm it now, or leave the preview open while others work."""
        before = self.seen()
        preview = previews.preview(by, action)
        assert self.seen() == before
        if not at_once and self.random.random() < 0.3:
            self.open_previews.append((by, action, in_model, preview))
            raise NothingToDo
        assert self.confirm(by, action, in_model, preview)

    def confirm(self, by, action, in_model, preview):
        gold = self.model.gold()
        if is_committed := previews.confirm(by, action, preview.fingerprint).is_committed:
            in_model()
            assert as_shown(preview.changes) == difference(gold, self.model.gold())
        return is_committed

    @act(4)
    def confirm_an_older_preview(self):
        self.open_previews.remove(preview := self.one(self.open_previews))
        self.done["stale preview"] += not self.confirm(*preview)

    # Lines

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

    # Imports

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

    # Decisions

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

    # Lexicons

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

    # Sections

    @act(1)
    def merge(self):
        section = self.one(self.model.codes if len(self.model.codes) > 2 else ())
        target = self.one(each for each in self.model.codes if each != section)
        structure.merge_section(self.team.lead, self.sections[section], self.sections[target])
        self.model.merge(section, target)

    @act(2)
    def renumber(self):
        section, code = self.one(self.model.codes), self.one(["4.1", "4.2", "4.3", "4.11", "5.1", "5.2", "6.1"])
        structure.rename_section(self.team.lead, self.sections[section], code, "")
        self.model.codes[section] = code
        tree = [each.code for each in self.team.project.sections.tree()]
        assert tree == sorted(tree, key=lambda each: [int(part) for part in each.split(".")])
        assert {each for each in tree if "." in each} == set(self.model.codes.values())

    # Second typing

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

    # Scans

    @act(1)
    def add_a_scan(self):
        place = self.one(self.model.places)
        book, section = self.where(place)
        page = self.team.project.scans.create(book=book, name="scan", page_count=1).pages.create(
            index=0, width=9, height=9, is_read=True
        )
        box = {"block": 0, "is_doubtful": False, "left": 0, "top": 0, "width": 5, "height": 5}
        read = [page.lines.create(position=each, text=self.one(meant.TEXTS), role="entry", **box) for each in range(4)]
        checking.set_place(self.team.annotator, read[0].pk, section, "NOM")
        self.scanned |= dict.fromkeys(read, (place, None))

    @act(5)
    def check_a_scanned_line(self):
        by, read = self.one(self.people), self.one(self.scanned)
        origin, line = self.scanned[read]
        if line:
            self._reopen(by, read)
            return None
        place, pk = self.model.current(origin), checking.accept(by, read.pk, read.text, "entry").line_id
        scanned = [line for _origin, line in self.scanned.values()]
        others = [line for line in self.model.places[place] if line not in scanned]
        self.model.add(place, line := meant.Line(pk, read.text, None, self.model.state_for(place, by.pk)))
        self.adopt_order(place, others)
        self.scanned[read] = origin, line
        return lambda: self._reopen(by, read)

    def _reopen(self, by, read):
        checking.reopen(by, read.pk)
        place, line = self.scanned[read]
        line.is_deleted = line.is_deleted or line.is_present
        self.scanned[read] = place, None

    # Backups

    @act(0.7)
    def back_up_and_restore(self):
        before = self.seen()
        write_backup(path := self.folder / "backup.zip", pooled=self.random.random() < 0.5)
        call_command("flush", interactive=False, inhibit_post_migrate=True)
        restore_backup(path)
        assert self.seen() == before


def difference(before, after):
    none = ("", True)
    changed = {lemma for lemma, _grade in before.items() ^ after.items()}
    return {lemma: (before.get(lemma, none), after.get(lemma, none)) for lemma in changed}


def as_shown(changes):
    return {change.lemma: (tuple(change.before), tuple(change.after)) for change in changes}
