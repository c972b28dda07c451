import runpy
import sys
from pathlib import Path

import pytest

LAUNCHER = Path(__file__).parents[2] / "rld.py"
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the other Pythons are shell scripts")


def put_python(folder, name, version):
    (folder / name).write_text(f"#!/bin/sh\necho Python {version}\n")
    (folder / name).chmod(0o755)


@pytest.fixture
def launcher(tmp_path, monkeypatch):
    """The script, as run by another version of Python than the project's."""
    put_python(tmp_path, "python3", "3.9.6")
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python3"))
    monkeypatch.setenv("PATH", str(tmp_path))
    return runpy.run_path(str(LAUNCHER))


def test_the_projects_python_is_found_beside_another(launcher, tmp_path):
    version = launcher["VERSION"]
    put_python(tmp_path, "py", f"{version}.1")
    assert launcher["find_python"]() == ["py", f"-{version}"]
    put_python(tmp_path, f"python{version}", f"{version}.1")
    assert launcher["find_python"]() == [f"python{version}"]


def test_without_it_the_version_to_install_is_named(launcher):
    with pytest.raises(SystemExit, match=f"needs Python {launcher['VERSION']}"):
        launcher["find_python"]()
