import csv
from argparse import ArgumentParser
from functools import cache
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from rld_curation.entries.readings import Reader, Wording
from rld_curation.exchange.file_rows import read_words
from rld_curation.language.hints import hint_for
from rld_curation.projects.models import Member
from rld_curation.tables.sheets import read_limited
from rld_curation.workspace.management.base import ProjectCommand


class Command(ProjectCommand):
    help = "Print the best answer for each word of a table with `entry` and optionally `pos`. Stores nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path)

    def act(self, by: Member, **options: Any) -> None:
        reader = Reader(by.project)
        if not len(reader.matcher.lexicon):
            raise CommandError("The project has no graded lexicon yet, so there is nothing to suggest.")
        candidates = cache(reader.matcher.candidates)
        rows = read_words(read_limited(options["file"]), by.project.language)
        if not rows:
            raise CommandError("The file has no entries.")
        writer = csv.writer(self.stdout, delimiter="\t", lineterminator="\n")
        writer.writerow(["row", "headword", "lemma", "tag", "cause", "sure"])
        for number, entry, pos in rows:
            notation = reader.read(Wording.typed(entry, pos))
            for word in notation.words:
                best = candidates(word.headword, word.tag, hint_for(word, notation.words, reader.matcher.classes))[0]
                writer.writerow([number, word.headword, best.lemma, best.tag, best.cause, "yes" if best.sure else "no"])
            if notation.unread:
                writer.writerow([number, entry, "", "", "unread", "no"])
            elif entry and not notation.words:
                writer.writerow([number, entry, "", "", "descriptor", "yes"])
