"""Calling DVC for one profile. DVC owns the graph, and decides what is stale."""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from adbench.new_workspace import ensure_git, refresh_pipelines
from adbench.parallel import Slot, Stage, local_slots, run_side_by_side
from benchmark.core.errors import BenchmarkError, did_you_mean
from stages.check import check_parameters
from stages.common.profile import Profile

# The stages that need a model, and are worth running side by side or elsewhere.
HEAVY = ("train@", "sensitivity@", "scalability@")
PREPARATION = ("pairs", "key")


class Pipeline:
    def __init__(self, profile: Profile) -> None:
        # Before DVC, whose own message for a missing parameter is a page long.
        self.params = check_parameters(profile)
        self.profile = profile
        self.file = profile.file.with_name("dvc.yaml")
        ensure_git(Path())
        refresh_pipelines(Path())

    def reproduce(
        self, targets: Sequence[str] = (), jobs: int | None = None, ray_address: str | None = None
    ) -> None:
        """Bring `targets`, or the whole profile, up to date."""
        try:
            if ray_address or (jobs or 1) > 1:
                from stages.remote import cluster_slots

                count = cluster_slots(ray_address) if ray_address else 0
                slots = local_slots(jobs or 1) if not ray_address else [{}] * (jobs or count)
                self._run_heavy_stages(targets, slots, ray_address)
            self.run_serially(targets)
        finally:
            # Stopping DVC alone would leave its stage running.
            for child in psutil.Process().children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    child.kill()

    def run_serially(self, targets: Sequence[str]) -> None:
        addresses = [f"{self.file}:{target}" for target in targets] or [str(self.file)]
        if _dvc(["repro", *addresses], {}).wait():
            raise BenchmarkError("A stage failed; its message is above. Finished stages are kept.")

    def stale_stages(self, targets: Sequence[str] = ()) -> list[Stage]:
        """In an order that they can run in. A stage after a stale one may turn out not to be."""
        from dvc.repo import Repo
        from networkx import descendants, topological_sort

        with Repo() as repo, repo.lock:
            graph = repo.index.graph  # its edges point upstream
            order = [s for s in topological_sort(graph.reverse()) if s.relpath == str(self.file)]
            names = [stage.name for stage in order]
            wanted = set() if targets else set(order)
            for target in targets:
                ends = [
                    stage for stage in order if target in (stage.name, stage.name.split("@")[0])
                ]
                if not ends:
                    raise BenchmarkError(
                        f"There is no stage {target!r}.{did_you_mean(target, names)}"
                    )
                wanted.update(ends, *(descendants(graph, end) for end in ends))
            stale: dict[str, Stage] = {}
            for stage in (stage for stage in order if stage in wanted):
                needs = frozenset(before.name for before in graph[stage] if before.name in stale)
                if needs or stage.changed():
                    files = (
                        [os.path.relpath(f.fs_path) for f in side]
                        for side in (stage.deps, stage.outs)
                    )
                    stale[stage.name] = Stage(stage.name, needs, *files)
        return list(stale.values())

    def _run_heavy_stages(
        self, targets: Sequence[str], slots: Sequence[Slot], ray_address: str | None
    ) -> None:
        from stages.remote import job_environment

        def start(stage: Stage, slot: Slot) -> subprocess.Popen[bytes]:
            remote = (
                job_environment(ray_address, stage.inputs, stage.outputs) if ray_address else {}
            )
            command = ["--wait-for-lock", "repro", "-q", "-s", f"{self.file}:{stage.name}"]
            return _dvc(command, {**slot, **remote})

        self.run_serially(PREPARATION)
        stages = [stage for stage in self.stale_stages(targets) if stage.name.startswith(HEAVY)]
        run_side_by_side(stages, slots, start)


def environment() -> dict[str, str]:
    """Stages call `python`, which has to be this one."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    return os.environ | {"PATH": path, "DVC_NO_ANALYTICS": "1"}


def _dvc(arguments: Sequence[str], extra: Mapping[str, str]) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", "dvc", *arguments], env=environment() | dict(extra)
    )
