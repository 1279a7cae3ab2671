"""Finding a workspace's profiles."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from adbench.workspace import holds_old_library, nearest_workspace
from benchmark.core.errors import BenchmarkError, did_you_mean
from stages.common.profile import DEFAULT, Profile, profile_files
from stages.common.schema import read_params

__all__ = ["DEFAULT", "enter_profile", "profile_file", "profile_files", "require_workspace"]
ALL = "all"
_DEMO_DATA = "data/demo"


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
        hint += " Only `new`, `repro` and `report` take `all`." * (name == ALL)
        raise BenchmarkError(f"There is no profile {name!r}.{hint}")
    return files[name]


def enter_profile(name: str) -> Profile:
    """Open a profile, and move to the workspace, which all of its paths are relative to."""
    workspace = require_workspace()
    os.chdir(workspace)
    if holds_old_library(workspace):
        print(
            "This workspace holds a copy of adbench 0.1, which its DVC stages go on running. All "
            "else uses the installed version. `adbench upgrade` ends that.",
            file=sys.stderr,
        )
    return Profile(profile_file(workspace, name))


def real_profiles(workspace: Path) -> list[str]:
    """One profile for each real data set: of those that need no GPU, the one with most runs."""
    by_data: dict[str, list[tuple[int, str]]] = {}
    for name, file in profile_files(workspace).items():
        try:
            params = read_params(Profile(file))
        except BenchmarkError:
            by_data[name] = [(0, name)]  # Using it will name the fault.
            continue
        if not params.needs_gpu and params.data.folder != _DEMO_DATA:
            by_data.setdefault(repr(params.data), []).append((-len(params.runs), name))
    if not by_data:
        raise BenchmarkError(
            "This workspace has no real data set. Add one with `adbench add-data`."
        )
    return sorted(min(profiles)[1] for profiles in by_data.values())


def for_each_profile(name: str, work: Callable[[Profile], object]) -> None:
    """Do `work` for the profile, or with `all` for each real one. One failure stops no other."""
    os.chdir(workspace := require_workspace())
    if name != ALL or ALL in profile_files(workspace):
        work(enter_profile(name))
        return
    names, faults = real_profiles(workspace), []
    for place, each in enumerate(names, 1):
        print(f"== {each} ({place} of {len(names)})", flush=True)
        try:
            work(enter_profile(each))
        except (BenchmarkError, OSError) as error:
            faults.append(f"{each}: {error}")
            print(f"error: {faults[-1]}", file=sys.stderr, flush=True)
    if faults:
        done = f"{len(names) - len(faults)} of {len(names)} profiles are done."
        raise BenchmarkError("\n".join([done, *faults]))
