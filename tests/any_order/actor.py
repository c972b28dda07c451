"""What all kinds of act share: choosing at random, and previews."""

from rld_curation.gold import previews
from tests.any_order.observer import Observer


class NothingToDo(Exception):
    pass


def act(weight):
    """An act may return a function that undoes it."""

    def weigh(method):
        method.weight = weight
        return method

    return weigh


class Actor(Observer):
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


def difference(before, after):
    none = ("", True)
    changed = {lemma for lemma, _grade in before.items() ^ after.items()}
    return {lemma: (before.get(lemma, none), after.get(lemma, none)) for lemma in changed}


def as_shown(changes):
    return {change.lemma: (tuple(change.before), tuple(change.after)) for change in changes}
