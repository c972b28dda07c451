"""Merging and renumbering sections."""

from rld_curation.entries.actions import structure
from tests.any_order.actor import Actor, act


class SectionActs(Actor):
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
