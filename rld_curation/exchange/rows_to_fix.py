"""The rows of a file that were not imported, as a sheet."""

from collections import defaultdict

from rld_curation.language.typography import tidy
from rld_curation.tables.writing import Table

from .file_rows import FileRows
from .importing import read_file
from .models import Batch
from .rows import PLACE
from .shapes import Record


def rows_to_fix(batch: Batch) -> list[Table]:
    """The rows that have a problem, with their level and section written out, to correct and import on their own."""
    reading, rows = read_file(batch), []
    causes = _causes(reading, batch)
    for layout in reading.understood.layouts:
        above: dict[str, str] = {}
        for record in layout.records:
            filled = {name: cell for name, cell in record.cells.items() if cell.strip()}
            if found := causes.get(id(record)):
                cause, field = found
                inherited = {name: cell for name, cell in above.items() if name != field}
                rows.append({**layout.defaults, **inherited, **filled, **record.extras, "problem": cause})
            above |= {name: filled[name] for name in PLACE if name in filled}
    headers = [*dict.fromkeys(name for row in rows for name in row if name != "problem"), "problem"]
    return [Table("to fix", headers, [[row.get(name, "") for name in headers] for row in rows])]


def _causes(reading: FileRows, batch: Batch) -> dict[int, tuple[str, str]]:
    """The cause and field for each wrong record, by its identity. A row's other lines were imported."""
    listed = {(sheet, row): (cause, field) for sheet, row, cause, field in (batch.summary or {}).get("to_fix", ())}
    by_value = {(each.sheet, each.row, each.field, each.value): (each.cause, each.field) for each in reading.problems}
    clean = {id(row.record) for row in reading.rows}
    in_row: dict[tuple[str, int], list[Record]] = defaultdict(list)
    for layout in reading.understood.layouts:
        for record in layout.records:
            in_row[layout.sheet, record.number].append(record)
    causes = {}
    for place, cause in listed.items():
        for record in [each for each in in_row[place] if id(each) not in clean] or in_row[place]:
            own = (by_value.get((*place, name, tidy(cell))) for name, cell in record.cells.items())
            causes[id(record)] = next(filter(None, own), cause)
    return causes
