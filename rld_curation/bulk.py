"""Writing many rows at once."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from django.db import connections, models

T = TypeVar("T")
CHUNK = 10_000  # Below SQLite's limit on parameters.


def chunks(items: Iterable[T]) -> Iterator[list[T]]:
    listed = list(items)
    return (listed[start : start + CHUNK] for start in range(0, len(listed), CHUNK))


def insert_rows(model: type[models.Model], names: Sequence[str], rows: Iterable[Sequence[Any]], **shared: Any) -> None:
    """Insert tuples of the named fields. Other fields take the `shared` value, or their default.

    `bulk_create` spends most of its time on instances and on compiling each value, which an import cannot afford.
    """
    connection = connections["default"]
    fields = {field.attname: field for field in model._meta.concrete_fields}
    template = model(**shared)
    constant = [field for name, field in fields.items() if name not in names and not field.primary_key]
    values = [field.get_db_prep_save(field.pre_save(template, True), connection) for field in constant]
    columns = [fields[name] for name in names]
    adapted = [(i, field) for i, field in enumerate(columns) if isinstance(field, _ADAPTED)]

    def prepared(row: Sequence[Any]) -> list[Any]:
        cells = [*row, *values]
        for i, field in adapted:
            cells[i] = field.get_db_prep_save(cells[i], connection)
        return cells

    quote = connection.ops.quote_name
    listed = [quote(str(field.column)) for field in columns + constant]
    sql = f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(listed)}) VALUES ({', '.join(['%s'] * len(listed))})"
    with connection.cursor() as cursor:
        cursor.executemany(sql, map(prepared, rows))  # type: ignore[arg-type]


def update_rows(model: type[models.Model], names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Set the named fields from tuples of plain values that end with the primary key."""
    connection = connections["default"]
    quote = connection.ops.quote_name
    assignments = ", ".join(f"{quote(name)} = %s" for name in names)
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {quote(model._meta.db_table)} SET {assignments} WHERE id = %s", list(rows))


def newest_ids(queryset: models.QuerySet, count: int) -> list[int]:
    """The keys of the rows just inserted, in order. The caller holds the lock on their project."""
    return list(queryset.order_by("-pk").values_list("pk", flat=True)[:count])[::-1]


_ADAPTED = (models.UUIDField, models.JSONField, models.DateTimeField)
