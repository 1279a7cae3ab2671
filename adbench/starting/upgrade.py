"""Taking version 0.1's copy of the library out of a workspace. No file is deleted."""

import json
import shutil
from pathlib import Path

from adbench.starting.new_workspace import copy_files, install_pipeline, refresh_pipelines
from adbench.workspace import BUNDLED, holds_old_library
from benchmark.core.errors import BenchmarkError
from benchmark.core.files import sha256

SET_ASIDE = Path("before-upgrade")
_RELEASED_FILES = Path(__file__).with_name("released_files.json")


def upgrade_workspace() -> list[Path]:
    """In the current workspace. Returns the edited or added files that no longer take effect.

    Files that the user added stay, and so do edited methods, which go before the package's.
    """
    if not holds_old_library(Path()):
        raise BenchmarkError("This workspace holds no copy of the library, so it needs no upgrade.")
    released = {
        Path(name): start for name, start in json.loads(_RELEASED_FILES.read_text()).items()
    }
    present = [file for file in released if file.exists()]
    edited = [file for file in present if not sha256(file).startswith(released[file])]
    methods = [file for file in edited if file.parent.name == "baselines" and file.stem[0] != "_"]
    leaving = [file for file in present if file not in methods]
    if taken := [file for file in leaving if (SET_ASIDE / file).exists()]:
        raise BenchmarkError(f"{SET_ASIDE / taken[0]} exists. Move it away, and upgrade again.")
    for file in leaving:
        # DVC would read a file called dvc.yaml as a second pipeline.
        file.rename(_room_for(SET_ASIDE / str(file).replace("dvc.yaml", "pipeline.yaml")))
    install_pipeline(Path())
    copy_files(BUNDLED, Path(), [".dvc/plots"])
    refresh_pipelines(Path())
    for folder in sorted({parent for file in leaving for parent in file.parents[:-1]})[::-1]:
        shutil.rmtree(folder / "__pycache__", ignore_errors=True)
        if folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()
    added = [file for folder in ("benchmark", "stages") for file in Path(folder).rglob("*.py")]
    return [file for file in edited if file not in methods] + added


def _room_for(file: Path) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    return file
