import json
from argparse import ArgumentParser
from itertools import pairwise
from pathlib import Path
from typing import Any

from rld_curation.ocr.lines import LineRole
from rld_curation.projects.models import Member
from rld_curation.scans.across_pages import join_wrapped_entry, lines_of, mark_running_heads
from rld_curation.scans.models import ScanLine
from rld_curation.scans.reader import count_pages, read
from rld_curation.workspace.management.base import ProjectCommand


class Command(ProjectCommand):
    help = "Print the lines read from an image or a PDF. Stores nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true")

    def act(self, by: Member, **options: Any) -> None:
        path, project = options["file"], by.project
        pages = [lines_of(page) for index in range(count_pages(path)) for page in read(project, path, index)]
        mark_running_heads(pages)
        for before, after in pairwise(pages):
            join_wrapped_entry(before, after, project)
        if options["json"]:
            self.stdout.write(json.dumps(_records(pages), ensure_ascii=False, indent=1))
            return
        for line in (line for lines in pages for line in lines if line.role != LineRole.NOISE):
            self.stdout.write(line.text)


def _records(pages: list[list[ScanLine]]) -> list[dict[str, Any]]:
    """An example is its entry's context, and not a line of its own."""
    records: list[dict[str, Any]] = []
    entry: dict[str, Any] | None = None
    for number, lines in enumerate(pages, 1):
        for line in lines:
            if line.role == LineRole.CONTEXT and entry:
                entry["context"] = f"{entry['context']} {line.text}".strip()
                entry["flagged"] |= line.is_doubtful
                continue
            role = "other" if line.role in (LineRole.NOISE, LineRole.CONTEXT) else line.role
            records.append(
                {"page": number, "role": role, "text": line.text, "context": "", "flagged": line.is_doubtful}
            )
            entry = records[-1] if role == LineRole.ENTRY else entry if role == "other" else None
    return records
