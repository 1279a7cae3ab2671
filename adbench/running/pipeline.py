"""Calling DVC for one profile. DVC owns the graph, and decides what is stale."""

import os
import subprocess
import sys
import threading
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Any

from adbench.running.parallel import Slot, Stage, local_slots, run_side_by_side
from adbench.running.processes import environment, kill_children
from adbench.starting.new_workspace import ensure_git, refresh_pipelines
from adbench.workspace import holds_old_library
from benchmark.core.errors import BenchmarkError, did_you_mean
from stages.common.profile import Profile
from stages.common.recipes import RUN_STAGES
from stages.common.schema import check_parameters

# The stages that need a model, and are worth running side by side or elsewhere.
HEAVY = tuple(f"{kind}@" for kind in RUN_STAGES)
PREPARATION = ("pairs", "key")


class Pipeline:
    def __init__(self, profile: Profile) -> None:
        # Before DVC, whose own message for a missing parameter is a page long.
        self.params = check_parameters(profile)
        self.profile = profile
        self.file = profile.file.with_name("dvc.yaml")
        self.failed: list[str] = []
        """Stages of single runs. The others go on without them."""
        self._ran: set[str] = set()
        self._stopping = threading.Event()
        ensure_git(Path())
        refresh_pipelines(Path())

    def reproduce(
        self,
        targets: Sequence[str] = (),
        jobs: int | None = None,
        ray_address: str | None = None,
        *,
        reuse: bool = False,
    ) -> None:
        """Bring `targets`, or the whole profile, up to date. With `reuse`, keep stored scores."""
        is_old, reused = holds_old_library(Path()), set()
        if reuse and is_old:
            raise BenchmarkError("--reuse needs `adbench upgrade` in this workspace first.")
        slots = self._slots(jobs or 0, ray_address)
        if reuse or slots:
            self.run_serially(PREPARATION)
        if reuse:
            from adbench.running.reuse import reusable_stages

            reused = reusable_stages(self.profile)
            print(f"Reusing the stored scores of {len(reused)} stages.", flush=True)
        if slots:
            self._run_heavy_stages(targets, slots, ray_address, reused)
        self.run_serially(targets, leave_out=reused)
        if not is_old and any(f"{target}@".startswith(HEAVY) for target in targets):
            from stages.common.publishing import publish

            publish(self.profile)
        if not is_old and not targets and "track" not in self._ran:
            import stages.track

            stages.track.main(self.profile)  # DVC cannot see that a store was deleted or moved
        if self.failed:
            raise BenchmarkError(f"Failed: {', '.join(self.failed)}; see above. The rest is kept.")

    def run_serially(self, targets: Sequence[str], leave_out: Collection[str] = ()) -> None:
        os.environ.update(environment())
        # In the main thread, DVC would ignore Ctrl-C and go on with the next stage.
        with ThreadPoolExecutor(1) as thread:
            walk = thread.submit(self._walk, targets, leave_out)
            try:
                walk.result()
            finally:
                while not walk.done():
                    self._stopping.set()
                    kill_children()
                    wait([walk], timeout=0.2)

    def stale_stages(self, targets: Sequence[str] = ()) -> list[Stage]:
        """In an order that they can run in. A stage after a stale one may turn out not to be.

        The recipes are taken as they stand, so run `PREPARATION` first.
        """
        from dvc.repo import Repo
        from networkx import descendants, topological_sort

        with Repo() as repo, repo.lock:
            graph = repo.index.graph  # its edges point upstream
            order = [s for s in topological_sort(graph.reverse()) if s.relpath == str(self.file)]
            ends = _named(targets, order)
            wanted = set(ends).union(*(descendants(graph, end) for end in ends))
            stale: dict[str, Stage] = {}
            for stage in (stage for stage in order if stage in wanted and stage.name != "check"):
                needs = frozenset(before.name for before in graph[stage] if before.name in stale)
                if needs or stage.changed():
                    files = (
                        [os.path.relpath(f.fs_path) for f in side]
                        for side in (stage.deps, stage.outs)
                    )
                    stale[stage.name] = Stage(stage.name, needs, *files)
        return list(stale.values())

    def _walk(self, targets: Sequence[str], leave_out: Collection[str]) -> None:
        """`dvc repro`, except that a failed run gets its outputs back and stops no other."""
        from dvc.exceptions import DvcException
        from dvc.repo import Repo

        def visit(stage: Any, upstream: Sequence[Any], **options: Any) -> Any:
            if self._stopping.is_set():
                raise DvcException("stopped")
            is_of_one_run = "@" in stage.name
            is_blocked = is_of_one_run and any(before.name in self.failed for before in upstream)
            if is_blocked or stage.name in leave_out:
                return None
            if stage.name not in self.failed:
                try:
                    if changed := stage.reproduce(**options):
                        stage.dump(update_pipeline=False)
                        self._ran.add(stage.name)
                    return changed
                except DvcException as error:
                    print(f"{stage.name}: {error}", file=sys.stderr, flush=True)
                    self.failed.append(stage.name)
            with suppress(DvcException):  # DVC deleted them before the stage ran
                stage.checkout(force=True, allow_missing=True)
            if not is_of_one_run:
                raise DvcException("its message is above")
            return None

        try:
            with Repo() as repo:
                addresses = [f"{self.file}:{target}" for target in targets] or [str(self.file)]
                repo.reproduce(addresses, repro_fn=visit)
        except DvcException as error:
            cause = f"{error}: {error.__cause__}" if error.__cause__ else error
            raise BenchmarkError(f"DVC: {cause}. Finished stages are kept.") from error

    def _slots(self, jobs: int, ray_address: str | None) -> list[Slot]:
        """None for a serial run."""
        if ray_address:
            from adbench.running.cluster import cluster_slots

            offered = cluster_slots(ray_address)
            return [{}] * (jobs or offered)
        return local_slots(jobs) if jobs > 1 else []

    def _run_heavy_stages(
        self,
        targets: Sequence[str],
        slots: Sequence[Slot],
        ray_address: str | None,
        leave_out: Collection[str],
    ) -> None:
        from adbench.running.cluster import job_environment

        def start(stage: Stage, slot: Slot) -> subprocess.Popen[bytes]:
            remote = (
                job_environment(ray_address, stage.inputs, stage.outputs) if ray_address else {}
            )
            command = [sys.executable, "-m", "dvc", "--wait-for-lock", "repro", "-q", "-s"]
            variables = {**environment(), **slot, **remote}
            return subprocess.Popen([*command, f"{self.file}:{stage.name}"], env=variables)

        stale = (stage for stage in self.stale_stages(targets) if stage.name not in leave_out)
        try:
            stages = [stage for stage in stale if stage.name.startswith(HEAVY)]
            self.failed += run_side_by_side(stages, slots, start)
        finally:
            kill_children()  # stopping DVC alone would leave its stage running


def _named(targets: Sequence[str], stages: Sequence[Any]) -> list[Any]:
    """A target is a stage, or all stages of a kind. No target means every stage."""
    found = []
    for target in targets:
        ends = [stage for stage in stages if target in (stage.name, stage.name.split("@")[0])]
        if not ends:
            hint = did_you_mean(target, [stage.name for stage in stages])
            raise BenchmarkError(f"There is no stage {target!r}.{hint}")
        found += ends
    return found or list(stages)
