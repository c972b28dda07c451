"""What the application shows, and the check that it is what the model says."""

import csv
import io

from rld_curation.entries.models import Entry
from rld_curation.gold.standard import funnel


class Observer:
    def __init__(self, team, people, model):
        self.team, self.people, self.model = team, people, model

    def sheet(self, what):
        return list(csv.DictReader(io.StringIO(self.team.export(what, "csv").decode("utf-8-sig"))))

    def gold(self):
        return {row["lemma"]: (row["level"], row["for_training"] == "yes") for row in self.sheet("gold")}

    def desk(self, place, by):
        shown = self.team.project.lines.on_desk_of(by.user).present().filter(book__level=place[0], section=place[1])
        return list(shown.in_printed_order().values_list("pk", "text", "page"))

    def counted(self):
        found = {place: [] for place in self.model.places}
        rows = self.team.project.lines.counted().in_printed_order()
        for level, section, *line in rows.values_list("book__level", "section", "pk", "text", "page"):
            found[level, section].append(tuple(line))
        return found

    def links(self):
        entries = Entry.objects.counted().filter(line__project=self.team.pk)
        return sorted(entries.values_list("line", "term__headword", "link__state", "link__lemma", "link__for_training"))

    def seen(self):
        blind = [place for place in self.model.places if self.model.blind_typist(place)]
        desks = {(place, by.pk): self.desk(place, by) for place in blind for by in self.people}
        return self.counted(), desks, self.links(), [str(each) for each in self.team.project.sections.tree()]

    def check(self):
        model, (counted, desks, links, _tree) = self.model, self.seen()
        assert counted == model.counted()
        for (place, person), shown in desks.items():
            assert shown == [(line.id, line.text, line.page) for line in model.desk(place, person)]
        assert links == sorted((line.id, word, *model.outcome(line, word)) for _level, line, word in model.entries())
        assert self.gold() == model.gold()
        words, counts = [word for _level, _line, word in model.entries()], funnel(self.team.project)
        assert (counts.entries, counts.distinct, counts.linked) == (len(words), len(set(words)), len(model.gold()))
        added = self.team.project.events.filter(verb__in=["typed", "imported"]).values_list("line_id", flat=True)
        assert sorted(added) == sorted(line.id for line in model.lines)
