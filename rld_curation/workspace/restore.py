"""Filling an empty site from a backup."""

import json
import shutil
import zipfile
from pathlib import Path
from typing import IO

from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

from rld_curation.bulk import chunks, insert_rows
from rld_curation.refusal import Refusal
from rld_curation.tables.sheets import ZIP_ERRORS

from .backup import FORMAT, POOL, Manifest, models_at, written
from .sequences import skip_ids


def restore_backup(path: Path) -> Manifest:
    """The caller then migrates the site."""
    if has_data():
        raise Refusal("This site already has data. Restore into an empty data folder and database.")
    try:
        with zipfile.ZipFile(path) as archive:
            manifest, pool = Manifest.of(archive), path.parent / POOL
            _check(archive, manifest, pool)
            MigrationExecutor(connection).migrate(list(dict(manifest.migrations).items()))
            for name in manifest.files:
                _store(name, archive.open(f"files/{name}"))
            for name in manifest.pooled:
                _store(name, (pool / name).open("rb"))
            load_tables(archive, manifest)
    except (*ZIP_ERRORS, KeyError, json.JSONDecodeError) as error:
        raise Refusal("This file is damaged, or is not a backup of rld-curation.") from error
    return manifest


def has_data() -> bool:
    """Whether there is a project or an account, whichever version made the tables."""
    tables = connection.introspection.table_names()
    with connection.cursor() as cursor:
        for table, rows in (("projects_project", ""), ("accounts_user", "WHERE is_active")):
            if table in tables:
                cursor.execute(f"SELECT COUNT(*) FROM {table} {rows}")
                if cursor.fetchone()[0]:
                    return True
    return False


def _check(archive: zipfile.ZipFile, manifest: Manifest, pool: Path) -> None:
    known = MigrationExecutor(connection).loader.graph.nodes.keys()
    if manifest.format != FORMAT or not set(manifest.migrations) <= known:
        raise Refusal("This data comes from a later version of rld-curation. Upgrade first.")
    expected = {f"files/{name}" for name in manifest.files} | {f"tables/{name}.jsonl" for name in manifest.tables}
    if archive.testzip() or not expected <= set(archive.namelist()):
        raise zipfile.BadZipFile
    if lacking := [name for name in manifest.pooled if not (pool / name).is_file()]:
        raise Refusal(
            "A daily backup keeps its files in the folder %(folder)s, which lacks %(count)d of them. Copy that too.",
            folder=pool,
            count=len(lacking),
        )


def _store(name: str, source: IO[bytes]) -> None:
    target = Path(default_storage.path(name))
    target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with source, written(target) as partial, partial.open("wb") as file:
        shutil.copyfileobj(source, file)


@transaction.atomic
def load_tables(archive: zipfile.ZipFile, manifest: Manifest) -> None:
    restored: list[type[models.Model]] = models_at(manifest.migrations)
    for model in restored:
        model._base_manager.all().delete()  # The operator's account, if a command has run here.
    for model in restored:
        table = manifest.tables[model._meta.label_lower]
        with archive.open(f"tables/{model._meta.label_lower}.jsonl") as lines:
            for chunk in chunks(lines):
                insert_rows(model, (dict(zip(table["fields"], json.loads(line), strict=True)) for line in chunk))
        if model._base_manager.count() != table["rows"]:
            raise zipfile.BadZipFile
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), restored):
            cursor.execute(statement)
    skip_ids(manifest.last_ids)
