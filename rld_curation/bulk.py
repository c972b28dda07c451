"""Writing many rows at once. Django's `bulk_create` and `bulk_update` would take most of an import's time."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import batched
from typing import Any

from django.db import connections, models

Values = Mapping[str, Any]
"""A row's fields by name. All the rows of one call name the same fields."""

MAX_PARAMETERS = 10_000  # Below SQLite's limit.
_ADAPTED = (models.UUIDField, models.JSONField, models.DateTimeField)


def chunks[T](items: Iterable[T], size: int = MAX_PARAMETERS) -> Iterator[tuple[T, ...]]:
    return batched(items, size, strict=False)


def insert_rows(model: type[models.Model], rows: Iterable[Values], **shared: Any) -> list[int]:
    """Insert rows and give their keys, in order. Fields that they omit take the `shared` value, or their default."""
    rows = list(rows)
    if not rows:
        return []
    connection, template = connections["default"], model(**shared)
    fields = {field.attname: field for field in model._meta.concrete_fields}
    given = list(rows[0])
    adapted = {place: fields[name] for place, name in enumerate(given) if isinstance(fields[name], _ADAPTED)}
    omitted = {
        name: field.get_db_prep_save(field.pre_save(template, True), connection)
        for name, field in fields.items()
        if name not in given and not field.primary_key
    }

    def parameters(row: Values) -> list[Any]:
        cells = [row[name] for name in given]
        for place, field in adapted.items():
            cells[place] = field.get_db_prep_save(cells[place], connection)
        return [*cells, *omitted.values()]

    quote = connection.ops.quote_name
    table, columns = quote(model._meta.db_table), [quote(name) for name in (*given, *omitted)]
    keys: list[int] = []
    with connection.cursor() as cursor:
        for chunk in chunks(rows, 1000 // len(columns)):
            values = ", ".join([f"({', '.join(['%s'] * len(columns))})"] * len(chunk))
            cursor.execute(
                f"INSERT INTO {table} ({', '.join(columns)}) VALUES {values} RETURNING id",
                [cell for row in chunk for cell in parameters(row)],
            )
            keys += sorted(key for (key,) in cursor.fetchall())
    return keys


def update_rows(model: type[models.Model], rows: Mapping[int, Values]) -> None:
    """Give each row, known by its key, these plain values."""
    if not rows:
        return
    connection, names = connections["default"], list(next(iter(rows.values())))
    quote = connection.ops.quote_name
    assignments = ", ".join(f"{quote(name)} = %s" for name in names)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {quote(model._meta.db_table)} SET {assignments} WHERE id = %s",
            [[*(row[name] for name in names), key] for key, row in rows.items()],
        )


def update_all(model: type[models.Model], keys: Iterable[int], **values: Any) -> None:
    """Give all these rows the same values."""
    for chunk in chunks(list(keys)):
        model._base_manager.filter(pk__in=chunk).update(**values)


def refresh_statistics(*filled: type[models.Model]) -> None:
    """Until it has looked at new rows, PostgreSQL plans for an empty project, and a page can take minutes."""
    connection = connections["default"]
    if connection.vendor == "postgresql":
        tables = ", ".join(connection.ops.quote_name(model._meta.db_table) for model in filled)
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {tables}")
