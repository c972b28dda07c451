"""The folder that holds a site. Nothing creates it but the commands that create something in it."""

import secrets
from contextlib import suppress
from functools import cache
from pathlib import Path

from filelock import FileLock

FOLDERS = ("files", "backups", "locks")
SECRET_KEY = "secret_key"
DATABASE = "rld.sqlite3"


def prepare(folder: Path) -> None:
    """Create the folder if it is new, and make what the site keeps there private to this user."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for name in FOLDERS:
        (folder / name).mkdir(mode=0o700, exist_ok=True)
    with FileLock(folder / "locks" / SECRET_KEY):
        key = folder / SECRET_KEY
        if not (key.exists() and key.read_text()):
            key.touch(mode=0o600)
            key.write_text(secrets.token_urlsafe(50))
    if not (folder / DATABASE).exists():  # SQLite gives its other files this one's mode.
        (folder / DATABASE).touch(mode=0o600)
    _make_private(folder)


def _make_private(folder: Path) -> None:
    paths = list(folder.iterdir())
    ours = [path for path in paths if path.name in (*FOLDERS, "cache", SECRET_KEY) or path.name.startswith(DATABASE)]
    # A folder that holds other things too, such as a home directory, is not ours to close.
    for path in [*ours, folder] if len(ours) == len(paths) else ours:
        with suppress(PermissionError, FileNotFoundError):
            path.chmod(0o700 if path.is_dir() else 0o600)


def is_prepared(folder: Path) -> bool:
    return (folder / SECRET_KEY).is_file()


@cache
def secret_key(folder: Path) -> str:
    prepare(folder)
    return (folder / SECRET_KEY).read_text()
