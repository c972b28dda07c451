"""The Tesseract program, used as a reader of single lines."""

import io
import os
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, NamedTuple

from rld_curation.language.profiles import profile_of
from rld_curation.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image


PROCESSES = 2
TIMEOUT_SECONDS = 180
RAW_LINE_MODE = "13"


class SeenWord(NamedTuple):
    text: str
    confidence: float  # from 0 to 1


def model_name(language: str) -> str:
    return profile_of(language).scan_model


def is_installed(language: str) -> bool:
    try:
        return model_name(language) in _run(["--list-langs"]).split()
    except (OSError, subprocess.SubprocessError):
        return False


def read_lines(images: Sequence["Image"], language: str) -> list[list[SeenWord]]:
    """The words in each image, which holds one line of dark text."""
    share = max(-(-len(images) // PROCESSES), 1)
    batches = [images[start : start + share] for start in range(0, len(images), share)]
    try:
        with ThreadPoolExecutor(PROCESSES) as pool:
            return [line for lines in pool.map(lambda batch: _read_batch(batch, language), batches) for line in lines]
    except subprocess.TimeoutExpired as error:
        raise Refusal("Tesseract took too long to read this page.") from error
    except (OSError, subprocess.CalledProcessError) as error:
        raise Refusal("Tesseract could not read this page. Check its installation.") from error


def _read_batch(images: Sequence["Image"], language: str) -> list[list[SeenWord]]:
    # As pages of one TIFF, so that the model is loaded once.
    tiff = io.BytesIO()
    images[0].save(tiff, "TIFF", save_all=True, append_images=images[1:], dpi=(300, 300))
    options = ["--psm", RAW_LINE_MODE, "-c", "tessedit_create_tsv=1", "-c", "tessedit_do_invert=0"]
    table = _run(["stdin", "stdout", "-l", model_name(language), *options], tiff.getvalue())
    lines: list[list[SeenWord]] = [[] for _ in images]
    for row in table.splitlines()[1:]:
        _level, page, *_, confidence, text = row.split("\t")
        if text.strip():
            lines[int(page) - 1].append(SeenWord(text.strip(), float(confidence) / 100))
    return lines


def _run(arguments: list[str], stdin: bytes = b"") -> str:
    return subprocess.run(
        ["tesseract", *arguments],
        input=stdin,
        capture_output=True,
        check=True,
        timeout=TIMEOUT_SECONDS,
        env={**os.environ, "OMP_THREAD_LIMIT": "1"},
    ).stdout.decode(errors="replace")
