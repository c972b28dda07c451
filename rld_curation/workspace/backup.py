"""One archive of everything: a manifest, each table as JSON lines, and the files that rows name.

The tables are written as of the migrations that the manifest lists. Restoring builds that very schema and then
migrates forward, so an archive opens in any later version and on either database.
"""

import json
import os
import shutil
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

from rld_curation.bulk import insert_rows
from rld_curation.refusal import Refusal

FORMAT = "rld-curation-backup/1"
MANIFEST = "manifest.json"

Migration = tuple[str, str]


def write_backup(path: Path) -> None:
    partial = path.with_name(f"{path.name}.partial")
    try:
        partial.touch(mode=0o600)
        with partial.open("wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
                _fill(archive)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _fill(archive: zipfile.ZipFile) -> None:
    tables = {}
    files: set[str] = set()
    with _snapshot():
        migrations = sorted(key for key in MigrationExecutor(connection).loader.applied_migrations if key[0] in _ours())
        for model in _models(migrations):
            fields = model._meta.concrete_fields
            names, count = [field.attname for field in fields], 0
            file_columns = [index for index, field in enumerate(fields) if isinstance(field, models.FileField)]
            with archive.open(f"tables/{model._meta.label_lower}.jsonl", "w", force_zip64=True) as table:
                for row in model._base_manager.order_by("pk").values_list(*names).iterator():
                    table.write(f"{json.dumps(row, default=str)}\n".encode())
                    files.update(row[index] for index in file_columns if row[index])
                    count += 1
            tables[model._meta.label_lower] = {"fields": names, "rows": count}
    for name in sorted(files):
        archive.write(default_storage.path(name), f"files/{name}")
    manifest = {"format": FORMAT, "migrations": migrations, "tables": tables, "files": sorted(files)}
    archive.writestr(MANIFEST, json.dumps(manifest, indent=1))


@contextmanager
def _snapshot() -> Iterator[None]:
    """One view of the database that, unlike `atomic` on SQLite, lets other people go on writing."""
    begin = "BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    with connection.cursor() as cursor:
        cursor.execute(begin)
        try:
            yield
        finally:
            cursor.execute("COMMIT")


def restore_backup(path: Path) -> None:
    """Fill an empty site from an archive. The caller then migrates it."""
    _require_empty()
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = json.loads(archive.read(MANIFEST))
            migrations = _check(archive, manifest)
            _migrate_to(migrations)
            for name in manifest["files"]:
                target = Path(default_storage.path(name))
                target.parent.mkdir(parents=True, exist_ok=True)
                with archive.open(f"files/{name}") as source, target.open("wb") as file:
                    shutil.copyfileobj(source, file)
            _load(archive, manifest["tables"], _models(migrations))
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, json.JSONDecodeError) as error:
        raise Refusal("This file is damaged, or is not a backup of rld-curation.") from error


def _require_empty() -> None:
    tables = connection.introspection.table_names()
    with connection.cursor() as cursor:
        for table, rows in (("projects_project", ""), ("accounts_user", "WHERE is_active")):
            if table in tables:
                cursor.execute(f"SELECT COUNT(*) FROM {table} {rows}")
                if cursor.fetchone()[0]:
                    raise Refusal("This site already has data. Restore into an empty data folder and database.")


def _check(archive: zipfile.ZipFile, manifest: dict[str, Any]) -> list[Migration]:
    migrations = [(app, name) for app, name in manifest["migrations"]]
    if manifest["format"] != FORMAT or not set(migrations) <= MigrationExecutor(connection).loader.graph.nodes.keys():
        raise Refusal("This data comes from a later version of rld-curation. Upgrade first.")
    expected = {f"files/{name}" for name in manifest["files"]} | {f"tables/{name}.jsonl" for name in manifest["tables"]}
    if archive.testzip() or not expected <= set(archive.namelist()):
        raise zipfile.BadZipFile
    return migrations


def _migrate_to(migrations: list[Migration]) -> None:
    latest = dict(migrations)
    MigrationExecutor(connection).migrate(list(latest.items()))


@transaction.atomic
def _load(archive: zipfile.ZipFile, tables: dict[str, Any], restored: list[type[models.Model]]) -> None:
    for model in restored:
        model._base_manager.all().delete()  # The operator's account, if a command has run here.
    for model in restored:
        table = tables[model._meta.label_lower]
        with archive.open(f"tables/{model._meta.label_lower}.jsonl") as lines:
            insert_rows(model, table["fields"], map(json.loads, lines))
        if model._base_manager.count() != table["rows"]:
            raise zipfile.BadZipFile
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), restored):
            cursor.execute(statement)


def _ours() -> set[str]:
    return {config.label for config in apps.get_app_configs() if config.name.startswith("rld_curation.")}


def _models(migrations: Iterable[Migration]) -> list[type[models.Model]]:
    state = MigrationExecutor(connection).loader.project_state(list(migrations))
    return [model for model in state.apps.get_models() if model._meta.app_label in _ours()]
