"""Finding a workspace's profiles."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, suppress
from pathlib import Path

from adbench.workspace import nearest_workspace
from benchmark.core.errors import BenchmarkError, did_you_mean
from benchmark.data.sources import DEMO_DATA
from stages.parameters.entries import profile_files
from stages.parameters.profile import Profile

ALL = "all"


@contextmanager
def in_workspace(workspace: Path | None = None) -> Iterator[None]:
    """Work in the workspace, which all paths are relative to."""
    from adbench.migrations import migrate

    with chdir(workspace or require_workspace()):
        migrate()
        yield


def enter_workspace() -> None:
    """Move there for good, as a command does."""
    with in_workspace():
        workspace = Path.cwd()
    os.chdir(workspace)


def require_workspace() -> Path:
    if workspace := nearest_workspace():
        return workspace
    raise BenchmarkError(
        f"{Path.cwd()} is not in a workspace. Go to one, or make one with `adbench init FOLDER`."
    )


def profile_named(name: str) -> Profile:
    if name not in (files := profile_files(Path())):
        hint = did_you_mean(name, files) or f" The profiles are {', '.join(files)}."
        hint += " Only `new`, `repro` and `report` take `all`." * (name == ALL)
        raise BenchmarkError(f"There is no profile {name!r}.{hint}")
    return Profile(files[name])


def readable_profiles() -> Iterator[Profile]:
    """The profiles without a fault. Any other says so when it is used."""
    for file in profile_files(Path()).values():
        with suppress(BenchmarkError):
            yield Profile(file)


def enter_profile(name: str) -> Profile:
    enter_workspace()
    return profile_named(name)


def real_profiles(workspace: Path) -> list[str]:
    """One profile for each real data set: of those that need no GPU, the one with most runs."""
    by_data: dict[str, list[tuple[int, str]]] = {}
    for name, file in profile_files(workspace).items():
        try:
            params = Profile(file).params
        except BenchmarkError:
            by_data[name] = [(0, name)]  # Using it will name the fault.
            continue
        trains = not all(run.trained_in for run in params.runs.values())
        if not params.needs_gpu and params.data.folder != DEMO_DATA and trains:
            by_data.setdefault(repr(params.data), []).append((-len(params.runs), name))
    if not by_data:
        raise BenchmarkError(
            "This workspace has no real data set. Add one with `adbench add-data`."
        )
    return sorted(min(profiles)[1] for profiles in by_data.values())


def for_each_profile(name: str, work: Callable[[Profile], object]) -> None:
    """Do `work` for the profile, or with `all` for each real one. One failure stops no other."""
    enter_workspace()
    if name != ALL:
        work(profile_named(name))
        return
    names, faults = real_profiles(Path()), []
    for place, each in enumerate(names, 1):
        print(f"== {each} ({place} of {len(names)})", flush=True)
        try:
            work(profile_named(each))
        except (BenchmarkError, OSError) as error:
            faults.append(f"{each}: {error}")
            print(f"error: {faults[-1]}", file=sys.stderr, flush=True)
    if faults:
        done = f"{len(names) - len(faults)} of {len(names)} profiles are done."
        raise BenchmarkError("\n".join([done, *faults]))
