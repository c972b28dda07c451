"""The last id that each table gave. An id is never given twice, since the history and browsers' outboxes hold them."""

from collections.abc import Iterable, Mapping

from django.db import connection


def last_ids(tables: Iterable[str]) -> dict[str, int]:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT name, seq FROM sqlite_sequence")
            known = dict(cursor.fetchall())
            return {table: known.get(table, 0) for table in tables}
        found = {}
        for table in tables:
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))", [table])
            found[table] = cursor.fetchone()[0] or 0
        return found


def skip_ids(last: Mapping[str, int]) -> None:
    """Have these tables give only higher ids."""
    tables = set(connection.introspection.table_names())
    current = last_ids(table for table in last if table in tables)
    with connection.cursor() as cursor:
        for table in (table for table in current if current[table] < last[table]):
            if connection.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last[table]])
            else:
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last[table]])
