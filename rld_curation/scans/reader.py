"""The way in to `ocr`, whose libraries are slow to load, and not built for every computer."""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from rld_curation.lexicons.loaded import matcher_for
from rld_curation.projects.models import Project
from rld_curation.refusal import Refusal

if TYPE_CHECKING:
    from rld_curation.ocr.page_reader import ReadPage


def is_installed() -> bool:
    return find_spec("onnxruntime") is not None


def count_pages(path: Path) -> int:
    _require_installed()
    from rld_curation.ocr import pages

    return pages.count_pages(path)


def read(project: Project, path: Path, index: int) -> list[ReadPage]:
    """One image of a file, which is two pages if it is a spread."""
    _require_installed()
    from rld_curation.ocr.page_reader import read_page
    from rld_curation.ocr.pages import open_page

    return read_page(open_page(path, index), project.language, matcher_for(project).frequency)


def _require_installed() -> None:
    if not is_installed():
        raise Refusal("Reading scans needs onnxruntime, which is not installed. It has no build for Intel Macs.")
