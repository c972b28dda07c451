"""The rows of a file that were not imported, as a sheet."""

from rld_curation.tables.writing import Table

from .importing import read_file
from .models import Batch
from .rows import PLACE


def rows_to_fix(batch: Batch) -> list[Table]:
    """The rows that have a problem, with their level and section written out, to correct and import on their own."""
    causes = {(sheet, row): (cause, field) for sheet, row, cause, field in (batch.summary or {}).get("to_fix", ())}
    rows = []
    for layout in read_file(batch).understood.layouts:
        above: dict[str, str] = {}
        for record in layout.records:
            filled = {name: cell for name, cell in record.cells.items() if cell.strip()}
            if found := causes.get((layout.sheet, record.number)):
                cause, field = found
                inherited = {name: cell for name, cell in above.items() if name != field}
                rows.append({**layout.defaults, **inherited, **filled, **record.extras, "problem": cause})
            above |= {name: filled[name] for name in PLACE if name in filled}
    headers = [*dict.fromkeys(name for row in rows for name in row if name != "problem"), "problem"]
    return [Table("to fix", headers, [[row.get(name, "") for name in headers] for row in rows])]
