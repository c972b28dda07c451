"""Accepting and reopening scanned lines."""

from rld_curation.scans import checking
from tests.any_order import model as meant
from tests.any_order.actor import Actor, act


class ScanActs(Actor):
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
