"""Where uploaded and derived files are kept."""

import os
from pathlib import Path
from uuid import uuid4

from django.core.files import File
from django.core.files.storage import FileSystemStorage


class DurableStorage(FileSystemStorage):
    """Files are on disk before any row names them, and never change: a backup can copy them at leisure."""

    def _save(self, name: str, content: File) -> str:
        path = Path(name)
        stored: str = super()._save(str(path.with_stem(uuid4().hex)), content)  # type: ignore[misc]
        with Path(self.path(stored)).open("rb+") as file:
            os.fsync(file.fileno())
        return stored
