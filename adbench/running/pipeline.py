"""Calling DVC for one profile. DVC owns the graph, and decides what is stale."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from adbench.running.plan import print_plan, reusable_stages
from adbench.running.processes import (
    Slot,
    Stage,
    environment,
    kill_children,
    local_slots,
    run_side_by_side,
)
from adbench.running.worker import JOB_VARIABLE
from adbench.starting.new_workspace import ensure_git, refresh_pipelines
from adbench.tracking.live import PATIENCE_VARIABLE
from benchmark.core.errors import BenchmarkError, did_you_mean
from stages import publish
from stages.borrowing import borrowed, lent_model, training_sets
from stages.check import check_parameters
from stages.identity.inventory import Inventory
from stages.parameters.profile import Profile

# The stages that need a model, and are worth running side by side or elsewhere.
HEAVY = ("train@", "sensitivity@", "scalability@")
PREPARATION = ("pairs", "key")
_SECONDS_UNFOLLOWED = 10
_SECONDS_UNRECORDED = 30
"""Writing `dvc.lock` takes a second, so stages that end within this time share one write."""


class Pipeline:
    def __init__(self, profile: Profile) -> None:
        check_parameters(profile)
        self.profile, self.file = profile, profile.file.with_name("dvc.yaml")
        self.failed: list[str] = []
        """The stages that failed. If one belongs to a single run, the others go on."""
        self._ran: set[str] = set()
        self._stopping = threading.Event()
        ensure_git(Path())
        refresh_pipelines(Path(), profile.file)

    def reproduce(
        self,
        targets: Sequence[str] = (),
        jobs: int | None = None,
        ray_address: str | None = None,
        *,
        reuse: bool = False,
    ) -> None:
        """Bring `targets`, or the whole profile, up to date. With `reuse`, keep stored scores."""
        slots, left_out = self._slots(jobs or 0, ray_address), set()
        with self._graph(targets) as (_, asked):
            names = [stage.name for stage in asked]
        os.environ[PATIENCE_VARIABLE] = str(_SECONDS_UNFOLLOWED * ("track" in names))
        if any(name.startswith(HEAVY) for name in names):
            left_out = self.run_serially(PREPARATION)
            reused, stale = self._plan(targets, names, reuse=reuse)
            left_out = reused if slots else reused | left_out
            self._train_lent_models([stage.name for stage in stale], ray_address)
            if slots:
                self._run_heavy_stages(stale, slots, ray_address)
        self.run_serially(targets, leave_out=left_out)
        if not targets and "track" not in self._ran:
            from adbench.tracking import track

            track.main(self.profile)  # DVC cannot see that a store was deleted or moved.
        if self.failed:
            why = " This data set has no examples to train on." * (
                not self.profile.params.data.train
            )
            failed = ", ".join(self.failed)
            raise BenchmarkError(f"Failed: {failed}; see above. The rest is kept.{why}")

    def run_serially(self, targets: Sequence[str], leave_out: Collection[str] = ()) -> set[str]:
        """Run the targets' stages one by one, and return the names of all that they cover."""
        os.environ.update(environment())
        # In the main thread, DVC would ignore Ctrl-C and go on with the next stage.
        with ThreadPoolExecutor(1) as thread:
            walk = thread.submit(self._walk, targets, leave_out)
            try:
                return walk.result()
            finally:
                while not walk.done():
                    self._stopping.set()
                    kill_children()
                    wait([walk], timeout=0.2)

    def stale_stages(
        self, targets: Sequence[str] = (), leave_out: Collection[str] = ()
    ) -> list[Stage]:
        """The stages that DVC would run, in order.

        One that only follows a stale stage may turn out not to be needed. The recipes are taken as
        they stand, so run `PREPARATION` first.
        """
        stale: dict[str, Stage] = {}
        with self._graph(targets) as (_, asked):
            for stage in (stage for stage in asked if stage.name not in ("check", *leave_out)):
                needs = frozenset(before.name for before in asked[stage] if before.name in stale)
                if needs or stage.changed():
                    inputs, outputs = (
                        [os.path.relpath(f.fs_path) for f in side]
                        for side in (stage.deps, stage.outs)
                    )
                    stale[stage.name] = Stage(stage.name, needs, inputs, outputs)
        return list(stale.values())

    @contextmanager
    def _graph(self, targets: Sequence[str]) -> Iterator[tuple[Any, dict[Any, list[Any]]]]:
        """DVC's locked repository, and in order the stages for `targets`, each with its needs."""
        from dvc.exceptions import DvcException
        from dvc.repo import Repo, lock_repo
        from dvc.repo.index import Index
        from dvc.repo.reproduce import get_active_graph, plan_repro
        from networkx import lexicographical_topological_sort

        try:
            with Repo() as repo, lock_repo(repo):
                # By itself, DVC would take seconds to read every other profile too.
                repo.index = Index.from_file(repo, str(self.file.resolve()))
                graph, stages = get_active_graph(repo.index.graph), repo.index.stages
                asked = graph.subgraph(plan_repro(graph, _named(targets, stages)))
                # A variant goes after its parent, whose model it may be scored with.
                variants = [f"train@{run}" for run in self.profile.variants]
                places = {s: (s.name in variants, place) for place, s in enumerate(stages)}
                order = lexicographical_topological_sort(asked.reverse(), key=places.get)
                yield repo, {stage: list(asked[stage]) for stage in order}
        except DvcException as error:
            cause = f"{error}: {error.__cause__}" if error.__cause__ else error
            raise BenchmarkError(f"DVC: {cause}. Finished stages are kept.") from error

    def _plan(
        self, targets: Sequence[str], asked: Collection[str], *, reuse: bool
    ) -> tuple[set[str], list[Stage]]:
        """The stages to reuse, and the heavy ones to run."""
        publish.main(self.profile)
        inventory = Inventory(self.profile)
        reused = reusable_stages(inventory) if reuse else set()
        stale = [s for s in self.stale_stages(targets, reused) if s.name.startswith(HEAVY)]
        print_plan(inventory, asked, [stage.name for stage in stale])
        for place, stage in enumerate(stale):  # A variant may be scored with its parent's model.
            if parent := self.profile.variants.get(stage.name.removeprefix("train@")):
                stale[place] = stage._replace(after=frozenset([f"train@{parent}"]))
        return reused, stale

    def _train_lent_models(self, stale: Collection[str], ray_address: str | None) -> None:
        """Train, in its own profile, each lacking model that a stale run is scored with."""
        for run, plan in self.profile.runs.items():
            if plan.trained_in and (stage := f"train@{run}") in stale:
                try:
                    lent_model(source := self.profile.other(plan.trained_in), run)
                except BenchmarkError:
                    with suppress(BenchmarkError):  # The run then fails here, and stops no other.
                        # A model that would be refused for a leak is not trained.
                        borrowed(self.profile, run, training_sets(self.profile, run, plan))
                        Pipeline(source).reproduce([stage], ray_address=ray_address)

    def _walk(self, targets: Sequence[str], leave_out: Collection[str]) -> set[str]:
        """`dvc repro`, except that a failed run gets its outputs back and stops no other."""
        from dvc.exceptions import DvcException

        unrecorded: list[Any] = []

        def visit(stage: Any, upstream: Sequence[Any]) -> None:
            if self._stopping.is_set():
                raise DvcException("stopped")
            is_of_one_run = "@" in stage.name
            is_blocked = is_of_one_run and any(before.name in self.failed for before in upstream)
            if is_blocked or stage.name in leave_out:
                return
            if stage.name not in self.failed:
                try:
                    if stage.reproduce(upstream=upstream):
                        unrecorded.append(stage)
                        self._finish(stage.name)
                    return
                except DvcException as error:
                    print(f"{stage.name}: {error}", file=sys.stderr, flush=True)
                    self.failed.append(stage.name)
            with suppress(DvcException):  # DVC deleted them before the stage ran
                stage.checkout(force=True, allow_missing=True)
            if not is_of_one_run:
                raise DvcException(f"failed to reproduce {stage.name!r}; its message is above")

        with self._graph(targets) as (repo, asked), repo.scm_context(quiet=True):
            recorded_at = time.monotonic()
            try:
                for stage, upstream in asked.items():
                    visit(stage, upstream)
                    if time.monotonic() > recorded_at + _SECONDS_UNRECORDED:
                        _record(unrecorded)
                        recorded_at = time.monotonic()
            finally:
                _record(unrecorded)
        return {stage.name for stage in asked}

    def _finish(self, stage: str) -> None:
        """Publish a result at once, so that it can be committed while others are still made."""
        self._ran.add(stage)
        if stage.startswith(HEAVY):
            retrained = self.profile.retrained_with(stage.removeprefix("sensitivity@"))
            publish.main(self.profile, [stage, *map(str, retrained)])

    def _slots(self, jobs: int, ray_address: str | None) -> list[Slot]:
        """The places where stages run side by side. For a serial run there are none."""
        if ray_address:
            from adbench.running.cluster import cluster_slots

            offered = cluster_slots(ray_address)
            return [{}] * (jobs or offered)
        return local_slots(jobs) if jobs > 1 else []

    def _run_heavy_stages(
        self, stages: Sequence[Stage], slots: Sequence[Slot], ray_address: str | None
    ) -> None:
        def start(stage: Stage, slot: Slot) -> subprocess.Popen[bytes]:
            job = {"address": ray_address, "inputs": stage.inputs, "outputs": stage.outputs}
            remote = {JOB_VARIABLE: json.dumps(job)} if ray_address else {}
            command = [sys.executable, "-m", "dvc", "--wait-for-lock", "repro", "-q", "-s"]
            variables = {**environment(), **slot, **remote}
            return subprocess.Popen([*command, f"{self.file}:{stage.name}"], env=variables)

        try:
            self.failed += run_side_by_side(stages, slots, start, self._finish)
        finally:
            kill_children()  # stopping DVC alone would leave its stage running


def _record(stages: list[Any]) -> None:
    """Write finished stages to `dvc.lock`, and empty the list."""
    if stages:
        stages[0].dvcfile.dump_stages(stages, update_pipeline=False)
        stages.clear()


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
