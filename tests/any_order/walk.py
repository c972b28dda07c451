"""A team that acts at random. Each act is done in the application and, unless it is refused, in the model."""

import random
from collections import Counter

from django.core.exceptions import PermissionDenied

from rld_curation.entries.actions import structure
from rld_curation.entries.outline import parse_outline
from rld_curation.projects.models import Role
from rld_curation.refusal import Refusal
from tests.any_order import model as meant
from tests.any_order.actor import Actor, NothingToDo
from tests.any_order.acts.backups import BackupActs
from tests.any_order.acts.decisions import DecisionActs
from tests.any_order.acts.imports import ImportActs
from tests.any_order.acts.lexicons import LexiconActs
from tests.any_order.acts.lines import LineActs
from tests.any_order.acts.scans import ScanActs
from tests.any_order.acts.second_typing import SecondTypingActs
from tests.any_order.acts.sections import SectionActs
from tests.app.team import Team


class Walk(LineActs, ImportActs, DecisionActs, LexiconActs, SectionActs, SecondTypingActs, ScanActs, BackupActs):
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


# In the order of the classes, on which each seed's walk depends.
ACTS = {
    name: method.weight
    for kind in (Actor, *Walk.__bases__)
    for name, method in vars(kind).items()
    if hasattr(method, "weight")
}
