"""Runs `rld` from this folder, on any system: installs it into .venv if need be, then passes the arguments on."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent
VERSION = (FOLDER / ".python-version").read_text().strip()
ENVIRONMENT = FOLDER / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
INSTALLED = ENVIRONMENT / "installed"


def is_installed() -> bool:
    names = ("requirements.txt", "pyproject.toml", ".python-version")
    last_change = max((FOLDER / name).stat().st_mtime for name in names)
    return PYTHON.exists() and INSTALLED.exists() and INSTALLED.stat().st_mtime >= last_change


def has_version(python: list[str]) -> bool:
    if not shutil.which(python[0]):
        return False
    answer = subprocess.run([*python, "--version"], capture_output=True, text=True)
    return answer.stdout.startswith(f"Python {VERSION}.")


def find_python() -> list[str]:
    """The Python that the libraries are built for. An older or a newer one may be running this script."""
    for python in ([sys.executable], [f"python{VERSION}"], ["py", f"-{VERSION}"]):
        if has_version(python):
            return python
    sys.exit(f"rld-curation needs Python {VERSION}. Get it from python.org: it can stand beside other versions.")


def install() -> None:
    # A failed attempt leaves a folder without pip.
    if not (has_version([str(PYTHON)]) and any(PYTHON.parent.glob("pip*"))):
        subprocess.run([*find_python(), "-m", "venv", "--clear", ENVIRONMENT], check=True)
    print("Installing into .venv. This takes a few minutes, once.", file=sys.stderr)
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
