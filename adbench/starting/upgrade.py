"""Taking version 0.1's copy of the library out of a workspace. No file is deleted."""

import json
import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

from adbench.starting.new_workspace import copy_files, install_pipeline, refresh_pipelines
from adbench.workspace import BUNDLED, CODE, holds_old_library
from benchmark.core.errors import BenchmarkError
from benchmark.core.files import sha256
from benchmark.core.run_files import RECIPE_FILE
from stages.common.inventory import Inventory, RunStage, run_stages
from stages.common.profile import Profile, profile_files
from stages.common.stored import recipe_of, record_in

SET_ASIDE = Path("before-upgrade")
_RELEASED_FILES = Path(__file__).with_name("released_files.json")


def upgrade_workspace() -> list[Path]:
    """Set the library's copy aside, and return the user's files in it that lose their effect.

    Files that the user added under baselines/ stay, and so do edited methods, which go before the
    package's.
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
    outdated = _outdated_stages([file for file in edited if file not in methods])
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
    _record_identities(outdated)
    added = [file for folder in ("benchmark", "stages") for file in Path(folder).rglob("*.py")]
    return [file for file in edited if file not in methods] + added


def _outdated_stages(lost_edits: list[Path]) -> set[tuple[Path, str]]:
    """The stages whose code has changed since they ran, or had an edit that is now set aside."""
    from dvc.repo import Repo

    def is_outdated(dependency: Any) -> bool:
        path = Path(os.path.relpath(dependency.fs_path))
        has_lost_an_edit = any(file.is_relative_to(path) for file in lost_edits)
        return path.parts[0] in CODE and (has_lost_an_edit or bool(dependency.status()))

    with Repo() as repo, repo.lock:
        stages = (stage for stage in repo.index.stages if "@" in getattr(stage, "name", ""))
        return {(Path(s.relpath).parent, s.name) for s in stages if any(map(is_outdated, s.deps))}


def _record_identities(outdated: set[tuple[Path, str]]) -> None:
    """Store a recipe beside each score of version 0.1, which recorded no code.

    Unless a stage is `outdated`, its code was the code that is here now.
    """
    for file in profile_files(Path()).values():
        with suppress(BenchmarkError):  # A profile that cannot be read says so when it is used.
            inventory = Inventory(profile := Profile(file))
            for stage in run_stages(inventory.params):
                folder = profile.results_folder(stage.kind, stage.name)
                trained = RunStage("train", stage.run) if stage.kind == "sensitivity" else stage
                record = record_in(profile.results_folder(trained.kind, trained.name))
                if not record or record.recipe or not folder.exists():
                    continue
                now = inventory.recipes[stage.run]
                fault = "its code had changed before the upgrade"
                known = {"code": now.code, "files": now.files, "behaviour": 1}
                known |= {"fault": fault} if (file.parent, str(stage)) in outdated else {}
                recipe_of(record, now).model_copy(update=known).write(folder / RECIPE_FILE)


def _room_for(file: Path) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    return file
