"""Finding a workspace's profiles."""

import os
import sys
from pathlib import Path

from adbench.workspace import holds_old_library, nearest_workspace
from benchmark.core.errors import BenchmarkError, did_you_mean
from stages.common.profile import DEFAULT, Profile, profile_files

__all__ = ["DEFAULT", "enter_profile", "profile_file", "profile_files", "require_workspace"]


def require_workspace() -> Path:
    if workspace := nearest_workspace():
        return workspace
    raise BenchmarkError(
        f"{Path.cwd()} is not in a workspace. Go to one, or make one with `adbench init FOLDER`."
    )


def profile_file(workspace: Path, name: str) -> Path:
    files = profile_files(workspace)
    if name not in files:
        hint = did_you_mean(name, files) or f" The profiles are {', '.join(files)}."
        raise BenchmarkError(f"There is no profile {name!r}.{hint}")
    return files[name]


def enter_profile(name: str) -> Profile:
    """Also moves to the workspace, which every path of a profile is relative to."""
    workspace = require_workspace()
    os.chdir(workspace)
    if holds_old_library(workspace):
        print(
            "This workspace holds a copy of adbench 0.1, which its DVC stages go on running. All "
            "else uses the installed version. `adbench upgrade` ends that.",
            file=sys.stderr,
        )
    return Profile(profile_file(workspace, name))
