"""Two finished workspaces. Tests that change one take a copy.

`demo` is the real demo, made by a wheel. `light` has no neural method. Mark a test with the
`xdist_group` of the one that it uses, so that each is built once.
"""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.conftest import ROOT
from tests.support.workspace import Workspace


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """Built from the source archive, as a release is."""
    folder = tmp_path_factory.mktemp("dist")
    command = [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(command, check=True, capture_output=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="session")
def installed(wheel, tmp_path_factory):
    """An environment's `bin` folder. It has adbench from the wheel, and borrows the libraries."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin/python"]
    subprocess.run([*pip, "install", "--no-deps", "--no-index", wheel], check=True)
    packages = Path(sysconfig.get_path("purelib", vars={"base": folder}))
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "bin"


@pytest.fixture(scope="session")
def demo(installed, tmp_path_factory):
    outside = Workspace(tmp_path_factory.mktemp("demo"), installed)
    outside.run("adbench", "init", "my study")
    workspace = Workspace(outside.folder / "my study", installed)
    workspace.run("dvc", "repro")
    shutil.rmtree(workspace.folder / "profiles")  # DVC takes seconds to read them
    return workspace


@pytest.fixture
def demo_copy(demo, tmp_path):
    return demo.copy(tmp_path / "copy")


@pytest.fixture(scope="session")
def light(tmp_path_factory):
    workspace = Workspace.light(tmp_path_factory.mktemp("light") / "study")
    workspace.commit()
    workspace.run("adbench", "repro")
    workspace.commit()
    return workspace


@pytest.fixture
def light_copy(light, tmp_path):
    return light.copy(tmp_path / "copy")
