"""One archive of everything: a manifest, each table as JSON lines, and the files that rows name.

The tables are written as of the migrations that the manifest lists. Restoring builds that very schema and then
migrates forward, so an archive opens in any later version and on either database.
"""

import json
import shutil
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.files.storage import default_storage
from django.db import connection, models
from django.db.migrations.executor import MigrationExecutor

from rld_curation.storage import sync, sync_folder

from .sequences import last_ids

FORMAT = "rld-curation-backup/1"
MANIFEST = "manifest.json"
POOL = "files"
"""The folder, beside them, in which the daily archives share their files."""

Migration = tuple[str, str]


@dataclass(kw_only=True)
class Manifest:
    format: str = FORMAT
    migrations: list[Migration]
    tables: dict[str, dict[str, Any]] = field(default_factory=dict)
    """The `fields` and the count of `rows` of each."""
    last_ids: dict[str, int] = field(default_factory=dict)
    files: list[str] = field(default_factory=list)
    pooled: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    """Files that rows name, but that the data folder had lost."""

    @classmethod
    def of(cls, archive: zipfile.ZipFile) -> Manifest:
        stored = json.loads(archive.read(MANIFEST))
        known = {name: value for name, value in stored.items() if name in cls.__dataclass_fields__}
        known["migrations"] = [(app, name) for app, name in stored["migrations"]]
        return cls(**known)

    def rows(self, table: str) -> int:
        return int(self.tables[table]["rows"]) if table in self.tables else 0


def write_backup(path: Path, *, pooled: bool = False) -> Manifest:
    """With `pooled`, the files go in the POOL, where each is stored once, and not in the archive."""
    with written(path) as partial, zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        manifest, files = _write_tables(archive)
        lost = set()
        for name in sorted(files):
            try:
                if pooled:
                    _pool(name, path.parent / POOL / name)
                else:
                    archive.write(default_storage.path(name), f"files/{name}")
                (manifest.pooled if pooled else manifest.files).append(name)
            except FileNotFoundError:
                lost.add(name)
        # A file that was removed while the backup ran is no loss.
        manifest.missing = sorted(lost & set(named_files(models_at(manifest.migrations)))) if lost else []
        archive.writestr(MANIFEST, json.dumps(asdict(manifest), indent=1))
    return manifest


@contextmanager
def written(path: Path) -> Iterator[Path]:
    """A private file to fill, which takes this name only once it is whole and on disk."""
    partial = path.with_name(f"{path.name}.partial")
    try:
        partial.touch(mode=0o600)
        yield partial
        sync(partial)
        partial.replace(path)
        sync_folder(path.parent)
    finally:
        partial.unlink(missing_ok=True)


def _pool(name: str, copy: Path) -> None:
    if not copy.exists():
        copy.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with written(copy) as partial:
            shutil.copyfile(default_storage.path(name), partial)


def _write_tables(archive: zipfile.ZipFile) -> tuple[Manifest, set[str]]:
    with _snapshot():
        manifest = Manifest(migrations=applied_migrations())
        saved = models_at(manifest.migrations)
        for model in saved:
            names, count = [each.attname for each in model._meta.concrete_fields], 0
            with archive.open(f"tables/{model._meta.label_lower}.jsonl", "w", force_zip64=True) as table:
                for row in model._base_manager.order_by("pk").values_list(*names).iterator():
                    table.write(f"{json.dumps(row, default=str)}\n".encode())
                    count += 1
            manifest.tables[model._meta.label_lower] = {"fields": names, "rows": count}
        manifest.last_ids = last_ids(model._meta.db_table for model in saved)
        return manifest, set(named_files(saved))


def named_files(saved: Iterable[type[models.Model]]) -> Iterator[str]:
    for model in saved:
        for each in model._meta.concrete_fields:
            if isinstance(each, models.FileField):
                yield from model._base_manager.exclude(**{each.name: ""}).values_list(each.name, flat=True)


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


def applied_migrations() -> list[Migration]:
    return sorted(key for key in MigrationExecutor(connection).loader.applied_migrations if key[0] in _ours())


def models_at(migrations: Iterable[Migration]) -> list[type[models.Model]]:
    """The application's models as these migrations leave them."""
    state = MigrationExecutor(connection).loader.project_state(list(migrations))
    return [model for model in state.apps.get_models() if model._meta.app_label in _ours()]


def _ours() -> set[str]:
    return {config.label for config in apps.get_app_configs() if config.name.startswith("rld_curation.")}
