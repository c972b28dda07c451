"""What an import's preview shows, as JSON."""

import hashlib
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from rld_curation.entries.printed import unpack_extras
from rld_curation.entries.readings import Reader, Wording
from rld_curation.entries.terms import reading_fields
from rld_curation.language.typography import tidy
from rld_curation.tables.cells import pick_cells

from .decisions import Proposals
from .file_rows import FileRows
from .identity import Content
from .layout import Layout
from .options import MAPPABLE
from .planning import Plan
from .problems import Problem, grouped

Summary = dict[str, Any]
EXAMPLES = 30
ROWS_A_SHEET, SHEETS_SHOWN, COLUMNS_SHOWN = 6, 8, 60
CELLS_SHOWN, BLANK = 8, "—"
PROBLEMS_KEPT, GROUPS_KEPT = 10_000, 200


def summarise(reading: FileRows, plan: Plan, proposals: Proposals, reader: Reader) -> Summary:
    problems = sorted(reading.problems + plan.problems + proposals.problems)
    left_out = [problem for problem in problems if problem.is_accepted(reading.options)]
    blocking = [problem for problem in problems if not problem.is_accepted(reading.options)]
    edited = [each.line.pk for each in plan.changed]
    return {
        "plan": hashlib.sha256(repr((plan.written, edited, proposals.links)).encode()).hexdigest(),
        "new": len(plan.new),
        "changed": len(plan.changed),
        "unchanged": plan.unchanged + len(plan.kept) + proposals.unchanged,
        "proposals": len(proposals.links),
        "wrong": _rows(blocking),
        "skipped": _rows(left_out),
        "problems": [str(problem) for problem in blocking[:PROBLEMS_KEPT]],
        "left_out": [str(problem) for problem in left_out[:PROBLEMS_KEPT]],
        "to_fix": [[problem.sheet, problem.row, problem.cause, problem.field] for problem in problems if problem.row],
        "groups": grouped(problems)[:GROUPS_KEPT],
        "mapped": [
            {"field": name, "value": value, "to": new, "count": count}
            for (name, value, new), count in reading.mapped.items()
            if name in MAPPABLE
        ],
        "notes": [*reading.understood.notes, *_notes(plan)],
        **_understanding(reading, reader),
        **_examples(plan, proposals, reader),
    }


def _rows(problems: list[Problem]) -> int:
    return len({(problem.sheet, problem.row) for problem in problems})


def _notes(plan: Plan) -> Iterator[str]:
    if plan.kept:
        note = _("Lines changed or deleted in the app since, and left as they are there: %(count)d (%(entries)s).")
        yield note % {"count": len(plan.kept), "entries": ", ".join(row.entry for row in plan.kept[:EXAMPLES])}
    if plan.mended_sections:
        note = _("A spreadsheet drops the last zero of these sections, so their lines stay in them: %(names)s.")
        yield note % {"names": ", ".join(sorted(plan.mended_sections))}
    if plan.has_ids:
        yield _("Removing a row from the file deletes no line, and section titles are changed in the app.")


def _understanding(reading: FileRows, reader: Reader) -> Summary:
    layouts, columns = reading.understood.layouts, {}
    for layout in reversed(layouts):
        meanings = layout.meanings.by_place
        for place, header in islice(layout.filled_headers.items(), COLUMNS_SHOWN):
            cells = [cell for _number, row in layout.parts.below[:3] for cell in pick_cells(row, [place])]
            columns[header] = {
                "header": header,
                "field": meanings.get(place, ""),
                "samples": [tidy(cell)[:40] or BLANK for cell in cells],
            }
    sheets = [{"name": name, "reason": ""} for name in dict.fromkeys(layout.sheet for layout in layouts)]
    sheets += [{"name": name, "reason": reason} for name, reason in reading.understood.left_out.items()]
    with_lines = [layout for layout in layouts if layout.has_lines][:SHEETS_SHOWN]
    return {
        "sheets": sheets if len(sheets) > 1 or reading.understood.left_out else [],
        "columns": list(columns.values()),
        "samples": [sample for layout in with_lines for sample in _samples(layout, reading, reader)],
    }


def _samples(layout: Layout, reading: FileRows, reader: Reader) -> list[Summary]:
    """A sheet's first rows, each beside the lines that it gives."""
    first = dict(layout.parts.below[:ROWS_A_SHEET])
    lines: dict[int, list[Summary]] = {number: [] for number in first}
    for row in reading.rows:
        if row.layout is layout and row.record.number in first:
            section = f"{row.heading.code} {row.heading.title}".strip()
            lines[row.record.number].append(_example(Content(level=row.level, section=section, **row.cells), reader))
    return [
        {
            "sheet": layout.sheet,
            "row": number,
            "cells": [tidy(cell)[:80] or BLANK for cell in pick_cells(row, islice(layout.filled_headers, CELLS_SHOWN))],
            "lines": lines[number][:EXAMPLES],
        }
        for number, row in first.items()
    ]


def _examples(plan: Plan, proposals: Proposals, reader: Reader) -> Summary:
    unread = [content for content in plan.written if reader.read(Wording.of(content)).unread]
    return {
        "unread": len(unread),
        "unread_examples": [_example(content, reader) for content in unread[:EXAMPLES]],
        "new_examples": [_example(content, reader) for content in plan.new[:EXAMPLES]],
        "changed_examples": [
            [_example(each.line.content, reader), _example(each.content, reader)] for each in plan.changed[:EXAMPLES]
        ],
        "proposal_examples": [
            {"term": " ".join(term), **vars(target)} for term, target in list(proposals.links.items())[:GROUPS_KEPT]
        ],
    }


def _example(content: Content, reader: Reader) -> Summary:
    notation = reader.read(Wording.of(content))
    more = [value for name, value in content.more.items() if name not in ("read_as", "extras")]
    more += unpack_extras(content.extras).values()
    return vars(content) | reading_fields(notation) | {"more": more}
