"""Runs `rld` from this folder, on any system: installs it into .venv if need be, then passes the arguments on."""

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

FOLDER = Path(__file__).parent
ENVIRONMENT = FOLDER / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
INSTALLED = ENVIRONMENT / "installed"


def is_installed() -> bool:
    last_change = max((FOLDER / name).stat().st_mtime for name in ("requirements.txt", "pyproject.toml"))
    return PYTHON.exists() and INSTALLED.exists() and INSTALLED.stat().st_mtime >= last_change


def install() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 -- macOS comes with an older one
        sys.exit("rld-curation needs Python 3.11 or newer. Get it from python.org.")
    print("Installing into .venv. This takes a few minutes, once.", file=sys.stderr)
    if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):  # A failed attempt leaves a folder without them.
        venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=sys.platform != "win32")
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "--editable", FOLDER]):
        sys.exit("The installation failed: see above. It needs the internet.")
    INSTALLED.touch()


def run(arguments: list[str]) -> int:
    command = [str(PYTHON), "-m", "rld_curation.cli", *arguments]
    if sys.platform != "win32":
        os.execv(PYTHON, command)
    child = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the child too, which then stops cleanly.
    return child.wait()


if __name__ == "__main__":
    if not is_installed():
        install()
    sys.exit(run(sys.argv[1:] or ["serve"]))
